// The screen that reads a board where the user places it.

import { html } from "../html.js";
import { go, leaveFor } from "../routes.js";
import { askJson } from "../server/api.js";
import { attempt } from "../status.js";
import { openBoard, openBoards, openEntry, state, update } from "../store.js";
import { commit } from "../work/actions.js";
import { boardsIn, reread } from "../work/board.js";
import { Placer } from "./placer.js";

export function Corners() {
  const board = state.screen === "corners" ? openBoard() : null;
  const onLeave = () => leaveFor(board ? "desk" : "boards");

  /** @param {import("../server/api.js").Query} options */
  const onPlace = (options) =>
    attempt("opening", "Reading the board…", async (job) => {
      const query = { ...options, mesh: "true" };
      const [fresh] = boardsIn(await askJson("read", openEntry().file, query, job));
      update({ task: "read", selected: null });
      if (board) commit(reread(board, fresh), "new reading");
      else commit(fresh, "added board", openBoards().length);
      if (board) onLeave();
      else await go("desk", { replace: true });
    });

  return html`<${Placer} ...${{ board, onPlace, onLeave }} />`;
}
