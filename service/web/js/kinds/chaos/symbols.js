// A symbol lists parts of a cell as the option `set` does: `own-6+no-border-below`. Putting one in
// a cell changes the parts that it names, and no other.

import { hasPair, neighboursOf } from "./position.js";

/** @import { Author, Cell } from "../../types.js" */
/** @import { Position } from "./position.js" */

/**
 * @typedef {object} Part
 * @property {Author | "no"} author
 * @property {string} thing One of digit, border, join, arrow and king.
 * @property {string} which The digit, the side or the arrow's way.
 */

const AND = "+";
const TERM = /^(?:(no|printed|own)-)?([a-z]*)-?(.*)$/;
const OWNERS = { no: "no", printed: "a printed", own: "your" };

/** Clockwise from north: each way in a symbol, and in the JSON. */
export const ARROWS = new Map([
  ["up", "N"],
  ["up-right", "NE"],
  ["right", "E"],
  ["down-right", "SE"],
  ["down", "S"],
  ["down-left", "SW"],
  ["left", "W"],
  ["up-left", "NW"],
]);

/** @param {string} symbol @returns {Part[]} */
export const partsOf = (symbol) =>
  symbol.split(AND).map((term) => {
    if (term === ".") return { author: "no", thing: "digit", which: "" };
    const [, whose, thing, which] = TERM.exec(term) ?? [];
    const author = /** @type {Part["author"]} */ (whose ?? (thing === "join" ? "own" : "printed"));
    return { author, thing: thing || "digit", which };
  });

/** @param {Part} part */
export function termOf({ author, thing, which }) {
  if (thing === "digit") return author === "no" ? "." : `${author}-${which}`;
  return [(author === "no" || thing === "border") && author, thing, which]
    .filter(Boolean)
    .join("-");
}

/** "6", "border on the left". @param {Omit<Part, "author">} part */
export function thingInWords({ thing, which }) {
  if (thing === "digit") return which || thing;
  const isBeside = thing !== "arrow" && (which === "left" || which === "right");
  return `${thing} ${isBeside ? "on the " : ""}${which.replace("-", " and ")}`.trim();
}

/** @param {Part} part */
export const inWords = (part) => `${OWNERS[part.author]} ${thingInWords(part)}`;

/** @param {Position} position @param {Cell} cell @returns {Part} */
export function digitAt({ puzzle, work }, cell) {
  const author = cell in work.digits ? "own" : cell in puzzle.givens ? "printed" : "no";
  return { author, thing: "digit", which: `${work.digits[cell] ?? puzzle.givens[cell] ?? ""}` };
}

/** @param {Position} position @param {Cell} cell @param {string} which @returns {Part} */
export function sideAt({ puzzle, work }, cell, which) {
  const other = neighboursOf(puzzle, cell).get(which) ?? "";
  if (hasPair(work.joins, cell, other)) return { author: "own", thing: "join", which };
  if (hasPair(puzzle.borders, cell, other)) return { author: "printed", thing: "border", which };
  return { author: hasPair(work.borders, cell, other) ? "own" : "no", thing: "border", which };
}

/** Every part, there or not. @param {Position} position @param {Cell} cell @returns {Part[]} */
function partsAt(position, cell) {
  const { puzzle } = position;
  /** @type {(isThere: boolean | undefined, thing: string, which: string) => Part} */
  const clue = (isThere, thing, which) => ({ author: isThere ? "printed" : "no", thing, which });
  return [
    digitAt(position, cell),
    ...[...ARROWS].map(([way, name]) => clue(puzzle.arrows[cell]?.includes(name), "arrow", way)),
    clue(puzzle.kings.includes(cell), "king", ""),
    ...[...neighboursOf(puzzle, cell).keys()].map((side) => sideAt(position, cell, side)),
  ];
}

/** @param {Position} position @param {Cell} cell */
export const symbolAt = (position, cell) => partsAt(position, cell).map(termOf).join(AND);

/** The parts that are there. @param {Position} position @param {Cell} cell */
export const contentsOf = (position, cell) =>
  partsAt(position, cell).filter(({ author }) => author !== "no");

/** @param {Position} position @param {Cell} cell @param {string} symbol @returns {Position} */
export const withSymbol = (position, cell, symbol) =>
  partsOf(symbol).reduce((changed, part) => withPart(changed, cell, part), position);

/** @param {Position} position @param {Cell} cell @param {Part} part @returns {Position} */
export function withPart(position, cell, { author, thing, which }) {
  const [puzzle, work] = [{ ...position.puzzle }, { ...position.work }];
  const [isPrinted, isOwn] = [author === "printed", author === "own"];
  const other = neighboursOf(puzzle, cell).get(which);
  if (thing === "digit") {
    puzzle.givens = withEntry(puzzle.givens, cell, isPrinted ? Number(which) : null);
    work.digits = withEntry(work.digits, cell, isOwn ? Number(which) : null);
  } else if (thing === "arrow") {
    const names = [...ARROWS.values()].filter((name) =>
      name === ARROWS.get(which) ? isPrinted : puzzle.arrows[cell]?.includes(name),
    );
    puzzle.arrows = withEntry(puzzle.arrows, cell, names.length ? names : null);
  } else if (thing === "king") {
    const others = puzzle.kings.filter((king) => king !== cell);
    puzzle.kings = isPrinted ? [...others, cell] : others;
  } else if (other) {
    const pair = [cell, other].sort();
    puzzle.borders = withPair(puzzle.borders, pair, isPrinted);
    work.borders = withPair(work.borders, pair, isOwn && thing === "border");
    work.joins = withPair(work.joins, pair, isOwn && thing === "join");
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
