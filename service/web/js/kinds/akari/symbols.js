// What a cell can hold, and how each symbol is named and drawn.

import { cellName, namedCell } from "../../cells.js";
import { shape } from "../../dom.js";

const GLYPH_UNITS = 32; // browsers lay out text badly in a square of side 1
const WAYS = [[0, -1], [0, 1], [-1, 0], [1, 0]];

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
export const choiceOf = (symbols) => symbols.map(nameOf).join(" or ");
const isWall = (symbol) => SYMBOLS.get(symbol).look === "wall";

export function symbolAt(rows, cell) {
  const [row, col] = namedCell(cell);
  return rows[row][col];
}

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

export function paint(node, symbol) {
  const { look, text } = SYMBOLS.get(symbol);
  node.className = `cell ${look}`;
  node.textContent = text;
  return node;
}

export function litCells(rows) {
  const lit = new Set();
  const shine = (row, col, [down, across]) => {
    for (; rows[row]?.[col] && !isWall(rows[row][col]); row += down, col += across) {
      lit.add(cellName(row, col));
    }
  };
  for (const [row, text] of rows.entries()) {
    for (const [col, symbol] of [...text].entries()) {
      if (symbol === BULB) for (const way of WAYS) shine(row, col, way);
    }
  }
  return lit;
}
