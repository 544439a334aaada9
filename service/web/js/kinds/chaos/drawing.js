// A Chaos Construction's cells as SVG, on a picture or on nothing.

import { INK, LIGHT, letter, PAPER, PEN, tile, wash } from "../../board/paint.js";
import { SIDE } from "../../cells.js";
import { html } from "../../html.js";
import { listed } from "../../words.js";
import { SIDES } from "./position.js";
import { ARROWS, contentsOf, inWords, termOf } from "./symbols.js";

/** @import { Part } from "./symbols.js" */

const MIDDLE = SIDE / 2;
const KEY_SWELL = 2;
const DIAGONAL_SHIFT = 3.5; // a corner has more room
/** Each at the cell's top. Of a border or a join, this is the cell's own half.
 * @type {Record<string, string>} */
const SHAPES = {
  arrow: "M16 1l4.2 5.4h-3v3h-2.4v-3h-3z",
  border: "M0 0h32v1.7H0z",
  join: "M6 0h2v4.5H6zM24 0h2v4.5h-2z",
};

/** @param {Part} part @param {number} [swell] How much bolder a shape is than on the board. */
function drawPart({ author, thing, which }, swell = 0) {
  const colour = author === "own" ? PEN : INK;
  if (author === "no") return null;
  if (thing === "digit") {
    return html`<g stroke=${PAPER} paint-order="stroke">${letter(which, colour, 17)}</g>`;
  }
  if (thing === "king") {
    return html`<circle cx=${MIDDLE} cy=${MIDDLE} r="13" fill="none" stroke=${colour} />`;
  }
  const ways = [...(thing === "arrow" ? ARROWS : SIDES).keys()];
  const angle = (360 * ways.indexOf(which)) / ways.length;
  const shift = angle % 90 ? -DIAGONAL_SHIFT : 0;
  return html`<path d=${SHAPES[thing]} fill=${colour} stroke=${colour} stroke-width=${swell}
    transform="rotate(${angle} ${MIDDLE} ${MIDDLE}) translate(0 ${shift})" />`;
}

/** @param {Part[]} parts */
export const keyFace = (parts) => [tile(), ...parts.map((part) => drawPart(part, KEY_SWELL))];

/** @param {number} digit */
export const lightFace = (digit) => [tile(), wash(LIGHT, 0.6), letter(`${digit}`, INK, 17)];

/** @type {import("../index.js").Kind<import("./position.js").Position>["painter"]} */
export function painter(position, { pictured, corrected }) {
  const { puzzle, work } = position;
  return (cell) => {
    const parts = contentsOf(position, cell);
    const beneath = pictured ? contentsOf(pictured, cell).map(termOf) : [];
    const terms = parts.map(termOf);
    const isRepainted =
      !pictured || corrected.has(cell) || beneath.some((term) => !terms.includes(term));
    const isLight = puzzle.lights.includes(work.digits[cell] ?? puzzle.givens[cell]);
    return {
      art: [
        isRepainted && tile(),
        isLight && wash(LIGHT, 0.4),
        parts
          .filter((part) => isRepainted || !beneath.includes(termOf(part)))
          .map((part) => drawPart(part)),
      ],
      words: parts.length ? listed(parts.map(inWords)) : "empty",
    };
  };
}
