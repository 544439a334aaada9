// Correcting a cell: each button or key turns one digit, arrow, king or border on or off.

import { upTo } from "../../cells.js";
import { faceOf, lightFace } from "./drawing.js";
import {
  ARROWS,
  BORDERS,
  isDigit,
  KING,
  nameOf,
  neighboursOf,
  symbolAt,
  symbolOf,
  toggled,
  withSymbol,
  wordsOf,
} from "./symbols.js";

/** @import { Cell } from "../../types.js" */
/** @import { Key, Kind } from "../index.js" */
/** @import { Position } from "./symbols.js" */

const COMPASS = ["NW", "N", "NE", "W", KING, "E", "SW", "S", "SE"];
// The same three by three, by place on the keyboard and so in any layout.
const COMPASS_KEYS = [..."QWEASDZXC"].map((letter) => `Key${letter}`);
/** @type {Record<string, string>} */
const BORDER_KEYS = {
  ArrowUp: "upper-border",
  ArrowRight: "right-border",
  ArrowDown: "lower-border",
  ArrowLeft: "left-border",
};

/** Null if the word cannot stand there. @param {Position} position @param {Cell} cell @param {string} word */
function switched(position, cell, word) {
  const { puzzle } = position;
  if (isDigit(word) && Number(word) > puzzle.size) return null;
  if (BORDERS.has(word) && !neighboursOf(puzzle, cell).has(word)) return null;
  return withSymbol(position, cell, toggled(symbolAt(position, cell), word));
}

/** @type {Kind<Position>["typed"]} */
export function typed({ key, code, shiftKey }, position, cell, mode) {
  if (mode === "play") return null;
  if (key === "Delete" || key === "Backspace") {
    const borders = wordsOf(symbolAt(position, cell)).filter((word) => BORDERS.has(word));
    return withSymbol(position, cell, symbolOf(borders));
  }
  const border = shiftKey && BORDER_KEYS[key];
  const word = isDigit(key) ? key : border || COMPASS[COMPASS_KEYS.indexOf(code)];
  return word ? switched(position, cell, word) : null;
}

/** @type {Kind<Position>["keypad"]} */
export function keypad(position, cell, mode) {
  if (mode === "play") return [];
  const digits = upTo(position.puzzle.size).map((index) => index + 1);
  /** @param {string} word @returns {Key<Position>} */
  const key = (word) => ({
    label: nameOf(word),
    face: faceOf(word),
    to: cell ? switched(position, cell, word) : null,
    pressed: cell !== null && wordsOf(symbolAt(position, cell)).includes(word),
  });
  return [
    digits.map(String).map(key),
    [...ARROWS.keys(), KING].map(key),
    [...BORDERS.keys()].map(key),
    digits.map((digit) => lightKey(position, digit)),
  ];
}

/** No drawing shows which digits are lights. @param {Position} position @param {number} digit */
function lightKey(position, digit) {
  const { puzzle } = position;
  const pressed = puzzle.lights.includes(digit);
  const others = puzzle.lights.filter((light) => light !== digit);
  const lights = pressed ? others : [...others, digit].sort();
  const to = lights.length ? { ...position, puzzle: { ...puzzle, lights } } : null;
  return { label: `light ${digit}`, face: lightFace(`${digit}`), to, pressed, isSetting: true };
}
