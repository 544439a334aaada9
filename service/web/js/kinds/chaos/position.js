// A Chaos Construction with the player's work on it, and its JSON.

import { cellAt, cellsOf, placeOf, upTo } from "../../cells.js";

/** @import { Cell } from "../../types.js" */

/**
 * @typedef {object} Puzzle
 * @property {number} size
 * @property {number[]} lights
 * @property {Record<Cell, number>} givens
 * @property {Record<Cell, string[]>} arrows
 * @property {Cell[]} kings
 * @property {Cell[][]} borders
 */

/** @typedef {{digits: Record<Cell, number>, borders: Cell[][], joins: Cell[][]}} Work */
/** @typedef {{puzzle: Puzzle, work: Work}} Position */
/** @typedef {{digits: string[], regions: string[]}} Filled A solution, right or wrong. */

/** Clockwise from the top, with the step to the cell beyond. */
export const SIDES = new Map([
  ["above", [-1, 0]],
  ["right", [0, 1]],
  ["below", [1, 0]],
  ["left", [0, -1]],
]);

/** The cell beyond each side that is not the grid's edge. @param {Puzzle} puzzle @param {Cell} cell */
export function neighboursOf({ size }, cell) {
  const [row, col] = placeOf(cell);
  /** @type {Map<string, Cell>} */
  const neighbours = new Map();
  for (const [side, [down, across]] of SIDES) {
    const isInside = [row + down, col + across].every((index) => index >= 0 && index < size);
    if (isInside) neighbours.set(side, cellAt(row + down, col + across));
  }
  return neighbours;
}

/** @param {Cell[][]} pairs @param {Cell} one @param {Cell} other */
export const hasPair = (pairs, one, other) =>
  pairs.some((pair) => pair.includes(one) && pair.includes(other));

/** @param {Puzzle} puzzle */
const cellsIn = ({ size }) => cellsOf([size, size]);

/** @param {string[]} rows @param {Cell} cell */
const letterAt = (rows, cell) => rows[placeOf(cell)[0]]?.[placeOf(cell)[1]];

/**
 * @param {Puzzle} puzzle
 * @param {{digits: string[], borders: Cell[][], joins?: Cell[][]} | null} progress
 * @returns {Work}
 */
export function workFrom(puzzle, progress) {
  const { digits = [], borders = [], joins = [] } = progress ?? {};
  const written = cellsIn(puzzle)
    .map((cell) => /** @type {const} */ ([cell, Number(letterAt(digits, cell))]))
    .filter(([cell, digit]) => digit && digit !== puzzle.givens[cell]);
  return { digits: Object.fromEntries(written), borders, joins };
}

/** All that a player writes to give this grid. @param {Puzzle} puzzle @param {Filled} filled */
export function workFor(puzzle, { digits, regions }) {
  const borders = cellsIn(puzzle).flatMap((cell) =>
    [...neighboursOf(puzzle, cell).values()]
      .filter((other) => cell < other && letterAt(regions, cell) !== letterAt(regions, other))
      .filter((other) => !hasPair(puzzle.borders, cell, other))
      .map((other) => [cell, other]),
  );
  return workFrom(puzzle, { digits, borders });
}

/** @param {Position} position */
export const hasWork = ({ work: { digits, borders, joins } }) =>
  Object.keys(digits).length + borders.length + joins.length > 0;

/** @param {Position} position */
export function asKeys(position) {
  const { puzzle, work } = position;
  const span = upTo(puzzle.size);
  const digits = span.map((row) =>
    span.map((col) => work.digits[cellAt(row, col)] ?? ".").join(""),
  );
  return { puzzle, progress: hasWork(position) ? { ...work, digits } : null };
}

/** Every digit is written, and no room is left to divide. @param {Position} position */
export function isFull({ puzzle, work }) {
  const borders = [...puzzle.borders, ...work.borders];
  /** @param {Cell} first */
  function roomOf(first) {
    const room = new Set([first]);
    for (const cell of room) {
      for (const other of neighboursOf(puzzle, cell).values()) {
        if (!hasPair(borders, cell, other)) room.add(other);
      }
    }
    return room;
  }
  const cells = cellsIn(puzzle);
  return (
    cells.every((cell) => cell in work.digits || cell in puzzle.givens) &&
    cells.every((cell) => roomOf(cell).size < 2 * puzzle.size)
  );
}
