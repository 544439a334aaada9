// A symbol lists parts of a cell in the words of the server's doubts: `your 6, no border below`.
// Putting one in a cell changes the parts that it names, and no other.

import { hasPair, neighboursOf } from "./position.js";

/** @import { Cell } from "../../types.js" */
/** @import { Position } from "./position.js" */

export const [NONE, PRINTED, OWN] = ["no", "a printed", "your"];
export const HIDDEN = "something hidden";
const BETWEEN_PARTS = ", ";
const PART = /^(no|a printed|your) (\w+) ?(.*)$/;

/** Clockwise from north: each way in words, and in the JSON. */
export const ARROWS = new Map([
  ["up", "N"],
  ["up and right", "NE"],
  ["right", "E"],
  ["down and right", "SE"],
  ["down", "S"],
  ["down and left", "SW"],
  ["left", "W"],
  ["up and left", "NW"],
]);

/** @param {string} word */
export const isDigit = (word) => /^[1-9]$/.test(word);
/** @param {string} symbol */
export const partsOf = (symbol) => symbol.split(BETWEEN_PARTS);

/** `thing` is a digit, or digit, border, join, arrow or king. @param {string} part */
export function parsed(part) {
  const [, author = NONE, thing = "", where = ""] = PART.exec(part) ?? [];
  return { author, thing, where };
}

/** @param {Position} position @param {Cell} cell */
export function digitAt({ puzzle, work }, cell) {
  if (cell in work.digits) return `${OWN} ${work.digits[cell]}`;
  return cell in puzzle.givens ? `${PRINTED} ${puzzle.givens[cell]}` : `${NONE} digit`;
}

/** @param {Position} position @param {Cell} cell @param {string} side */
export function sideAt({ puzzle, work }, cell, side) {
  const other = neighboursOf(puzzle, cell).get(side) ?? "";
  if (hasPair(puzzle.borders, cell, other)) return `${PRINTED} border ${side}`;
  if (hasPair(work.borders, cell, other)) return `${OWN} border ${side}`;
  return hasPair(work.joins, cell, other) ? `${OWN} join ${side}` : `${NONE} border ${side}`;
}

/** Every part, there or not. @param {Position} position @param {Cell} cell */
export function symbolAt(position, cell) {
  const { puzzle } = position;
  /** @param {boolean | undefined} isThere */
  const printed = (isThere) => (isThere ? PRINTED : NONE);
  return [
    digitAt(position, cell),
    ...[...ARROWS].map(
      ([way, name]) => `${printed(puzzle.arrows[cell]?.includes(name))} arrow ${way}`,
    ),
    `${printed(puzzle.kings.includes(cell))} king`,
    ...[...neighboursOf(puzzle, cell).keys()].map((side) => sideAt(position, cell, side)),
  ].join(BETWEEN_PARTS);
}

/** The parts that are there. @param {Position} position @param {Cell} cell */
export const contentsOf = (position, cell) =>
  partsOf(symbolAt(position, cell)).filter((part) => parsed(part).author !== NONE);

/** @param {Position} position @param {Cell} cell @param {string} symbol @returns {Position} */
export const withSymbol = (position, cell, symbol) =>
  partsOf(symbol).reduce((changed, part) => withPart(changed, cell, part), position);

/** @param {Position} position @param {Cell} cell @param {string} part @returns {Position} */
function withPart(position, cell, part) {
  const [puzzle, work] = [{ ...position.puzzle }, { ...position.work }];
  const { author, thing, where } = parsed(part);
  const other = neighboursOf(puzzle, cell).get(where);
  if (isDigit(thing) || thing === "digit") {
    puzzle.givens = withEntry(puzzle.givens, cell, author === PRINTED ? Number(thing) : null);
    work.digits = withEntry(work.digits, cell, author === OWN ? Number(thing) : null);
  } else if (thing === "arrow") {
    const names = [...ARROWS.values()].filter((name) =>
      name === ARROWS.get(where) ? author === PRINTED : puzzle.arrows[cell]?.includes(name),
    );
    puzzle.arrows = withEntry(puzzle.arrows, cell, names.length ? names : null);
  } else if (thing === "king") {
    const others = puzzle.kings.filter((king) => king !== cell);
    puzzle.kings = author === PRINTED ? [...others, cell] : others;
  } else if (other) {
    const pair = [cell, other].sort();
    puzzle.borders = withPair(puzzle.borders, pair, author === PRINTED);
    work.borders = withPair(work.borders, pair, author === OWN && thing === "border");
    work.joins = withPair(work.joins, pair, thing === "join");
  }
  return { puzzle, work };
}

/** @template T @param {Record<Cell, T>} byCell @param {Cell} cell @param {T | null} value */
function withEntry(byCell, cell, value) {
  const { [cell]: _, ...others } = byCell;
  return value === null ? others : { ...others, [cell]: value };
}

/** @param {Cell[][]} pairs @param {Cell[]} pair @param {boolean} isThere */
function withPair(pairs, pair, isThere) {
  const others = pairs.filter((each) => !hasPair([each], pair[0], pair[1]));
  return isThere ? [...others, pair] : others;
}
