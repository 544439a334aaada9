// The cells that a review marks on a board.

import { answerOf } from "../work/answers.js";
import { reportOf } from "../work/report.js";

/** @import { Board } from "../types.js" */

/** The marks of a check, whatever the batch's task: a solution would hide the reading.
 * @param {Board} board @returns {import("../work/report.js").Report} */
export function marksOn(board) {
  const report = reportOf(board, "check");
  const signs = { ...report.signs, unlit: [], named: answerOf(board, "check")?.ambiguous };
  return { ...report, signs, focus: [] };
}

/** The doubts that matter, and then the clues that cannot all be met. @param {Board} [board] */
export function markedCells(board) {
  if (!board) return [];
  const conflict = answerOf(board, "check")?.conflict ?? [];
  return [...new Set([...marksOn(board).doubts.keys(), ...conflict])];
}
