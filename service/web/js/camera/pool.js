// From the readings of many frames to one that is sure.

import { cellAt, cellsOf, placeOf } from "../cells.js";
import { kindOf } from "../kinds/index.js";
import { ABOUT_CELLS, doubtsOf, shapeOf, sizeOf } from "../work/board.js";

/** @import { Board, Cell } from "../types.js" */

const MOST_FRAMES = 60;
/** Frames that must show a cell clearly, as two sure frames must agree. */
const WITNESSES = 2;
/** The share of cells that two frames must both show clearly and differently to be two boards. */
const OTHER_BOARD = 0.1;
/** Being improper follows from misread cells, and is judged again on the pooled reading. */
const CURED_BY_POOLING = [...ABOUT_CELLS, "improper"];

/** The cells that each of the latest frames of one board showed clearly. */
export class Pool {
  /** @type {Map<Cell, string>[]} */
  #frames = [];
  #identity = "";
  /** @type {Board | null} */
  #lastSure = null;

  /**
   * Takes a frame's board. It gives the sure board, once there is one, where this frame has it.
   * @param {Board} board
   * @returns {{board: Board, isPooled: boolean} | null}
   */
  add(board) {
    const { read, position } = board;
    const agrees =
      read.sure && JSON.stringify(position) === JSON.stringify(this.#lastSure?.position);
    if (read.sure) this.#lastSure = board;
    if (!read.unsure.every((why) => CURED_BY_POOLING.includes(why))) return null;
    this.#remember(board);
    if (agrees) return { board, isPooled: false };
    const pooled = this.#pooled(board);
    return pooled && { board: pooled, isPooled: true };
  }

  /** @param {Board} board */
  #remember(board) {
    const [clear, identity] = [clearCells(board), `${board.read.kind} ${sizeOf(board)}`];
    const last = this.#frames.at(-1);
    const changed = [...clear].filter(([cell, symbol]) => (last?.get(cell) ?? symbol) !== symbol);
    const isOther = identity !== this.#identity || changed.length > OTHER_BOARD * clear.size;
    this.#frames = [...(isOther ? [] : this.#frames), clear].slice(-MOST_FRAMES);
    this.#identity = identity;
  }

  /** Null unless every cell has its witnesses, and no frame clearly showed it otherwise.
   * @param {Board} board @returns {Board | null} */
  #pooled(board) {
    const kind = kindOf(board.read);
    let { position } = board;
    for (const cell of cellsOf(shapeOf(board))) {
      const seen = this.#frames.flatMap((frame) => frame.get(cell) ?? []);
      if (seen.length < WITNESSES || new Set(seen).size > 1) return null;
      position = kind.withSymbol(position, cell, seen[0]);
    }
    const settled = { sure: true, unsure: [], doubts: [], corrections: [] };
    const read = { ...board.read, ...kind.asKeys(position), ...settled };
    const obscured = cellsOf(shapeOf(board)).filter(
      (cell) =>
        doubtsOf(board).has(cell) ||
        kind.symbolAt(position, cell) !== kind.symbolAt(board.position, cell),
    );
    return { ...board, position, read, obscured };
  }
}

/** The rim of a glare can wash a cell out and leave no doubt, so a doubt's neighbours do not count.
 * @param {Board} board */
function clearCells(board) {
  const near = [-1, 0, 1];
  const unclear = new Set(
    [...doubtsOf(board).keys()]
      .map(placeOf)
      .flatMap(([row, col]) =>
        near.flatMap((down) => near.map((across) => cellAt(row + down, col + across))),
      ),
  );
  const clear = cellsOf(shapeOf(board)).filter((cell) => !unclear.has(cell));
  return new Map(clear.map((cell) => [cell, kindOf(board.read).symbolAt(board.position, cell)]));
}
