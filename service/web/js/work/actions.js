// What the user can do to the open entry. Every change is a step of its history.

import { html } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { go } from "../routes.js";
import { attempt, cancel, showDialog, showNote } from "../status.js";
import { openBoard, openBoards, openEntry, state, update } from "../store.js";
import { answerOf, fetchAnswers } from "./answers.js";
import { hasWork, hinted, mended, moved } from "./board.js";
import { extended, redone, undone } from "./history.js";
import { isMove } from "./mistakes.js";
import { DOING } from "./report.js";

/** @import { Board, Cell, Entry, History, Task } from "../types.js" */

/** @param {Partial<Entry>} changes */
const changeEntry = (changes) => update({ entry: { ...openEntry(), ...changes }, error: null });

/** @param {Entry} entry */
export function open(entry) {
  const page = entry.history.present.boards[entry.current]?.read.page ?? 1;
  cancel("answer");
  update({ entry, page, task: "read", mode: "play", author: null, view: "board", selected: null });
}

/** On coming back to a board. A full one is checked unasked, so that a solved one says so. */
export function resume() {
  const board = openBoard();
  showTask(board && kindOf(board.read).isFull(board.position) ? "check" : "read");
}

/**
 * Puts a board in the place of the open one, or at another index.
 * @param {Board} board @param {string} edit Its name, for "Undid the …".
 */
export function commit(board, edit, index = openEntry().current) {
  commitAll({ boards: openBoards().toSpliced(index, 1, board), edit, index }, index);
}

/** @param {number} index */
export function removeBoard(index) {
  const [{ current }, boards] = [openEntry(), openBoards().toSpliced(index, 1)];
  const isBefore = index < current || current === boards.length;
  if (index === current) update({ task: "read", selected: null });
  commitAll({ boards, edit: "removal", index }, Math.max(0, current - Number(isBefore)));
  showNote(`Removed board ${index + 1}.`);
}

/** @param {History["present"]} snapshot @param {number} current */
function commitAll(snapshot, current) {
  const { id, history } = openEntry();
  if (state.replaced?.from === id) update({ replaced: null }); // like all else that could be redone
  changeEntry({ history: extended(history, snapshot), current });
}

/** Until the user says, an addition is theirs if the board came with work on it.
 * @param {Board} board @returns {import("../kinds/index.js").Editing} */
export function editingOf({ read }) {
  const kind = kindOf(read);
  const usual = kind.hasWork(kind.positionOf(read)) ? "own" : "printed";
  return { mode: state.mode, author: state.mode === "play" ? "own" : (state.author ?? usual) };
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

/** Takes out the wrong moves that are certain. */
export function takeOut() {
  const board = openBoard();
  const { mistakes = [] } = answerOf(board, state.task) ?? {};
  const wrong = mistakes.filter((mistake) => mistake.sure && isMove(mistake));
  update({ task: "check" });
  move(kindOf(board.read).without(board.position, wrong));
}

export function vouch() {
  commit({ ...openBoard(), vouched: true }, "confirmation");
  showTask(state.task === "hint" ? "read" : state.task);
}

/** @param {Exclude<Task, "hint">} task @param {Board[]} [boards] */
export function showTask(task, boards = [openBoard()]) {
  cancel("answer");
  update({ task, link: 0, detail: null });
  if (task !== "read") attempt("answer", DOING[task], (job) => fetchAnswers(boards, task, job));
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
    const [answer] = await fetchAnswers([board], "hint", job);
    if (board !== state.entry?.history.present.boards[state.entry.current]) return;
    if (answer.steps.length) commit(hinted(board, answer), "hint");
    update({ task: "hint", link: 0, detail: null, selected: null });
  });
}

/** An answer stays on show only if it was asked for this board too. @param {number} current */
export function chooseBoard(current) {
  changeEntry({ current });
  update({ selected: null, link: 0, detail: null });
  if (state.task === "hint" || !answerOf(openBoard(), state.task)) resume();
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
  update({ selected: null });
  changeEntry({ history, current });
  showNote(`${verb} the ${edit}${stays ? "" : ` (board ${index + 1})`}.`);
  if (boards[current]?.hint) update({ task: "hint", link: Infinity });
  else if (stays && boards.length && (state.task === "check" || state.task === "solve")) {
    showTask(state.task);
  } else resume();
}
