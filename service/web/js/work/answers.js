// Asking the server about a board. An answer belongs to that very board, so none is ever stale.

import { kindOf } from "../kinds/index.js";
import { askJson } from "../server/api.js";
import { state, update } from "../store.js";
import { asReading, warningsOn } from "./board.js";

/** @import { Board, BoardJson, Result, Task } from "../types.js" */
/** @typedef {BoardJson & {warnings: string[]}} Answer */

/** @type {WeakMap<Board, Partial<Record<Task, Answer>>>} */
const answers = new WeakMap();

/** @param {Board} board @param {Task} task */
export const answerOf = (board, task) => answers.get(board)?.[task];

/** @param {Board} board @param {Task} task @param {BoardJson} json @param {Result} result Its own. */
export function keepAnswer(board, task, json, result) {
  const answer = { ...json, warnings: warningsOn(json, result) };
  answers.set(board, { ...answers.get(board), [task]: answer });
}

/**
 * Those that are not known yet are asked for in one request.
 * @param {Board[]} boards @param {Task} task @param {import("../status.js").Job} job
 */
export async function fetchAnswers(boards, task, job) {
  const wanted = boards.filter(
    (board) => (answerOf(board, task)?.status ?? "timeout") === "timeout",
  );
  if (wanted.length) {
    const all = state.entry?.history.present.boards ?? [];
    const readings = wanted.map((board) => ({
      ...asReading(board),
      number: all.indexOf(board) + 1 || 1,
    }));
    const result = await askJson(
      task,
      formOf(readings),
      task === "solve" ? {} : { why: "true" },
      job,
    );
    for (const [index, board] of wanted.entries())
      keepAnswer(board, task, result.boards[index], result);
    update({});
  }
  return boards.map((board) => /** @type {Answer} */ (answerOf(board, task)));
}

/** @param {Board} board */
export const inputOf = ({ read, position }) => JSON.stringify(kindOf(read).asKeys(position));

/** The server uses a reading as it stands, doubts and all, and needs the file only to draw on.
 * @param {object[]} boards @param {Blob} [file] */
export function formOf(boards, file = new Blob(["."])) {
  const form = new FormData();
  form.append("file", file);
  form.append("reading", new Blob([JSON.stringify({ boards })]));
  return form;
}
