// A whole file: each page with its boards outlined and numbered, and the answers to them all.

import { Cover } from "../board/cover.js";
import { Scene } from "../board/scene.js";
import { Zoom } from "../board/zoom.js";
import { upTo } from "../cells.js";
import { Button, html, TopBar } from "../html.js";
import { boxAround, cornersOf, meshOf } from "../picture/mesh.js";
import { answeredReport, downloadAll } from "../picture/saving.js";
import { originalOf, sheetOf, useLoaded } from "../picture/sheet.js";
import { go, leaveFor } from "../routes.js";
import { openBoards, openEntry, state, update } from "../store.js";
import { counted } from "../words.js";
import { chooseBoard, removeBoard, showTask, solve } from "../work/actions.js";
import { answerOf } from "../work/answers.js";
import { sizeOf } from "../work/board.js";
import { UndoAndRedo } from "./editor.js";

/** @import { Lens } from "../board/zoom.js" */
/** @import { Sheet } from "../picture/sheet.js" */
/** @import { Board } from "../types.js" */

/** @param {number} index */
function open(index) {
  chooseBoard(index);
  leaveFor("desk");
}

export function Boards() {
  const [entry, boards, { page, task }] = [openEntry(), openBoards(), state];
  const isText = entry.type === "text";
  const sheet = useLoaded(`${entry.id}/${page}`, isText ? null : () => sheetOf(entry, page));
  const pages = useLoaded(entry.id, isText ? null : () => originalOf(entry, page))?.pages ?? 1;
  const isEmpty = boards.length === 0;
  const isAnswered = boards.every((board) => answerOf(board, task));

  return html`<div class="desk boards">
    <${TopBar} title="${counted(boards.length, "board")} in ${entry.name}" back="Back"
      onBack=${() => leaveFor(isEmpty ? "start" : "desk")}>
      <${UndoAndRedo} class="quiet" />
    <//>
    <main class=${isText ? "listed" : null}>
      ${
        !isText &&
        html`<div class="switches spread">
            ${pages > 1 ? html`<${Pager} ...${{ page, pages }} />` : html`<p class="aside">${isEmpty ? "No board yet." : "Tap a board to open it."}</p>`}
            <${Button} icon="add" onClick=${() => go("add")}>Add a board<//>
          </div>
          <div class="stage">${sheet && html`<${Page} key=${page} ...${{ sheet, page, boards }} />`}</div>`
      }
      <ul class="list" aria-label="Boards" tabindex="-1">
        ${boards.map((board, index) => html`<${Item} key=${board.read} ...${{ board, index, pages }} />`)}
      </ul>
      <div class="actions">
        <${Button} off=${isEmpty} aria-pressed=${task === "check" && isAnswered} onClick=${() => showTask("check", boards)}>Check all<//>
        <${Button} off=${isEmpty} aria-pressed=${task === "solve" && isAnswered} onClick=${() => solve(boards)}>Solve all<//>
        <${Button} off=${isEmpty || Boolean(state.busy.answer)} onClick=${downloadAll}>Download all<//>
      </div>
    </main>
  </div>`;
}

/** @param {{page: number, pages: number}} props */
function Pager({ page, pages }) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onChange = ({ currentTarget }) => update({ page: Number(currentTarget.value) });
  return html`<div class="pager">
    <${Button} class="quiet" icon="back" label="Previous page" off=${page === 1} onClick=${() => update({ page: page - 1 })} />
    <select aria-label="Page" value=${page} onChange=${onChange}>
      ${upTo(pages).map((index) => html`<option value=${index + 1}>${index + 1} of ${pages}</option>`)}
    </select>
    <${Button} class="quiet" icon="forward" label="Next page" off=${page === pages} onClick=${() => update({ page: page + 1 })} />
  </div>`;
}

/** @param {{sheet: Sheet, page: number, boards: Board[]}} props */
function Page({ sheet: { url, width, height }, page, boards }) {
  const here = [...boards.entries()].filter(([, { read }]) => read.page === page);

  /** @param {MouseEvent} event */
  function onTap({ target }) {
    const number = /** @type {Element} */ (target).getAttribute("data-board");
    if (number) open(Number(number) - 1);
  }

  /** @param {Lens} lens */
  const numbers = ({ x, y, scale }) =>
    here.map(([index, { read }]) => {
      const box = boxAround(cornersOf(read));
      const style = { left: `${x + box.x * scale}px`, top: `${y + box.y * scale}px` };
      return html`<b class="badge" style=${style} aria-hidden="true">${index + 1}</b>`;
    });

  return html`<${Zoom} ...${{ width, height, onTap }} overlay=${numbers}>
    <image href=${url} width=${width} height=${height} preserveAspectRatio="none" />
    ${here.map(
      ([index, board]) => html`
        <g aria-hidden="true"><${Scene} board=${board} report=${answeredReport(board)} onPicture mesh=${meshOf(board.read)} /></g>
        <polygon class="outline" data-board=${index + 1} points=${cornersOf(board.read).join(" ")} />`,
    )}
  <//>`;
}

/** @param {{board: Board, index: number, pages: number}} props */
function Item({ board, index, pages }) {
  const { headline, tone, doubts, caution, position = board.position } = answeredReport(board);
  const facts = [
    sizeOf(board),
    pages > 1 && `page ${board.read.page}`,
    (doubts.size || caution) && "unsure",
  ];
  const isAnswered =
    board.read.printed_answer || (state.task !== "hint" && answerOf(board, state.task));
  return html`<li>
    <${Button} class="item" data-tone=${tone} aria-current=${index === openEntry().current} onClick=${() => open(index)}>
      <${Cover} cover=${{ kind: board.read.kind, position }} />
      <span><b>Board ${index + 1}${isAnswered && `: ${headline}`}</b><small>${facts.filter(Boolean).join(" · ")}</small></span>
    <//>
    <${Button} class="quiet" icon="close" label="Remove board ${index + 1}" onClick=${() => removeBoard(index)} />
  </li>`;
}
