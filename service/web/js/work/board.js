// A board, and the edits that can be made to it.

import { cellsOf } from "../cells.js";
import { kindOf } from "../kinds/index.js";
import { SEE_FORMAT } from "../server/problem.js";

/** @import { Board, BoardJson, Cell, Confidence, Result } from "../types.js" */

/** The reasons for being unsure that settling each doubt takes away. */
export const ABOUT_CELLS = ["doubts", "hidden"];
/** The reasons that suggest a grid that is no puzzle, or only part of one. */
export const ABOUT_THE_PUZZLE = ["cut", "improper", "kind"];
/** Beside a board this many times its size, a grid is more likely a logo or an example. */
const DWARFED = 3;
/** The page words these notes itself, from the board's keys, so that they go when settled. */
const OF_THE_READING = ["unsure", "corrected"];
/** By a note's code. @type {Record<string, string>} */
const ADVICE = {
  crosses: "If they stand for bulbs, say so under ⋯.",
  "guessed-format": SEE_FORMAT,
  "missed-board": "A board can be added under ⋯.",
};

/** The notes on this board, its page or the whole file. @param {BoardJson} board @param {Result} result */
export const warningsOn = ({ number, page }, { notes }) =>
  notes
    .filter((note) => (note.board ?? number) === number && !OF_THE_READING.includes(note.code))
    .filter((note) => note.code !== "missed-board" || (note.page ?? page) === page)
    .map(({ code, message }) => `${message} ${ADVICE[code] ?? ""}`.trim());

/** @param {Result} result @param {string} [text] The input, if it was one. @returns {Board[]} */
export function boardsIn(result, text) {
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
export const hasWork = ({ read, position }) =>
  !read.printed_answer && kindOf(read).hasWork(position);

/** The index of the first board that is likely to be the puzzle. @param {Board[]} boards */
export function likeliest(boards) {
  const areas = boards.map((board) => shapeOf(board).reduce((rows, cols) => rows * cols));
  const isOdd = boards.map(
    ({ read }) => read.printed_answer || read.unsure.some((why) => ABOUT_THE_PUZZLE.includes(why)),
  );
  const largest = Math.max(...areas.filter((_, index) => !isOdd[index]), 0);
  const index = areas.findIndex((area, index) => !isOdd[index] && area * DWARFED > largest);
  return index >= 0 ? index : Math.max(0, areas.indexOf(Math.max(...areas)));
}

/** @param {Board} board @param {Confidence} confidence */
const unsettled = ({ corrected, vouched }, { doubts }) =>
  doubts.filter(({ cell }) => !vouched && !corrected.includes(cell));

/**
 * For each doubt that matters and is not settled, the things that its cell may be.
 * @param {Board} board @param {Confidence} [confidence] An answer's, or else the reading's.
 */
export function doubtsOf(board, confidence = board.read) {
  const doubts = unsettled(board, confidence).filter(({ matters }) => matters);
  return new Map(doubts.map((doubt) => [doubt.cell, kindOf(board.read).choicesOf(doubt)]));
}

/** The reasons for being unsure that still hold. @param {Board} board @param {Confidence} [confidence] */
export function reasonsOf(board, confidence = board.read) {
  const isStale = confidence === board.read && board.corrected.length > 0;
  return confidence.unsure.filter((why) => {
    if (ABOUT_CELLS.includes(why)) return doubtsOf(board, confidence).size > 0;
    return !board.vouched && !(why === "improper" && isStale);
  });
}

/** The board as a kept reading, which the server uses as it stands. @param {Board} board */
export function asReading(board) {
  const { read, position, vouched } = board;
  const { kind, page, corners, pictured, whole, printed_answer } = read;
  return {
    ...{ kind, page, corners, pictured, whole, printed_answer },
    ...kindOf(read).asKeys(position),
    accepted: vouched,
    doubts: unsettled(board, read),
    unsure: vouched ? [] : read.unsure,
    open_sides: vouched ? [] : read.open_sides,
  };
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

/** @param {Board} board @param {BoardJson} answer One with a step. @returns {Board} */
export const hinted = (board, { steps: [step], doubts, unsure }) => ({
  ...board,
  position: kindOf(board.read).withStep(board.position, step),
  hints: board.hints + 1,
  hint: { step, before: board.position, confidence: { doubts, unsure } },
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
