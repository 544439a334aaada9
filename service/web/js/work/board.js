// A board, and the edits that can be made to it.

import { cellsOf } from "../cells.js";
import { kindOf } from "../kinds/index.js";
import { withoutFlags } from "../server/problem.js";
import { liftReading } from "./older.js";

/** @import { Board, BoardJson, Cell, Result, Step } from "../types.js" */

/** The page words these itself, from `unsure` and `corrections`, so that they go when settled. */
const ABOUT_THE_READING = /^The reading is unsure|^r\d+c\d+ looked like/;
/** The reasons for being unsure that settling each doubt takes away. */
export const ABOUT_CELLS = ["doubts", "hidden"];
/** Beside a board this many times its size, a grid is more likely a logo or an example. */
const DWARFED = 3;

/** @param {BoardJson} board @param {Result} result */
export const warningsOn = ({ number }, { warnings }) =>
  warnings
    .map((warning) => warning.replace(`Board ${number}: `, ""))
    .filter((warning) => !/^Board \d+: /.test(warning) && !ABOUT_THE_READING.test(warning))
    .map(withoutFlags)
    .filter(Boolean);

/** @param {Result} result @param {string} [text] The input, if it was one. @returns {Board[]} */
export function boardsIn(result, text) {
  result.boards.forEach(liftReading);
  return result.boards.map((read) => ({
    read,
    warnings: warningsOn(read, result),
    position: kindOf(read).positionOf(read, text),
    corrected: [],
    vouched: false,
    hints: 0,
    hint: null,
  }));
}

/** Rows and columns. @param {Board} board */
export const shapeOf = ({ read, position }) => kindOf(read).shapeOf(position);

/** @param {Board} board */
export const sizeOf = (board) => shapeOf(board).toReversed().join(" × ");

/** @param {Board} board */
export const hasWork = ({ read, position }) => kindOf(read).hasWork(position);

/** The index of the first board that is likely to be the puzzle. @param {Board[]} boards */
export function likeliest(boards) {
  const areas = boards.map((board) => shapeOf(board).reduce((rows, cols) => rows * cols));
  const isOdd = boards.map(({ read }) => read.unsure.some((why) => /kind|improper|cut/.test(why)));
  const largest = Math.max(...areas.filter((_, index) => !isOdd[index]), 0);
  const index = areas.findIndex((area, index) => !isOdd[index] && area * DWARFED > largest);
  return index >= 0 ? index : Math.max(0, areas.indexOf(Math.max(...areas)));
}

/** For each doubt that is not settled, the two things that the cell may be. @param {Board} board */
export function doubtsOf({ read, corrected }) {
  /** @type {Map<Cell, string[]>} */
  const doubts = new Map();
  for (const doubt of read.doubts) doubts.set(doubt.cell, kindOf(read).choicesOf(doubt));
  for (const cell of corrected) doubts.delete(cell);
  return doubts;
}

/** The reasons for being unsure that still hold. @param {Board} board */
export function reasonsOf(board) {
  const { read, vouched } = board;
  const isOpen = doubtsOf(board).size > 0;
  return read.unsure.filter((why) =>
    ABOUT_CELLS.includes(why) && read.doubts.length ? isOpen : !vouched,
  );
}

/** The board as a kept reading, which the server uses as it stands. @param {Board} board */
export function asReading(board) {
  const { read, position } = board;
  const open = doubtsOf(board);
  const { kind, page, corners, pictured } = read;
  const doubts = read.doubts.filter(({ cell }) => open.has(cell));
  const unsure = reasonsOf(board);
  return { kind, page, corners, pictured, doubts, unsure, ...kindOf(read).asKeys(position) };
}

/** @param {Board} board @param {unknown} position @returns {Board} */
export const moved = (board, position) => ({ ...board, position, hint: null });

/**
 * @param {Board} board @param {unknown} position
 * @param {Cell | null} cell Null for a setting of the whole puzzle.
 * @returns {Board}
 */
export function mended(board, position, cell) {
  const corrected = cell ? [...new Set([...board.corrected, cell])] : board.corrected;
  return { ...moved(board, position), corrected };
}

/** @param {Board} board @param {Step} step @returns {Board} */
export const hinted = (board, step) => ({
  ...board,
  position: kindOf(board.read).withStep(board.position, step),
  hints: board.hints + 1,
  hint: { step, before: board.position },
});

/**
 * A new reading of a board, with the user's changes carried over if it has the same cells.
 * @param {Board} old @param {Board} fresh @returns {Board}
 */
export function reread(old, fresh) {
  if (old.read.kind !== fresh.read.kind || sizeOf(old) !== sizeOf(fresh)) return fresh;
  const kind = kindOf(old.read);
  const first = kind.positionOf(old.read);
  const position = cellsOf(shapeOf(old)).reduce((position, cell) => {
    const [was, is] = [first, fresh.position].map((each) => kind.symbolAt(each, cell));
    const isOwn = old.corrected.includes(cell) || was === is;
    return isOwn ? position : kind.withSymbol(position, cell, is);
  }, old.position);
  return { ...fresh, position, corrected: old.corrected, hints: old.hints };
}
