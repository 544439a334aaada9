// A Chaos Construction's cells as SVG, on a picture or on nothing.

import { INK, LIGHT, letter, PEN, tile, wash } from "../../board/paint.js";
import { placeOf, SIDE } from "../../cells.js";
import { html } from "../../html.js";
import {
  ARROWS,
  BORDERS,
  isDigit,
  KING,
  nameOf,
  neighboursOf,
  symbolAt,
  wordsOf,
} from "./symbols.js";

/** @import { Cell } from "../../types.js" */
/** @import { Position } from "./symbols.js" */

const MIDDLE = SIDE / 2;
const ARROW = "M16 1l4.2 5.4h-3v3h-2.4v-3h-3z"; // pointing up, by the cell's edge
const BORDER = "M0 0h32v1.7H0z"; // this cell's half of its upper border
const DIAGONAL_SHIFT = 3.5; // a corner has more room

/** One word of a symbol. @param {string} word */
function partOf(word, colour = INK) {
  if (isDigit(word)) return letter(word, colour, 17);
  if (word === KING) {
    return html`<circle cx=${MIDDLE} cy=${MIDDLE} r="13" fill="none" stroke=${colour} />`;
  }
  const names = [...(BORDERS.has(word) ? BORDERS : ARROWS).keys()];
  const angle = (360 * names.indexOf(word)) / names.length;
  const shift = angle % 90 ? -DIAGONAL_SHIFT : 0;
  return html`<path d=${BORDERS.has(word) ? BORDER : ARROW} fill=${colour}
    transform="rotate(${angle} ${MIDDLE} ${MIDDLE}) translate(0 ${shift})" />`;
}

/** @param {string} symbol */
export const faceOf = (symbol) => [tile(), ...wordsOf(symbol).map((word) => partOf(word))];

/** @param {string} digit */
export const lightFace = (digit) => [tile(), wash(LIGHT, 0.6), partOf(digit)];

/** The digit and the borders of a filled grid, as words. @param {Position} position @param {Cell} cell */
function filledIn({ puzzle, filled }, cell) {
  if (!filled) return [];
  /** @param {string[]} rows @param {Cell} name */
  const at = (rows, name) => rows[placeOf(name)[0]]?.[placeOf(name)[1]] ?? ".";
  const parted = [...neighboursOf(puzzle, cell)].filter(
    ([, other]) => at(filled.regions, other) !== at(filled.regions, cell),
  );
  return [at(filled.digits, cell), ...parted.map(([side]) => side)].filter(
    (word) => isDigit(word) || BORDERS.has(word),
  );
}

/** @type {import("../index.js").Kind<Position>["painter"]} */
export function painter(position, { pictured, corrected }) {
  return (cell) => {
    const symbol = symbolAt(position, cell);
    const [printed, filled] = [wordsOf(symbol), filledIn(position, cell)];
    const added = filled.filter(
      (word) => !(isDigit(word) ? printed.some(isDigit) : printed.includes(word)),
    );
    const isRepainted = !pictured || corrected.has(cell) || symbolAt(pictured, cell) !== symbol;
    const isLight = position.puzzle.lights.includes(Number(filled.find(isDigit)));
    return {
      art: [
        isRepainted && faceOf(symbol),
        isLight && wash(LIGHT, 0.5),
        added.map((word) => partOf(word, PEN)),
      ],
      words: nameOf([symbol, ...added].join(" ")),
    };
  };
}
