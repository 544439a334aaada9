// From the readings of many frames to one that is sure.

import { cellAt, cellsOf, placeOf } from "../cells.js";
import { kindOf } from "../kinds/index.js";
import { ABOUT_CELLS, shapeOf, sizeOf } from "../work/board.js";

/** @import { Board, BoardJson, Cell, Doubt } from "../types.js" */
/** @typedef {Pick<BoardJson, "sure" | "doubts">} Confidence */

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
  /** @type {Map<Cell, string> | null} */
  #lastSure = null;

  get frames() {
    return this.#frames.length;
  }

  /**
   * Takes a frame's board. It gives the sure board, once there is one, where this frame has it.
   * A doubt that does not matter holds nothing up, and stays on that board.
   * @param {Board} board @param {Confidence} [confidence]
   * @returns {{board: Board, isPooled: boolean} | null}
   */
  add(board, confidence = board.read) {
    if (!board.read.unsure.every((why) => CURED_BY_POOLING.includes(why))) return null;
    const clear = clearCells(board, confidence);
    this.#remember(board, clear);
    const agrees = confidence.sure && this.#lastSure && !differences(clear, this.#lastSure);
    if (confidence.sure) this.#lastSure = clear;
    if (agrees) return { board, isPooled: false };
    const pooled = this.#pooled(board, confidence);
    return pooled && { board: pooled, isPooled: true };
  }

  /** @param {Board} board @param {Map<Cell, string>} clear */
  #remember(board, clear) {
    const identity = `${board.read.kind} ${sizeOf(board)}`;
    const changed = differences(clear, this.#frames.at(-1) ?? clear);
    if (identity !== this.#identity || changed > OTHER_BOARD * clear.size) {
      [this.#frames, this.#lastSure, this.#identity] = [[], null, identity];
    }
    this.#frames = [...this.#frames, clear].slice(-MOST_FRAMES);
  }

  /** Null unless every cell that matters has its witnesses, and no frame clearly showed it otherwise.
   * @param {Board} board @param {Confidence} confidence @returns {Board | null} */
  #pooled(board, { doubts: judged }) {
    const kind = kindOf(board.read);
    let { position } = board;
    /** @type {[Doubt[], Cell[]]} */
    const [doubts, obscured] = [[], []];
    for (const cell of cellsOf(shapeOf(board))) {
      const seen = this.#frames.flatMap((frame) => frame.get(cell) ?? []);
      const doubt = judged.find((each) => each.cell === cell);
      if (seen.length >= WITNESSES && new Set(seen).size === 1) {
        if (doubt || seen[0] !== kind.symbolAt(board.position, cell)) obscured.push(cell);
        position = kind.withSymbol(position, cell, seen[0]);
      } else if (doubt && !doubt.matters) {
        doubts.push(...board.read.doubts.filter((each) => each.cell === cell));
      } else return null;
    }
    const unsure = doubts.some(({ matters }) => matters) ? ["doubts"] : [];
    const settled = { sure: !unsure.length, unsure, doubts, corrections: [] };
    const read = { ...board.read, ...kind.asKeys(position), ...settled };
    return { ...board, position, read, obscured };
  }
}

/** How many cells both show clearly, and differently.
 * @param {Map<Cell, string>} one @param {Map<Cell, string>} other */
const differences = (one, other) =>
  [...one].filter(([cell, symbol]) => (other.get(cell) ?? symbol) !== symbol).length;

/** The rim of a glare can wash a cell out and leave no doubt, so the neighbours of one that matters
 * do not count. @param {Board} board @param {Confidence} confidence */
function clearCells(board, { doubts }) {
  const unclear = new Set(
    doubts.flatMap(({ cell, matters }) => {
      const [[row, col], near] = [placeOf(cell), matters ? [-1, 0, 1] : [0]];
      return near.flatMap((down) => near.map((across) => cellAt(row + down, col + across)));
    }),
  );
  const clear = cellsOf(shapeOf(board)).filter((cell) => !unclear.has(cell));
  return new Map(clear.map((cell) => [cell, kindOf(board.read).symbolAt(board.position, cell)]));
}
