// An Akari's cells as SVG, on a picture or on nothing.

import { edged, INK, LIGHT, letter, line, PEN, tile, wash } from "../../board/paint.js";
import { html } from "../../html.js";
import { BULB, EMPTY, isFloor, litCells, MARK, nameOf, symbolAt, WALL } from "./symbols.js";

/** @import { Rows } from "./symbols.js" */

const LIGHT_OPACITY = 0.42;
const GLASS = "M12.2 21.5c0-3.2-4.7-4.3-4.7-9.2a8.5 8.5 0 0 1 17 0c0 4.9-4.7 6-4.7 9.2z";

const bulb = () => [
  html`<path d=${GLASS} fill="#ffd84d" stroke="#5c3a00" stroke-width="1.5" stroke-linejoin="round" />`,
  line("M11.5 11.5a4.8 4.8 0 0 1 3.5-4", "#fff", 1.5),
  line("M13 24.5h6M14.3 27.5h3.4", "#4a463d", 2.1),
];

/** @param {string} symbol */
function glyphOf(symbol) {
  if (symbol === BULB) return bulb();
  if (symbol === MARK) return edged("m12 12 8 8m0-8-8 8", PEN, 2);
  return symbol === EMPTY || symbol === WALL ? null : letter(symbol, "#fff");
}

/** @param {string} symbol */
const groundOf = (symbol) => (isFloor(symbol) ? tile() : tile(INK));

/** @param {string} symbol */
export const faceOf = (symbol) => [groundOf(symbol), glyphOf(symbol)];

/** @type {import("../index.js").Kind<Rows>["painter"]} */
export function painter(rows, { pictured, corrected }) {
  const lit = litCells(rows);
  const wasLit = litCells(pictured ?? []); // a screenshot may show that light itself
  return (cell) => {
    const [symbol, seen] = [symbolAt(rows, cell), pictured && symbolAt(pictured, cell)];
    const isAdded = seen === EMPTY && isFloor(symbol);
    const isPutOut = wasLit.has(cell) && !lit.has(cell);
    const isRepainted = corrected.has(cell) || isPutOut || !(symbol === seen || isAdded);
    const isInPicture = !isRepainted && symbol === seen;
    return {
      art: [
        isRepainted && groundOf(symbol),
        lit.has(cell) && wash(LIGHT, LIGHT_OPACITY),
        !isInPicture && glyphOf(symbol),
      ],
      words: lit.has(cell) && symbol !== BULB ? `${nameOf(symbol)}, lit` : nameOf(symbol),
    };
  };
}
