// The strip under the board: the question on a doubtful cell, the keypad, or the legend.

import { swatch, tile } from "../board/paint.js";
import { signsOf } from "../board/scene.js";
import { SIGNS } from "../board/signs.js";
import { Button, html } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { state, update } from "../store.js";
import { correct, move } from "../work/actions.js";
import { doubtsOf } from "../work/board.js";

/** @import { Key } from "../kinds/index.js" */
/** @import { Board, Cell } from "../types.js" */
/** @import { Report } from "../work/report.js" */

/** @param {{board: Board, report: Report}} props */
export function Tray({ board, report }) {
  const { mode, selected } = state;
  const choices = selected && doubtsOf(board).get(selected);
  const rows = kindOf(board.read).keypad(board.position, selected, mode);
  const showsAnother = (report.position ?? board.position) !== board.position;
  const isLocked = mode === "play" && (showsAnother || Boolean(choices));

  /** @param {Key<unknown>} key */
  function drawKey({ label, face, to, pressed, isSetting }) {
    const press = () => (mode === "play" ? move(to) : correct(to, isSetting ? null : selected));
    return html`<${Button} label=${label} aria-pressed=${pressed} off=${!to || isLocked} onClick=${press}>${swatch(face)}<//>`;
  }

  return html`<div class="tray">
    ${rows.map((keys) => html`<div class="keys">${keys.map(drawKey)}</div>`)}
    ${
      mode === "play" &&
      (choices
        ? html`<${Question} ...${{ board, choices }} cell=${selected} />`
        : html`<${Legend} ...${{ board, report }} />`)
    }
  </div>`;
}

/** @param {{board: Board, cell: Cell, choices: string[]}} props */
function Question({ board: { read, position }, cell, choices }) {
  const kind = kindOf(read);
  /** @param {string} symbol */
  function choice(symbol) {
    const settle = () => correct(kind.withSymbol(position, cell, symbol), cell);
    return html`<${Button} label=${kind.nameOf(symbol)} onClick=${settle}>${swatch(kind.faceOf(symbol))}<//>`;
  }
  return html`<div class="question" role="group" aria-label="What is ${cell}?">
    <b>What is ${cell}?</b>
    ${[...new Set(choices)].filter(kind.faceOf).map(choice)}
    <${Button} onClick=${() => update({ mode: "correct" })}>Neither<//>
  </div>`;
}

/** It explains the signs that are on the board now. @param {{board: Board, report: Report}} props */
function Legend({ board, report }) {
  const names = [...new Set(signsOf(board, report).values())].toReversed();
  if (!names.length) {
    return html`<p class="legend">${report.position ? "" : kindOf(board.read).howToPlay}</p>`;
  }
  return html`<ul class="legend" aria-label="Legend">
    ${names.map((name) => html`<li>${swatch([tile(), SIGNS[name].draw()])}${SIGNS[name].words}</li>`)}
  </ul>`;
}
