// The first screen: the ways to bring a puzzle, and the recent ones.

import { Button, html } from "../html.js";
import { chooseFiles, openSample } from "../intake.js";
import { go } from "../routes.js";
import { state, update } from "../store.js";
import { openText } from "../work/opening.js";
import { Recent } from "./recent.js";

const SAMPLES = {
  "photo.jpg": "To solve",
  "pencil.jpg": "In pencil",
  "half-played.png": "Half played",
  "chaos.png": "Chaos",
};
/** The formats that a text may leave open. The others are always detected. */
const FORMATS = {
  "": "detect it",
  text: "text (# wall, * bulb, x mark)",
  "text-x": "text-x (X wall)",
  "text-dash": "text-dash (- open, x wall, o bulb)",
  pzprv3: "pzprv3 (- wall, # bulb)",
};

export function Start() {
  // Over plain HTTP there is no viewfinder, but a file input still opens the camera.
  const takePhoto = () => (navigator.mediaDevices ? go("camera") : chooseFiles({ byCamera: true }));
  return html`<div class="start">
    <header><h1 tabindex="-1"><img src="static/icon.svg" alt="" width="30" height="30" />Akari Vision</h1></header>
    <main>
      <section class="welcome">
        <h2>Shed some light on your puzzle.</h2>
        <p>Show it an Akari from a book, a newspaper or an app. Then play it, check your work, or get one hint. Nothing is revealed until you ask.</p>
        <div class="ways">
          <${Button} class="primary big" icon="camera" onClick=${takePhoto}>Take a photo<//>
          <${Button} class="big" icon="file" onClick=${chooseFiles}>Choose files<//>
        </div>
        <p class="aside with-mouse">Or drop pictures or PDFs here, or paste a screenshot.</p>
      </section>
      ${state.recent.length ? html`<${Recent} />` : html`<img class="hero" src="static/hero.svg" alt="" width="340" height="340" />`}
      <section class="samples">
        <h3>Try a drawn sample</h3>
        <div>
          ${Object.entries(SAMPLES).map(
            ([name, words]) =>
              html`<${Button} onClick=${() => openSample(name)}><img src="static/samples/${name}" alt="" />${words}<//>`,
          )}
        </div>
      </section>
      <${Typing} />
    </main>
    <footer class="aside">Your puzzles are kept on this device, and never on the server. <a href="docs">API</a></footer>
  </div>`;
}

function Typing() {
  const { draft } = state;
  /** @param {SubmitEvent} event */
  function onSubmit(event) {
    event.preventDefault();
    const { text, from, size } = state.draft;
    openText(text, { from, size: size.trim() });
  }
  /** @param {keyof typeof draft} name */
  const field = (name) => ({
    value: draft[name],
    onInput: (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
      update({ draft: { ...state.draft, [name]: currentTarget.value }, error: null }),
  });

  return html`<form class="typing" onSubmit=${onSubmit}>
    <h3><label for="text">Paste a link or a grid</label></h3>
    <textarea id="text" rows="4" required spellcheck=${false} autocapitalize="off" autocomplete="off"
      aria-describedby="text-help" placeholder="1../..#" ...${field("text")} />
    <div class="spread">
      <p id="text-help" class="aside"><code>.</code> open, <code>#</code> wall, <code>0</code>–<code>4</code> clue, <span class="unbroken"><code>*</code> bulb, <code>x</code> mark</span></p>
      <button>Read it</button>
    </div>
    <details>
      <summary>Format and size</summary>
      <div class="fields">
        <label>Format<select ...${field("from")}>
          ${Object.entries(FORMATS).map(([name, words]) => html`<option value=${name}>${words}</option>`)}
        </select></label>
        <label>Size<input ...${field("size")} placeholder="such as 10x14" autocomplete="off" /></label>
      </div>
    </details>
  </form>`;
}
