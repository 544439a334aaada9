// What a cell can hold, and how each symbol is named and drawn.

import { shape } from "../../dom.js";

const GLYPH_UNITS = 32; // browsers lay out text badly in a square of side 1

export const BULB = "*";
export const MARK = "x";

const clue = (digit) => [digit, { name: `clue ${digit}`, look: "wall", text: digit }];

/** In the order of the editor's buttons. */
export const SYMBOLS = new Map([
  [".", { name: "empty", look: "", text: "" }],
  [BULB, { name: "bulb", look: "bulb", text: "" }],
  [MARK, { name: "mark", look: "mark", text: "×" }],
  ["#", { name: "wall", look: "wall", text: "" }],
  ["?", { name: "any clue", look: "wall", text: "?" }],
  ...[..."01234"].map(clue),
]);

export const nameOf = (symbol) => SYMBOLS.get(symbol)?.name ?? "unreadable";
export const isWall = (symbol) => SYMBOLS.get(symbol).look === "wall";

/** The symbol as SVG, in a square of side 1. */
export function glyphOf(symbol) {
  const { look, text } = SYMBOLS.get(symbol);
  const glyph =
    symbol === BULB
      ? shape("image", { href: "static/bulb.svg", width: GLYPH_UNITS, height: GLYPH_UNITS })
      : shape("text", { x: GLYPH_UNITS / 2, y: GLYPH_UNITS / 2 }, text);
  const transform = `scale(${1 / GLYPH_UNITS})`;
  return shape("g", { class: `akari-glyph ${look}`, transform }, glyph);
}

/** The same, on a floor or a wall of its own. */
export function tileOf(symbol) {
  const look = `akari-tile ${SYMBOLS.get(symbol).look}`;
  const tile = shape("rect", { class: look, width: 1, height: 1, rx: 0.2 });
  return shape("g", {}, tile, glyphOf(symbol));
}

export function paint(node, symbol, isLit = false) {
  const { look, text } = SYMBOLS.get(symbol);
  node.className = `akari-cell ${look}${isLit ? " lit" : ""}`;
  node.textContent = text;
  return node;
}
