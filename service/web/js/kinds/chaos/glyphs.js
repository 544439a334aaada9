// A cell's symbol as SVG.

import { shape } from "../../dom.js";
import { ARROWS, BORDERS, isDigit, KING, wordsOf } from "./symbols.js";

const UNITS = 32; // browsers lay out text badly in a square of side 1
const ARROW = "M0-15l4.2 5.4h-3v3h-2.4v-3h-3z"; // pointing up, by the cell's edge
const BORDER = "M-16-16h32v2h-32z"; // this cell's half of its upper border
const DIAGONAL_SHIFT = 3.5; // a corner has more room

/** The degrees by which a word is turned, among names that go clockwise from the top. */
export const angleOf = (word, names) => (360 * [...names.keys()].indexOf(word)) / names.size;

function partOf(word) {
  if (isDigit(word)) return shape("text", {}, word);
  if (word === KING) return shape("circle", { r: 13 });
  if (BORDERS.has(word)) {
    return shape("path", { d: BORDER, transform: `rotate(${angleOf(word, BORDERS)})` });
  }
  const angle = angleOf(word, ARROWS);
  const shift = angle % 90 ? -DIAGONAL_SHIFT : 0;
  return shape("path", { d: ARROW, transform: `rotate(${angle}) translate(0 ${shift})` });
}

/** In a square of side 1. */
export function glyphOf(symbol) {
  const transform = `translate(0.5 0.5) scale(${1 / UNITS})`;
  return shape("g", { class: "chaos-glyph", transform }, ...wordsOf(symbol).map(partOf));
}

/** The same, on a floor of its own. */
export function tileOf(symbol) {
  const tile = shape("rect", { width: 1, height: 1, rx: 0.2 });
  return shape("g", { class: "chaos-tile" }, tile, glyphOf(symbol));
}

export function paint(node, symbol) {
  node.className = "cell chaos";
  node.replaceChildren(shape("svg", { viewBox: "0 0 1 1", "aria-hidden": true }, glyphOf(symbol)));
  return node;
}
