// The screen for one board. Only the board's place ever changes its size.

import { isDrawable } from "../board/scene.js";
import { Stage } from "../board/stage.js";
import { Button, html, Switch, TopBar } from "../html.js";
import { leaveFor } from "../routes.js";
import { openBoard, openBoards, openEntry, state, update } from "../store.js";
import { canRedo, canUndo, redo, showTask, solve, takeHint, undo } from "../work/actions.js";
import { reportOf } from "../work/report.js";
import { Answer } from "./answer.js";
import { showBoards, showMenu } from "./menu.js";
import { Tray } from "./tray.js";

const VIEWS = { board: "Board", grid: "Grid", photo: "Photo" };
const MODES = { play: "Play", correct: "Correct" };

export function Desk() {
  const [entry, board, { task }] = [openEntry(), openBoard(), state];
  const report = reportOf(board, task, state.link);
  const count = openBoards().length;

  return html`<div class="desk">
    <${TopBar} title=${entry.name} back="Puzzles" onBack=${() => leaveFor("start")}>
      ${count > 1 && html`<${Button} class="quiet" icon="boards" onClick=${showBoards}>Board ${entry.current + 1} of ${count}<//>`}
      <${Button} class="quiet" icon="more" label="Save and more" onClick=${showMenu} />
    <//>
    <main>
      <div class="switches spread">
        <${Switch} label="What a tap does" options=${MODES} value=${state.mode}
          onChange=${(/** @type {typeof state.mode} */ mode) => update({ mode })} />
        ${
          entry.type !== "text" &&
          html`<${Switch} label="View" options=${VIEWS} value=${state.view}
            onChange=${(/** @type {typeof state.view} */ view) => update({ view })} />`
        }
      </div>
      ${
        isDrawable(board)
          ? html`<${Stage} key="${entry.id}/${entry.current}" ...${{ board, report }} />`
          : html`<p class="stage aside">This board is too large to show here. Its answer can be downloaded and copied.</p>`
      }
      <${Tray} ...${{ board, report }} />
      <${Answer} ...${{ board, report }} />
      <div class="actions">
        <${Button} icon="undo" label="Undo" off=${!canUndo()} onClick=${undo} />
        <${Button} icon="redo" label="Redo" off=${!canRedo()} onClick=${redo} />
        <${Button} icon="check" aria-pressed=${task === "check"} onClick=${() => showTask("check")}>Check<//>
        <${Button} icon="hint" aria-pressed=${task === "hint"} onClick=${takeHint}>Hint<//>
        <${Button} icon="solve" aria-pressed=${task === "solve"} onClick=${solve}>Solve<//>
      </div>
    </main>
  </div>`;
}
