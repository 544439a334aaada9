// What a tap, a key or a button does: to the player's work under Play, to the print under Correct.

import { upTo } from "../../cells.js";
import { faceOf, lightFace } from "./drawing.js";
import { neighboursOf, SIDES } from "./position.js";
import {
  ARROWS,
  contentsOf,
  digitAt,
  isDigit,
  NONE,
  OWN,
  PRINTED,
  parsed,
  sideAt,
  withSymbol,
} from "./symbols.js";

/** @import { Cell, Mode } from "../../types.js" */
/** @import { Key, Kind } from "../index.js" */
/** @import { Position } from "./position.js" */

/** The share of a cell, from each side, in which a tap means that side. It is narrow, since a
 * near miss only selects the cell. */
const SIDE_REACH = 0.15;
const CLUES = [...[...ARROWS.keys()].map((way) => `arrow ${way}`), "king"];
// The keys round S, clockwise from the top, by their place on the keyboard and so in any layout.
const CLUE_KEYS = [..."WEDCXZAQS"].map((letter) => `Key${letter}`);
const SIDE_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const SIDE_NAMES = [...SIDES.keys()];

/**
 * Writes the digit, or rubs it out if it is there. A mended digit keeps its author.
 * @param {Position} position @param {Cell} cell @param {string} digit @param {Mode} mode
 */
function afterDigit(position, cell, digit, mode) {
  const { author, thing } = parsed(digitAt(position, cell));
  const isOwn = mode === "play" || author === OWN;
  if (Number(digit) > position.puzzle.size || (isOwn && author === PRINTED)) return null;
  const part = thing === digit ? `${NONE} digit` : `${isOwn ? OWN : PRINTED} ${digit}`;
  return withSymbol(position, cell, part);
}

/**
 * Under Play a side goes from nothing to a border, to a join, and back.
 * @param {Position} position @param {Cell} cell @param {string} side @param {Mode} mode
 */
function afterSide(position, cell, side, mode) {
  const { author, thing } = parsed(sideAt(position, cell, side));
  const isPlay = mode === "play";
  if (!neighboursOf(position.puzzle, cell).has(side) || (isPlay && author === PRINTED)) return null;
  let next = `${NONE} border`;
  if (author === NONE) next = `${isPlay ? OWN : PRINTED} border`;
  else if (isPlay && thing === "border") next = `${OWN} join`;
  return withSymbol(position, cell, `${next} ${side}`);
}

/** @param {Position} position @param {Cell} cell @param {string} clue */
function afterClue(position, cell, clue) {
  const isThere = contentsOf(position, cell).includes(`${PRINTED} ${clue}`);
  return withSymbol(position, cell, `${isThere ? NONE : PRINTED} ${clue}`);
}

/** @type {Kind<Position>["tapped"]} */
export function tapped(position, cell, [across, down]) {
  const gaps = [down, 1 - across, 1 - down, across];
  const least = Math.min(...gaps);
  const side = SIDE_NAMES[gaps.indexOf(least)];
  return least < SIDE_REACH ? afterSide(position, cell, side, "play") : null;
}

/** @type {Kind<Position>["typed"]} */
export function typed({ key, code, shiftKey }, position, cell, mode) {
  const side = shiftKey && SIDE_NAMES[SIDE_KEYS.indexOf(key)];
  const isErasing = key === "Delete" || key === "Backspace";
  if (side) return afterSide(position, cell, side, mode);
  if (isDigit(key)) return afterDigit(position, cell, key, mode);
  if (mode === "play") {
    const digit = position.work.digits[cell];
    return isErasing && digit ? afterDigit(position, cell, `${digit}`, mode) : null;
  }
  if (isErasing) {
    /** @type {(cleared: Position, thing: string) => Position} */
    const without = (cleared, thing) => withSymbol(cleared, cell, `${NONE} ${thing}`);
    return ["digit", ...CLUES].reduce(without, position);
  }
  const clue = CLUES[CLUE_KEYS.indexOf(code)];
  return clue ? afterClue(position, cell, clue) : null;
}

/** @type {Kind<Position>["keypad"]} */
export function keypad(position, cell, mode) {
  const digits = upTo(position.puzzle.size).map((index) => index + 1);
  const contents = cell ? contentsOf(position, cell) : [];
  /**
   * @param {string} label @param {string} thing A digit, a side or a clue.
   * @param {typeof afterDigit} after @returns {Key<Position>}
   */
  function key(label, thing, after) {
    const there = contents.find((part) => {
      const { thing: what, where } = parsed(part);
      return [where, `${what} ${where}`.trim()].includes(thing);
    });
    return {
      label,
      face: faceOf(there ?? `${mode === "play" ? OWN : PRINTED} ${label}`),
      to: cell ? after(position, cell, thing, mode) : null,
      pressed: Boolean(there),
    };
  }
  const digitKeys = digits.map((digit) => key(`${digit}`, `${digit}`, afterDigit));
  const sideKeys = SIDE_NAMES.map((side) => key(`border ${side}`, side, afterSide));
  if (mode === "play") return [digitKeys, sideKeys];
  const clueKeys = CLUES.map((clue) => key(clue, clue, afterClue));
  return [digitKeys, clueKeys, sideKeys, digits.map((digit) => lightKey(position, digit))];
}

/** No drawing shows which digits are lights. @param {Position} position @param {number} digit */
function lightKey(position, digit) {
  const { puzzle } = position;
  const pressed = puzzle.lights.includes(digit);
  const others = puzzle.lights.filter((light) => light !== digit);
  const lights = pressed ? others : [...others, digit].sort();
  const to = lights.length ? { ...position, puzzle: { ...puzzle, lights } } : null;
  return { label: `light ${digit}`, face: lightFace(digit), to, pressed, isSetting: true };
}
