// The screen for one board.

import { Button, html, TopBar } from "../html.js";
import { leaveFor } from "../routes.js";
import { openBoards, openEntry, state } from "../store.js";
import { showTask, solve, takeHint } from "../work/actions.js";
import { Editor, UndoAndRedo } from "./editor.js";
import { showBoards, showMenu } from "./menu.js";

export function Desk() {
  const [{ name, current }, { task }] = [openEntry(), state];
  const count = openBoards().length;
  const place = `${current + 1} of ${count}`;

  return html`<div class="desk">
    <${TopBar} title=${name} back="Puzzles" onBack=${() => leaveFor("start")}>
      ${count > 1 && html`<${Button} class="quiet" icon="boards" label="Board ${place}" onClick=${showBoards}>${place}<//>`}
      <${Button} class="quiet" icon="more" label="Save and more" onClick=${showMenu} />
    <//>
    <main>
      <${Editor} />
      <div class="actions">
        <${UndoAndRedo} />
        <${Button} icon="check" aria-pressed=${task === "check"} onClick=${() => showTask("check")}>Check<//>
        <${Button} icon="hint" aria-pressed=${task === "hint"} onClick=${takeHint}>Hint<//>
        <${Button} icon="solve" aria-pressed=${task === "solve"} onClick=${solve}>Solve<//>
      </div>
    </main>
  </div>`;
}
