// The open board with its switches, keypad and answer. Only the board's place ever changes its size.

import { isDrawable } from "../board/scene.js";
import { Stage } from "../board/stage.js";
import { Button, html, Switch } from "../html.js";
import { openBoard, openEntry, state, update } from "../store.js";
import { canRedo, canUndo, redo, undo } from "../work/actions.js";
import { reportOf } from "../work/report.js";
import { Answer } from "./answer.js";
import { keypadOf, Tray } from "./tray.js";

const VIEWS = { board: "Board", grid: "Grid", photo: "Photo" };
const MODES = { play: "Play", correct: "Correct" };

/** Its parts take their places in the grid of a `.desk`. */
export function Editor() {
  const [entry, board] = [openEntry(), openBoard()];
  const report = reportOf(board, state.task, state);
  return html`
    <div class="switches spread">
      <${Switch} label="What a tap does" options=${MODES} value=${state.mode}
        onChange=${(/** @type {typeof state.mode} */ mode) => update({ mode })} />
      ${
        entry.type !== "text" &&
        html`<${Switch} label="View" options=${VIEWS} value=${state.view}
          onChange=${(/** @type {typeof state.view} */ view) => update({ view })} />`
      }
    </div>
    <${BoardAndTray} ...${{ board, report }}><${Answer} ...${{ board, report }} /><//>`;
}

/**
 * @param {{board: import("../types.js").Board, report: import("../work/report.js").Report,
 *   children?: import("../html.js").Markup}} props The children go under the tray.
 */
export function BoardAndTray({ board, report, children }) {
  const [entry, rows] = [openEntry(), keypadOf(board)];
  return html`
    ${
      isDrawable(board)
        ? html`<${Stage} key="${entry.id}/${entry.current}" ...${{ board, report }} />`
        : html`<p class="stage aside">This board is too large to show here. Its answer can be downloaded and copied.</p>`
    }
    <div class="panel" data-rows=${Math.max(1, rows.length)}>
      <${Tray} ...${{ board, report, rows }} />
      ${children}
    </div>`;
}

/** @param {{class?: string}} props */
export const UndoAndRedo = (props) => html`
  <${Button} icon="undo" label="Undo" off=${!canUndo()} onClick=${undo} ...${props} />
  <${Button} icon="redo" label="Redo" off=${!canRedo()} onClick=${redo} ...${props} />`;
