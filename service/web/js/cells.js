// Cells and their names.

/** @import { Cell } from "./types.js" */

/** A cell's side, in the units in which it is drawn. Browsers lay out text badly at 1. */
export const SIDE = 32;

/** In a group, so that `split` keeps the names. */
export const CELL_NAME = /\b(r\d+c\d+)\b/g;

/** Both count from 0. @param {number} row @param {number} col */
export const cellAt = (row, col) => `r${row + 1}c${col + 1}`;

/** Its row and column, from 0. @param {Cell} cell */
export function placeOf(cell) {
  const [row, col] = cell.slice(1).split("c");
  return [Number(row) - 1, Number(col) - 1];
}

/** @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {number[]} shape Rows and columns. */
export const cellsOf = ([rows, cols]) =>
  upTo(rows).flatMap((row) => upTo(cols).map((col) => cellAt(row, col)));

/** @param {string} text @returns {Cell[]} */
export const cellsNamedIn = (text) => text.match(CELL_NAME) ?? [];

/** @param {Cell} cell */
export function spoken(cell) {
  const [row, col] = placeOf(cell);
  return `Row ${row + 1}, column ${col + 1}`;
}
