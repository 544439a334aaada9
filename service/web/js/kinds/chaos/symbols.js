// What is printed in a cell. Its symbol is words, as in the server's doubts: `8 N E king`, or `.`.

import { cellAt, placeOf } from "../../cells.js";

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

/** @typedef {{digits: string[], regions: string[]}} Filled */
/** @typedef {{puzzle: Puzzle, filled: Filled | null}} Position */

export const KING = "king";

/** Clockwise from north, with their names. */
export const ARROWS = new Map([
  ["N", "up"],
  ["NE", "up right"],
  ["E", "right"],
  ["SE", "down right"],
  ["S", "down"],
  ["SW", "down left"],
  ["W", "left"],
  ["NW", "up left"],
]);

/** Clockwise from the top, with the step to the cell beyond. */
export const BORDERS = new Map([
  ["upper-border", [-1, 0]],
  ["right-border", [0, 1]],
  ["lower-border", [1, 0]],
  ["left-border", [0, -1]],
]);

/** @param {string} word */
export const isDigit = (word) => /^[1-9]$/.test(word);
/** @param {string} symbol */
export const wordsOf = (symbol) => symbol.split(" ").filter((word) => word !== ".");
/** @param {string[]} words */
export const symbolOf = (words) => words.join(" ") || ".";

/** @param {string} word */
const spoken = (word) => (ARROWS.has(word) ? `arrow ${ARROWS.get(word)}` : word.replace("-", " "));
/** @param {string} symbol */
export const nameOf = (symbol) => wordsOf(symbol).map(spoken).join(" and ") || "empty";

/**
 * Takes the word out if it is there, and else puts it in. A digit takes the place of another.
 * @param {string} symbol @param {string} word
 */
export function toggled(symbol, word) {
  const words = wordsOf(symbol);
  if (words.includes(word)) return symbolOf(words.filter((each) => each !== word));
  return symbolOf([...words.filter((each) => !(isDigit(word) && isDigit(each))), word]);
}

/** The cell beyond each border that is not the grid's edge. @param {Puzzle} puzzle @param {Cell} cell */
export function neighboursOf({ size }, cell) {
  const [row, col] = placeOf(cell);
  /** @type {Map<string, Cell>} */
  const neighbours = new Map();
  for (const [side, [down, across]] of BORDERS) {
    const isInside = [row + down, col + across].every((index) => index >= 0 && index < size);
    if (isInside) neighbours.set(side, cellAt(row + down, col + across));
  }
  return neighbours;
}

/** @param {Position} position @param {Cell} cell */
export function symbolAt({ puzzle }, cell) {
  const { givens, arrows, kings, borders } = puzzle;
  /** @param {Cell} other */
  const isParted = (other) => borders.some((pair) => pair.includes(cell) && pair.includes(other));
  return symbolOf([
    ...(cell in givens ? [`${givens[cell]}`] : []),
    ...(arrows[cell] ?? []),
    ...(kings.includes(cell) ? [KING] : []),
    ...[...neighboursOf(puzzle, cell)].filter(([, other]) => isParted(other)).map(([side]) => side),
  ]);
}

/** @param {Position} position @param {Cell} cell @param {string} symbol @returns {Position} */
export function withSymbol(position, cell, symbol) {
  const [{ puzzle }, words] = [position, wordsOf(symbol)];
  const pointing = [...ARROWS.keys()].filter((name) => words.includes(name));
  const parted = [...neighboursOf(puzzle, cell)].filter(([side]) => words.includes(side));
  const changes = {
    givens: withEntry(puzzle.givens, cell, Number(words.find(isDigit)) || null),
    arrows: withEntry(puzzle.arrows, cell, pointing.length ? pointing : null),
    kings: [
      ...puzzle.kings.filter((king) => king !== cell),
      ...(words.includes(KING) ? [cell] : []),
    ],
    borders: [
      ...puzzle.borders.filter((pair) => !pair.includes(cell)),
      ...parted.map(([, other]) => [cell, other].sort()),
    ],
  };
  return { ...position, puzzle: { ...puzzle, ...changes } };
}

/** @template T @param {Record<Cell, T>} byCell @param {Cell} cell @param {T | null} value */
function withEntry(byCell, cell, value) {
  const { [cell]: _, ...others } = byCell;
  return value === null ? others : { ...others, [cell]: value };
}
