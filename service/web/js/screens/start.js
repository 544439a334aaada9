// The first screen: the ways to bring a puzzle, and the recent ones.

import { transformOf } from "../board/scene.js";
import { cellsOf, SIDE } from "../cells.js";
import { Button, html } from "../html.js";
import { chooseFiles, openSample } from "../intake.js";
import { kindOf } from "../kinds/index.js";
import { go } from "../routes.js";
import { showDialog } from "../status.js";
import { state, update } from "../store.js";
import { counted } from "../words.js";
import { openText } from "../work/opening.js";
import { remove } from "../work/shelf.js";

/** @import { Summary } from "../work/shelf.js" */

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
const MOST_COVER_CELLS = 400;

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
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onSubmit(event) {
    event.preventDefault();
    const given = [...new FormData(event.currentTarget)].filter(([, value]) => value);
    openText(
      state.draft,
      Object.fromEntries(given.map(([name, value]) => [name, `${value}`.trim()])),
    );
  }
  /** @param {{currentTarget: HTMLTextAreaElement}} event */
  const onInput = ({ currentTarget }) => update({ draft: currentTarget.value, error: null });

  return html`<form class="typing" onSubmit=${onSubmit}>
    <h3><label for="text">Paste a link or a grid</label></h3>
    <textarea id="text" rows="4" required spellcheck=${false} autocapitalize="off" autocomplete="off"
      aria-describedby="text-help" placeholder="1../..#" value=${state.draft} onInput=${onInput} />
    <div class="spread">
      <p id="text-help" class="aside"><code>.</code> open, <code>#</code> wall, <code>0</code>–<code>4</code> clue, <span class="unbroken"><code>*</code> bulb, <code>x</code> mark</span></p>
      <button>Read it</button>
    </div>
    <details>
      <summary>Format and size</summary>
      <div class="fields">
        <label>Format<select name="from">
          ${Object.entries(FORMATS).map(([name, words]) => html`<option value=${name}>${words}</option>`)}
        </select></label>
        <label>Size<input name="size" placeholder="such as 10x14" autocomplete="off" /></label>
      </div>
    </details>
  </form>`;
}

function Recent() {
  return html`<section class="recent">
    <div class="spread">
      <h3>Recent puzzles</h3>
      <${Button} class="quiet" onClick=${() => forget(state.recent)}>Clear all<//>
    </div>
    <ul>
      ${state.recent.map(
        (summary) => html`<li key=${summary.id}>
          <${Button} class="item" onClick=${() => go("desk", { id: summary.id })}>
            <${Cover} ...${summary} />
            <span><b>${summary.name}</b><small>${about(summary)}</small></span>
          <//>
          <${Button} class="quiet" icon="close" label="Remove ${summary.name}" onClick=${() => forget([summary])} />
        </li>`,
      )}
    </ul>
  </section>`;
}

/** @param {Summary} summary */
function about({ boards, cover, isEdited, time }) {
  const size = cover && kindOf(cover).shapeOf(cover.position).toReversed().join(" × ");
  const when = new Date(time).toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return [boards === 1 ? size : counted(boards, "board"), isEdited && "in play", when]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Pick<Summary, "cover">} props */
export function Cover({ cover }) {
  const [rows, cols] = cover ? kindOf(cover).shapeOf(cover.position) : [0, 0];
  if (!cover || rows * cols > MOST_COVER_CELLS)
    return html`<img class="cover" src="static/icon.svg" alt="" />`;
  const ground = { pictured: null, corrected: new Set() };
  const paint = kindOf(cover).painter(cover.position, ground);
  return html`<svg class="cover" viewBox="0 0 ${cols * SIDE} ${rows * SIDE}" aria-hidden="true">
    ${cellsOf([rows, cols]).map((cell) => html`<g transform=${transformOf(null, cell)}>${paint(cell).art}</g>`)}
  </svg>`;
}

/** Asks first, if work would go. @param {Summary[]} summaries */
async function forget(summaries) {
  const title = summaries.length > 1 ? "Remove every puzzle?" : "Remove this puzzle?";
  const body = html`<p>Your moves and corrections go too. This cannot be undone.</p>
    <button class="primary" value="yes">Remove</button>`;
  if (summaries.some(({ isEdited }) => isEdited) && !(await showDialog(title, body))) return;
  await remove(summaries.map(({ id }) => id));
}
