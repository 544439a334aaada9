// What a cell holds. Its symbol is words, as in the server's doubts: `8 N E king`, or `.` for none.

import { cellName, namedCell } from "../../cells.js";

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

export const isDigit = (word) => /^[1-9]$/.test(word);
export const wordsOf = (symbol) => symbol.split(" ").filter((word) => word !== ".");
export const symbolOf = (words) => words.join(" ") || ".";

const spoken = (word) => (ARROWS.has(word) ? `arrow ${ARROWS.get(word)}` : word.replace("-", " "));
export const nameOf = (symbol) => wordsOf(symbol).map(spoken).join(" and ") || "empty";

/** Two readings of a cell, by what differs between them. */
export function choiceOf(symbols) {
  const isShared = (word) => symbols.every((symbol) => wordsOf(symbol).includes(word));
  const own = symbols.map((symbol) => wordsOf(symbol).filter((word) => !isShared(word)));
  const names = own.filter((words) => words.length).map((words) => nameOf(symbolOf(words)));
  if (names.length === 1) return `with or without ${names[0]}`;
  return names.join(" or ") || nameOf(symbols[0]);
}

/** Takes the word out if it is there, and else puts it in. A digit takes the place of another. */
export function toggled(symbol, word) {
  const words = wordsOf(symbol);
  if (words.includes(word)) return symbolOf(words.filter((each) => each !== word));
  return symbolOf([...words.filter((each) => !(isDigit(word) && isDigit(each))), word]);
}

/** Border -> the cell beyond it, for each side that is not the grid's edge. */
export function neighboursOf({ size }, cell) {
  const [row, col] = namedCell(cell);
  const places = [...BORDERS].map(([side, [down, across]]) => [side, [row + down, col + across]]);
  const inside = places.filter(([, place]) => place.every((index) => index >= 0 && index < size));
  return new Map(inside.map(([side, place]) => [side, cellName(...place)]));
}

export function symbolAt(puzzle, cell) {
  const { givens = {}, arrows = {}, kings = [], borders = [] } = puzzle;
  const isParted = (other) => borders.some((pair) => pair.includes(cell) && pair.includes(other));
  return symbolOf([
    ...(cell in givens ? [`${givens[cell]}`] : []),
    ...(arrows[cell] ?? []),
    ...(kings.includes(cell) ? [KING] : []),
    ...[...neighboursOf(puzzle, cell)].filter(([, other]) => isParted(other)).map(([side]) => side),
  ]);
}

export function withCell(puzzle, cell, symbol) {
  const words = wordsOf(symbol);
  const pointing = [...ARROWS.keys()].filter((name) => words.includes(name));
  const parted = [...neighboursOf(puzzle, cell)].filter(([side]) => words.includes(side));
  const { givens = {}, arrows = {}, kings = [], borders = [] } = puzzle;
  return {
    ...puzzle,
    givens: withEntry(givens, cell, Number(words.find(isDigit))),
    arrows: withEntry(arrows, cell, pointing.length && pointing),
    kings: [...kings.filter((king) => king !== cell), ...(words.includes(KING) ? [cell] : [])],
    borders: [
      ...borders.filter((pair) => !pair.includes(cell)),
      ...parted.map(([, other]) => [cell, other].sort()),
    ],
  };
}

const withEntry = (byCell, cell, value) =>
  Object.fromEntries(Object.entries({ ...byCell, [cell]: value }).filter(([, kept]) => kept));
