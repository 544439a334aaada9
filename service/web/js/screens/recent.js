// The list of the puzzles that are kept on this device.

import { useMemo, useState } from "preact/hooks";
import { Cover } from "../board/cover.js";
import { Button, html } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { go } from "../routes.js";
import { showDialog } from "../status.js";
import { state } from "../store.js";
import { counted } from "../words.js";
import { PHOTO, TYPED } from "../work/opening.js";
import { remove } from "../work/shelf.js";

/** @import { Summary } from "../work/shelf.js" */

const AT_A_TIME = 12;
const ORIGINS = new Map([
  [TYPED, "text"],
  [PHOTO, "photo"],
]);
/** What a browser calls every pasted picture, and an iPhone every new photo. */
const ANY_PICTURE = /^image\.\w+$/;

export function Recent() {
  const { recent } = state;
  const [shown, setShown] = useState(AT_A_TIME);
  const older = recent.length - shown;
  return html`<section class="recent" tabindex="-1">
    <div class="spread">
      <h3>Recent puzzles</h3>
      <${Button} class="quiet" onClick=${() => forget(recent)}>Clear all<//>
    </div>
    <ul>${recent.slice(0, shown).map((summary) => html`<${Item} key=${summary.id} summary=${summary} />`)}</ul>
    <div class="spread">
      <p class="aside">Each stays until you remove it.</p>
      ${older > 0 && html`<${Button} class="quiet" onClick=${() => setShown(shown + AT_A_TIME)}>${older} older<//>`}
    </div>
  </section>`;
}

/** It is drawn once, and not at each key typed in the box. @param {{summary: Summary}} props */
const Item = ({ summary }) =>
  useMemo(() => {
    const { title, facts, when } = described(summary);
    return html`<li>
      <${Button} class="item" onClick=${() => go("desk", { id: summary.id })}>
        <${Cover} cover=${summary.cover} />
        <span><b>${title}</b><small>${facts}</small><small>${when}</small></span>
      <//>
      <${Button} class="quiet" icon="close" label="Remove ${title}" onClick=${() => forget([summary])} />
    </li>`;
  }, [summary]);

/** A name that many share gives way to the kind and size. @param {Summary} summary */
export function described({ name, boards, cover, isEdited, time }) {
  const kind = cover && kindOf(cover);
  const size = kind?.shapeOf(cover?.position).toReversed().join(" × ");
  const origin = ORIGINS.get(name) ?? (ANY_PICTURE.test(name) && "picture");
  const isNamed = !origin || !kind;
  const facts = [
    isNamed ? size : origin,
    boards !== 1 && counted(boards, "board"),
    isEdited && "played",
  ];
  return {
    title: isNamed ? name : `${size} ${kind.name}`,
    facts: facts.filter(Boolean).join(" · "),
    when: new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  };
}

/** Asks first, if work would go, or more than one puzzle. @param {Summary[]} summaries */
async function forget(summaries) {
  const [{ isEdited }, another] = summaries;
  const body = html`<p>Your moves and corrections go too. This cannot be undone.</p>
    <button class="primary" value="yes">Remove</button>`;
  const title = another ? "Remove every puzzle?" : "Remove this puzzle?";
  if ((isEdited || another) && !(await showDialog(title, body))) return;
  await remove(summaries.map(({ id }) => id));
}
