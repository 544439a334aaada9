// One row of a review: its picture and its reading side by side, and what follows from them.

import { useEffect } from "preact/hooks";
import { focusCell } from "../board/stage.js";
import { Button, html } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { Cautions, withCells } from "../screens/answer.js";
import { BoardAndTray } from "../screens/editor.js";
import { openBoard, openEntry, state } from "../store.js";
import { listed } from "../words.js";
import {
  acceptAndGoOn,
  canAccept,
  canPlace,
  next,
  previous,
  startPlacing,
  undo,
} from "./actions.js";
import { List, Score } from "./list.js";
import { marksOn } from "./marks.js";
import { Picture } from "./picture.js";
import { keyOf, position, review, titleOf } from "./state.js";

/** @import { Board } from "../types.js" */
/** @import { Report } from "../work/report.js" */
/** @import { Input, Row } from "./state.js" */

export function Desk() {
  const { row, input } = /** @type {{row: Row, input: Input}} */ (review);
  const board = row.board ? openBoard() : null;
  const report = board && marksOn(board);
  // Enter must accept, and not press whichever button led here.
  useEffect(() => {
    if (!(board && focusCell(state.selected ?? "r1c1"))) document.querySelector("h1")?.focus();
  }, [keyOf(row), state.selected, input]);

  return html`<div class="desk review">
    <header class="bar">
      <h1 tabindex="-1" title=${row.source}>${titleOf(row)}</h1>
      <span class="aside">${position() + 1} of ${review.rows.length}</span>
    </header>
    <main>
      <${Picture} ...${{ row, input, board, report }} />
      ${
        board
          ? html`<h2 class="switches">As read</h2>
            <${BoardAndTray} ...${{ board, report }} />`
          : html`<p class="stage aside">${canPlace("add") ? "If there is a board here, add it." : "There is no board to show."}</p>`
      }
      ${
        board &&
        !input.locked &&
        html`<p class="help aside">Arrows choose a cell, Space the next marked one. ${kindOf(board.read).howToType}</p>`
      }
      <${Actions} />
      <div class="side"><${Verdict} ...${{ row, input, board, report }} /><${List} /></div>
    </main>
  </div>`;
}

/** @param {{row: Row, input: Input, board: Board | null, report: Report | null}} props */
function Verdict({ row, input, board, report }) {
  const strip = input.strips[row.board ?? 0];
  const conflict = input.result.boards[openEntry().current]?.conflict;
  const notes = input.result.notes.filter(
    ({ code, board, page }) =>
      !["unsure", "blank-page"].includes(code) &&
      (board ?? row.board) === row.board &&
      (page ?? row.page) === row.page,
  );
  return html`<section class="verdict" data-outcome=${row.outcome} aria-label="Verdict" tabindex="0">
    ${strip && html`<img src=${strip} alt="The writing above the board" />`}
    <div aria-live="polite">
      <h2>${row.label}</h2>
      ${board && row.score && html`<p class="score">${kindOf(board.read).scored}: <${Score} score=${row.score} /></p>`}
      ${!canAccept() && html`<p>${row.summary}</p>`}
      ${input.locked && html`<p class="locked">${input.locked}</p>`}
      ${canAccept() && html`<${Cautions} ...${{ board, report }} />`}
      ${conflict?.length > 0 && html`<p>${withCells(`It has no solution because of ${listed(conflict)}.`)}</p>`}
      ${notes.map(({ message }) => html`<p class="aside">${withCells(message)}</p>`)}
    </div>
  </section>`;
}

/** @param {string} key @param {string} words @param {() => unknown} onClick */
export const command = (key, words, onClick, more = {}) =>
  html`<${Button} onClick=${onClick} ...${more}>${words}<kbd aria-hidden="true">${key}</kbd><//>`;

function Actions() {
  return html`<div class="actions">
    ${command("P", "Previous", previous, { off: position() === 0 })}
    ${command("N", "Next", next)}
    ${command("U", "Undo", undo)}
    ${command("M", "Move corners", () => startPlacing("move"), { off: !canPlace("move") })}
    ${command("+", "Add a board", () => startPlacing("add"), { off: !canPlace("add") })}
    ${command("Enter", canAccept() ? "Accept" : "Go on", acceptAndGoOn, { class: "primary" })}
  </div>`;
}
