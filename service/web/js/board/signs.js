// The signs that go over cells. Each has its own shape, so none depends on colour.

import { html } from "../html.js";
import { edged, PAPER, PEN, wash } from "./paint.js";

const RED = "#b3160e";
const VIOLET = "#6425c4";
const BLUE = "#0b4fc0";
const GREEN = "#0a6b38";
const GREY = "#4f5260";
const NIGHT = "#1e2a55";

const FRAME = "M2.5 2.5h27v27h-27z";
const BRACKETS = "M2.5 10V2.5H10M22 2.5h7.5V10M29.5 22v7.5H22M10 29.5H2.5V22";
const RING = "M2 16a14 14 0 1 0 28 0 14 14 0 1 0-28 0";

/** A cell shows the last of its signs, in this order. */
export const SIGNS = {
  corrected: {
    words: "corrected",
    draw: () => html`<path d="M.6.6h9l-9 9z" fill=${PEN} stroke="#fff" />`,
  },
  unlit: { words: "not lit yet", draw: () => wash(NIGHT, 0.3) },
  named: { words: "mentioned", draw: () => edged(BRACKETS, BLUE, 2.2) },
  supposed: {
    words: "would follow",
    draw: () => [wash(PAPER, 0.4), ...edged(RING, GREY, 1.4, { "stroke-dasharray": "2.5 3" })],
  },
  follows: { words: "goes wrong", draw: () => edged(FRAME, RED, 1) },
  doubt: {
    words: "doubtful",
    draw: () => edged(FRAME, VIOLET, 2.2, { "stroke-dasharray": "3 4.7" }),
  },
  broken: { words: "breaks a rule", draw: () => edged(FRAME, RED, 2.2) },
  hint: { words: "the hint", draw: () => edged(RING, GREEN, 2.2) },
  wrong: { words: "take out", draw: () => edged("m6 6 20 20m0-20L6 26", RED, 3) },
};

/** Over a wrong border or join, on the cell's right side or its lower one. @param {boolean} isBelow */
export const wrongSide = (isBelow) =>
  edged(
    "M32 2v28M27 11l10 10m0-10L27 21",
    RED,
    2.6,
    isBelow ? { transform: "rotate(90 16 16)" } : {},
  );

/** @typedef {keyof typeof SIGNS} SignName */
export const SIGN_NAMES = /** @type {SignName[]} */ (Object.keys(SIGNS));

/** @param {Partial<Record<SignName, string[]>>} cellsBySign */
export function signByCell(cellsBySign) {
  return new Map(
    SIGN_NAMES.flatMap((name) =>
      (cellsBySign[name] ?? []).map((cell) => /** @type {const} */ ([cell, name])),
    ),
  );
}
