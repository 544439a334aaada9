// Asking the server about a board. An answer belongs to that very board, so none is ever stale.

import { kindOf } from "../kinds/index.js";
import { askJson } from "../server/api.js";
import { update } from "../store.js";
import { asReading, doubtsOf, forThePage } from "./board.js";

/** @import { Board, BoardJson, Task } from "../types.js" */
/** @typedef {BoardJson & {warnings: string[]}} Answer */

/** @type {WeakMap<Board, Partial<Record<Task, Answer>>>} */
const answers = new WeakMap();

/** @param {Board} board @param {Task} task */
export const answerOf = (board, task) => answers.get(board)?.[task];

/** @param {Board} board @param {Task} task @param {import("../status.js").Job} job */
export async function fetchAnswer(board, task, job) {
  const known = answerOf(board, task);
  if (known && known.status !== "timeout") return known;
  const { boards, warnings } = await askJson(task, requestOf(board), {}, job);
  const answer = { ...boards[0], warnings: forThePage(warnings) };
  answers.set(board, { ...answers.get(board), [task]: answer });
  update({});
  return answer;
}

/** @param {Board} board */
export const inputOf = ({ read, position }) => JSON.stringify(kindOf(read).asKeys(position));

/**
 * With its doubts, if it has any, so that a mistake that rests on one is put as a question.
 * @param {Board} board
 */
function requestOf(board) {
  if (!doubtsOf(board).size) return inputOf(board);
  const form = new FormData();
  form.append("file", new Blob([inputOf(board)]));
  form.append("reading", new Blob([JSON.stringify({ ...asReading(board), mesh: null })]));
  return form;
}
