// What the user can do to the open entry. Every change goes through `commit`, and so can be undone.

import { html } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { go } from "../routes.js";
import { attempt, cancel, showDialog, showNote } from "../status.js";
import { openBoard, openBoards, openEntry, state, update } from "../store.js";
import { answerOf, fetchAnswer } from "./answers.js";
import { hasWork, hinted, mended, moved } from "./board.js";
import { extended, redone, undone } from "./history.js";
import { DOING } from "./report.js";
import { keep } from "./shelf.js";

/** @import { Board, Cell, Entry, History, Task } from "../types.js" */

/** @param {Partial<Entry>} changes */
function changeEntry(changes) {
  const entry = { ...openEntry(), ...changes };
  update({ entry, error: null });
  keep(entry);
}

/**
 * Puts a board in the place of the open one, or at another index.
 * @param {Board} board @param {string} edit Its name, for "Undid the …".
 */
export function commit(board, edit, index = openEntry().current) {
  const boards = openBoards().toSpliced(index, 1, board);
  changeEntry({ history: extended(openEntry().history, { boards, edit, index }), current: index });
}

/** A check goes on while it has mistakes to mend; otherwise it would judge every later move.
 * @param {unknown} position */
export function move(position) {
  const board = openBoard();
  const isMending = state.task === "check" && answerOf(board, "check")?.mistakes.length !== 0;
  commit(moved(board, position), "move");
  showTask(isMending || kindOf(board.read).isFull(position) ? "check" : "read");
}

/** @param {unknown} position @param {Cell | null} cell */
export function correct(position, cell) {
  commit(mended(openBoard(), position, cell), "correction");
  showTask(state.task === "hint" ? "read" : state.task);
}

export function vouch() {
  commit({ ...openBoard(), vouched: true }, "confirmation");
  showTask(state.task === "hint" ? "read" : state.task);
}

/** @param {Exclude<Task, "hint">} task @param {Board[]} [boards] */
export function showTask(task, boards = [openBoard()]) {
  cancel("answer");
  update({ task });
  if (task === "read") return;
  attempt("answer", DOING[task], async (job) => {
    for (const [index, board] of boards.entries()) {
      if (boards.length > 1) job.report(DOING[task], index / boards.length);
      await fetchAnswer(board, task, job);
    }
  });
}

/** Asks first, if it would spoil the player's work. @param {Board[]} [boards] */
export async function solve(boards = [openBoard()]) {
  const isShown = state.task === "solve" && boards.every((board) => answerOf(board, "solve"));
  if (isShown || !boards.some(hasWork)) return showTask("solve", boards);
  const { entry } = state;
  const choice = await showDialog(
    boards.length > 1 ? "Show every solution?" : "Show the solution?",
    html`<p>There is work of yours here. Check says whether it is right, and gives nothing away.</p>
      <button class="primary" value="check" autofocus>Check my work</button>
      <button value="solve">Show the solution</button>`,
  );
  if (entry === state.entry && (choice === "check" || choice === "solve")) showTask(choice, boards);
}

export function takeHint() {
  const board = openBoard();
  if (state.task === "hint" && state.busy.answer) return;
  attempt("answer", DOING.hint, async (job) => {
    if (!board.hint) update({ task: "hint" });
    const [step] = (await fetchAnswer(board, "hint", job)).steps;
    if (board !== state.entry?.history.present.boards[state.entry.current]) return;
    if (step) commit(hinted(board, step), "hint");
    update({ task: "hint", link: 0, selected: null });
  });
}

/** An answer stays on show only if it was asked for this board too. @param {number} current */
export function chooseBoard(current) {
  changeEntry({ current });
  const isAnswered = state.task !== "hint" && answerOf(openBoard(), state.task);
  update({ task: isAnswered ? state.task : "read", selected: null });
}

export const canUndo = () =>
  openEntry().history.past.length > 0 || state.replaced?.to === openEntry().id;
export const canRedo = () =>
  openEntry().history.future.length > 0 || state.replaced?.from === openEntry().id;

/** Past the first edit, it brings back the puzzle that this one replaced. */
export function undo() {
  const { id, history } = openEntry();
  if (history.past.length) travel(undone(history), history.present, "Undid");
  else if (state.replaced?.to === id) go("desk", { id: state.replaced.from, replace: true });
}

export function redo() {
  const { id, history } = openEntry();
  if (history.future.length) travel(redone(history), history.future[0], "Redid");
  else if (state.replaced?.from === id) go("desk", { id: state.replaced.to, replace: true });
}

/** @param {History} history @param {History["present"]} crossed @param {string} verb */
function travel(history, { edit, index }, verb) {
  const { boards } = history.present;
  const current = Math.max(0, Math.min(index, boards.length - 1));
  const stays = current === openEntry().current;
  cancel("answer");
  if (!boards.length) update({ screen: "boards" });
  update({ selected: null });
  changeEntry({ history, current });
  showNote(`${verb} the ${edit}${stays ? "" : ` on board ${index + 1}`}.`);
  if (boards[current]?.hint) update({ task: "hint", link: Infinity });
  else showTask(stays && boards.length && state.task !== "hint" ? state.task : "read");
}
