// The strip under the board: the question on a doubtful cell, the keypad, or the legend.

import { swatch, tile } from "../board/paint.js";
import { signsOf } from "../board/scene.js";
import { SIGN_NAMES, SIGNS } from "../board/signs.js";
import { focusCell } from "../board/stage.js";
import { Button, html, Switch } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { state, update } from "../store.js";
import { correct, editingOf, move } from "../work/actions.js";

/** @import { Key } from "../kinds/index.js" */
/** @import { Author, Board, Cell } from "../types.js" */
/** @import { Report } from "../work/report.js" */

const AUTHORS = { printed: "Printed", own: "Mine" };

/** @param {Board} board */
export const keypadOf = (board) =>
  kindOf(board.read).keypad(board.position, state.selected, editingOf(board));

/** @param {{board: Board, report: Report, rows: Key<unknown>[][]}} props */
export function Tray({ board, report, rows }) {
  const { mode, selected } = state;
  const choices = mode === "play" && selected && report.doubts.get(selected);
  const isLocked = mode === "play" && (report.position ?? board.position) !== board.position;

  /** @param {Key<unknown>} key */
  function drawKey({ label, face, to, pressed, isSetting }) {
    const press = () => (mode === "play" ? move(to) : correct(to, isSetting ? null : selected));
    return html`<${Button} label=${label} aria-pressed=${pressed} off=${!to || isLocked} onClick=${press}>${swatch(face)}<//>`;
  }

  if (choices) {
    return html`<div class="tray"><${Question} ...${{ board, choices }} cell=${selected} /></div>`;
  }
  const beside =
    mode === "play"
      ? html`<${Legend} ...${{ board, report }} />`
      : kindOf(board.read).hasAuthors &&
        html`<${Switch} label="Whose it is" options=${AUTHORS} value=${editingOf(board).author}
          onChange=${(/** @type {Author} */ author) => update({ author })} />`;
  return html`<div class="tray ${beside && rows.length ? "shared" : ""}">
    ${rows.map((keys) => html`<div class="keys">${keys.map(drawKey)}</div>`)}${beside}
  </div>`;
}

/** @param {{board: Board, cell: Cell, choices: string[]}} props */
function Question({ board: { read, position }, cell, choices }) {
  const kind = kindOf(read);
  /** @param {string} symbol */
  function choice(symbol) {
    function settle() {
      focusCell(cell);
      correct(kind.withSymbol(position, cell, symbol), cell);
    }
    return html`<${Button} onClick=${settle}>${swatch(kind.faceOf(symbol))}<span>${kind.nameOf(symbol)}</span><//>`;
  }
  function neither() {
    focusCell(cell);
    update({ mode: "correct" });
  }
  return html`<div class="question" role="group" aria-label="What is ${cell}?">
    <b>${cell}?</b>
    <div>${choices.map(choice)}</div>
    <${Button} onClick=${neither}>${choices.length > 1 ? "Neither" : "No"}<//>
  </div>`;
}

/** It explains the signs that are on the board now. @param {{board: Board, report: Report}} props */
function Legend({ board, report }) {
  const shown = new Set(signsOf(board, report).values());
  const names = SIGN_NAMES.filter((name) => shown.has(name)).toReversed();
  if (!names.length) {
    return html`<p class="legend">${report.position ? "" : kindOf(board.read).howToPlay}</p>`;
  }
  return html`<ul class="legend" aria-label="Legend">
    ${names.map((name) => html`<li>${swatch([tile(), SIGNS[name].draw()])}${SIGNS[name].words}</li>`)}
  </ul>`;
}
