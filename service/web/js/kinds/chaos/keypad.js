// What a tap, a key or a button does: a move under Play, and any change at all under Correct.

import { upTo } from "../../cells.js";
import { keyFace, lightFace } from "./drawing.js";
import { neighboursOf, SIDES } from "./position.js";
import { ARROWS, contentsOf, digitAt, sideAt, thingInWords, withPart } from "./symbols.js";

/** @import { Cell } from "../../types.js" */
/** @import { Editing, Key, Kind } from "../index.js" */
/** @import { Position } from "./position.js" */
/** @import { Part } from "./symbols.js" */
/** @typedef {Omit<Part, "author">} Thing */

/** The share of a cell, from each side, in which a tap means that side. It is narrow, since a
 * near miss only selects the cell. */
const SIDE_REACH = 0.15;
const BORDERS = [...SIDES.keys()].map((which) => ({ thing: "border", which }));
const CLUES = [
  ...[...ARROWS.keys()].map((which) => ({ thing: "arrow", which })),
  { thing: "king", which: "" },
];
// The keys round S, clockwise from the top, by their place on the keyboard and so in any layout.
const CLUE_KEYS = [..."WEDCXZAQS"].map((letter) => `Key${letter}`);
const SIDE_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

/**
 * Writes the digit, or rubs it out if it is there. Under Correct, a digit that is changed keeps its
 * author, and one that is pressed again takes the chosen author before it goes.
 * @param {Position} position @param {Cell} cell @param {Thing} digit @param {Editing} how
 */
function afterDigit(position, cell, digit, { mode, author }) {
  const there = digitAt(position, cell);
  const isBarred = mode === "play" && there.author === "printed";
  if (isBarred || Number(digit.which) > position.puzzle.size) return null;
  const isChanged = there.author !== "no" && there.which !== digit.which;
  const next = isChanged ? there.author : there.author === author ? "no" : author;
  return withPart(position, cell, { ...digit, author: next });
}

/**
 * Under Play a side goes from nothing to a border, to a join, and back.
 * @param {Position} position @param {Cell} cell @param {Thing} border @param {Editing} how
 */
function afterSide(position, cell, border, { mode, author }) {
  const there = sideAt(position, cell, border.which);
  const isBarred = mode === "play" && there.author === "printed";
  if (isBarred || !neighboursOf(position.puzzle, cell).has(border.which)) return null;
  if (there.author !== author) return withPart(position, cell, { ...border, author });
  const isJoined = mode === "play" && there.thing === "border";
  return withPart(
    position,
    cell,
    isJoined ? { ...there, thing: "join" } : { ...there, author: "no" },
  );
}

/** @param {Position} position @param {Cell} cell @param {Thing} clue */
const afterClue = (position, cell, clue) =>
  withPart(position, cell, { ...clue, author: partLike(position, cell, clue) ? "no" : "printed" });

/** @param {Position} position @param {Cell} cell @param {Thing} wanted */
const partLike = (position, cell, wanted) =>
  contentsOf(position, cell).find(
    ({ thing, which }) =>
      which === wanted.which && (thing === "join" ? "border" : thing) === wanted.thing,
  );

/** @type {Kind<Position>["tapped"]} */
export function tapped(position, cell, [across, down]) {
  const gaps = [down, 1 - across, 1 - down, across];
  const least = Math.min(...gaps);
  if (least >= SIDE_REACH) return null;
  return afterSide(position, cell, BORDERS[gaps.indexOf(least)], { mode: "play", author: "own" });
}

/** @type {Kind<Position>["typed"]} */
export function typed({ key, code, shiftKey }, position, cell, how) {
  const border = shiftKey && BORDERS[SIDE_KEYS.indexOf(key)];
  const clue = how.mode === "correct" && CLUES[CLUE_KEYS.indexOf(code)];
  if (border) return afterSide(position, cell, border, how);
  if (/^[1-9]$/.test(key)) return afterDigit(position, cell, { thing: "digit", which: key }, how);
  if (clue) return afterClue(position, cell, clue);
  if (key !== "Delete" && key !== "Backspace") return null;
  const digit = digitAt(position, cell);
  if (how.mode === "play" && digit.author !== "own") return null;
  return [digit, ...(how.mode === "play" ? [] : CLUES)].reduce(
    (cleared, thing) => withPart(cleared, cell, { ...thing, author: "no" }),
    position,
  );
}

/** @type {Kind<Position>["keypad"]} */
export function keypad(position, cell, how) {
  const numbers = upTo(position.puzzle.size).map((index) => index + 1);
  /** @param {Thing[]} things @param {typeof afterDigit} after @returns {Key<Position>[]} */
  const row = (things, after, author = how.author) =>
    things.map((thing) => {
      const there = cell ? partLike(position, cell, thing) : undefined;
      return {
        label: thingInWords(thing),
        face: keyFace([there ?? { ...thing, author }]),
        to: cell ? after(position, cell, thing, how) : null,
        pressed: Boolean(there),
      };
    });
  const digits = numbers.map((digit) => ({ thing: "digit", which: `${digit}` }));
  const [digitKeys, sideKeys] = [row(digits, afterDigit), row(BORDERS, afterSide)];
  if (how.mode === "play") return [digitKeys, sideKeys];
  const lightKeys = numbers.map((digit) => lightKey(position, digit));
  return [lightKeys, row(CLUES, afterClue, "printed"), digitKeys, sideKeys];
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
