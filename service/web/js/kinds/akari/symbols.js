// What a cell of an Akari can hold. A position is the rows of a text grid.

import { cellAt, placeOf } from "../../cells.js";

/** @import { Cell } from "../../types.js" */
/** @typedef {string[]} Rows */

export const EMPTY = ".";
export const BULB = "*";
export const MARK = "x";
export const WALL = "#";

/** In the order of the keypad. */
export const NAMES = new Map([
  [EMPTY, "empty"],
  [BULB, "bulb"],
  [MARK, "mark"],
  [WALL, "wall"],
  ...[..."01234"].map((digit) => /** @type {const} */ ([digit, `clue ${digit}`])),
  ["?", "any clue"],
]);

/** @param {string} symbol */
export const nameOf = (symbol) => NAMES.get(symbol) ?? "unreadable";

/** @param {string | undefined} symbol */
export const isFloor = (symbol) => symbol === EMPTY || symbol === BULB || symbol === MARK;

/** @param {Rows} rows @param {Cell} cell */
export function symbolAt(rows, cell) {
  const [row, col] = placeOf(cell);
  return rows[row][col];
}

/** @param {Rows} rows @param {Cell} cell @param {string} symbol */
export function withSymbol(rows, cell, symbol) {
  const [row, col] = placeOf(cell);
  return rows.with(row, rows[row].slice(0, col) + symbol + rows[row].slice(col + 1));
}

/** @param {Rows} rows @param {Cell[]} cells @param {string} symbol */
export const withAll = (rows, cells, symbol) =>
  cells.reduce((changed, cell) => withSymbol(changed, cell, symbol), rows);

/** @param {Rows} rows */
export function litCells(rows) {
  /** @type {Set<Cell>} */
  const lit = new Set();
  /** @param {number} row @param {number} col @param {number} down @param {number} across */
  const shine = (row, col, down, across) => {
    for (let [r, c] = [row, col]; isFloor(rows[r]?.[c]); r += down, c += across) {
      lit.add(cellAt(r, c));
    }
  };
  for (const [row, text] of rows.entries()) {
    for (const { index: col } of text.matchAll(/\*/g)) {
      for (const way of [-1, 1]) {
        shine(row, col, way, 0);
        shine(row, col, 0, way);
      }
    }
  }
  return lit;
}
