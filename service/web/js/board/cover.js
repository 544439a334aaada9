// A board's thumbnail. Of a large one it shows the top left, which is enough to know it by.

import { cellsOf, SIDE } from "../cells.js";
import { html } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { transformOf } from "./scene.js";

const MOST_SIDE_CELLS = 15;

/** @param {Pick<import("../work/shelf.js").Summary, "cover">} props */
export function Cover({ cover }) {
  if (!cover) return html`<img class="cover" src="static/icon.svg" alt="" />`;
  const kind = kindOf(cover);
  const [rows, cols] = kind.shapeOf(cover.position).map((side) => Math.min(side, MOST_SIDE_CELLS));
  const paint = kind.painter(cover.position, { pictured: null, corrected: new Set() });
  return html`<svg class="cover" viewBox="0 0 ${cols * SIDE} ${rows * SIDE}" aria-hidden="true">
    ${cellsOf([rows, cols]).map((cell) => html`<g transform=${transformOf(null, cell)}>${paint(cell).art}</g>`)}
  </svg>`;
}
