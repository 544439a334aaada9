// The colours and plain shapes of a board. They are the same in a dark theme and in a download.

import { SIDE } from "../cells.js";
import { html } from "../html.js";

export const PAPER = "#fffdf8";
export const INK = "#23242d";
export const RULE = "#8d8879";
export const LIGHT = "#ffc928";
/** What the player adds, as against the print. */
export const PEN = "#17439b";

/** @param {string} fill */
export const wash = (fill, opacity = 1) =>
  html`<rect width=${SIDE} height=${SIDE} fill=${fill} fill-opacity=${opacity} />`;

/** A cell of a clean board. */
export const tile = (fill = PAPER) =>
  html`<rect width=${SIDE} height=${SIDE} fill=${fill} stroke=${RULE} stroke-width="0.7" />`;

/** @param {string} text @param {string} fill */
export const letter = (text, fill, size = 20) =>
  html`<text x=${SIDE / 2} y=${SIDE / 2 + 0.36 * size} fill=${fill} font-size=${size}
    font-family="system-ui, sans-serif" font-weight="700" text-anchor="middle">${text}</text>`;

/** @param {string} d @param {string} stroke @param {number} width */
export const line = (d, stroke, width, more = {}) =>
  html`<path d=${d} fill="none" stroke=${stroke} stroke-width=${width} stroke-linecap="round"
    stroke-linejoin="round" ...${more} />`;

/** A line with a white edge, which shows on a wall, on light and on any photo.
 * @param {string} d @param {string} stroke @param {number} width */
export const edged = (d, stroke, width, more = {}) => [
  line(d, "#fff", width + 1.8),
  line(d, stroke, width, more),
];

/** One cell's drawing by itself, for a button or the legend. @param {import("../html.js").Markup} art */
export const swatch = (art) =>
  html`<svg class="swatch" viewBox="0 0 ${SIDE} ${SIDE}" aria-hidden="true">${art}</svg>`;
