// Setting a cell: each button or key turns one digit, arrow, king or border on or off.

import { button, element, shape } from "../../dom.js";
import { angleOf } from "./glyphs.js";
import { ARROWS, BORDERS, isDigit, KING, nameOf, neighboursOf } from "./symbols.js";
import { symbolAt, symbolOf, toggled, wordsOf } from "./symbols.js";

const COMPASS = ["NW", "N", "NE", "W", KING, "E", "SW", "S", "SE"];
// The same three by three, by place on the keyboard and so in any layout.
const COMPASS_KEYS = [..."QWEASDZXC"].map((letter) => `Key${letter}`);
const BORDER_KEYS = {
  ArrowUp: "upper-border",
  ArrowRight: "right-border",
  ArrowDown: "lower-border",
  ArrowLeft: "left-border",
};
const ICONS = {
  arrow: "M12 20V4m-6 6 6-6 6 6",
  king: "M5 18 3 7l5.5 4.5L12 5l3.5 6.5L21 7l-2 11z",
  cell: "M4 4h16v16H4z",
  border: "M4 4h16",
};

/** The cell's symbol after a key, or null. */
export function typed({ key, code, shiftKey }, puzzle, cell) {
  const symbol = symbolAt(puzzle, cell);
  if (key === "Delete" || key === "Backspace") {
    return symbolOf(wordsOf(symbol).filter((word) => BORDERS.has(word)));
  }
  const border = shiftKey && BORDER_KEYS[key];
  const word = isDigit(key) ? key : border || COMPASS[COMPASS_KEYS.indexOf(code)];
  return word && fits(word, puzzle, cell) ? toggled(symbol, word) : null;
}

function fits(word, puzzle, cell) {
  if (isDigit(word)) return Number(word) <= puzzle.size;
  return !BORDERS.has(word) || neighboursOf(puzzle, cell).has(word);
}

export class Keypad {
  #buttons = new Map();
  #asRead;
  #symbol;

  constructor(onPick) {
    const key = (word) => {
      const onClick = () => onPick(toggled(this.#symbol, word));
      const name = nameOf(word);
      const made = button({ "aria-label": name, title: name }, onClick, faceOf(word));
      this.#buttons.set(word, made);
      return made;
    };
    const keep = () => {
      this.root.querySelector("button").focus(); // this button is about to go
      onPick(this.#symbol);
    };
    this.#asRead = button({ class: "primary" }, keep, "It is right");
    this.root = element(
      "div",
      { class: "chaos-keypad" },
      element("div", {}, ...[..."123456789"].map(key)),
      element("div", {}, ...COMPASS.map(key)),
      element("div", {}, ...[...BORDERS.keys()].map(key), this.#asRead),
    );
  }

  show(puzzle, cell, isDoubtful) {
    this.#symbol = symbolAt(puzzle, cell);
    this.#asRead.hidden = !isDoubtful;
    for (const [word, made] of this.#buttons) {
      made.setAttribute("aria-pressed", wordsOf(this.#symbol).includes(word));
      made.disabled = !fits(word, puzzle, cell);
    }
  }
}

function faceOf(word) {
  if (isDigit(word)) return word;
  const icon = (...paths) => shape("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, ...paths);
  const turned = (names) => `rotate(${angleOf(word, names)} 12 12)`;
  if (word === KING) return icon(shape("path", { d: ICONS.king }));
  if (ARROWS.has(word)) return icon(shape("path", { d: ICONS.arrow, transform: turned(ARROWS) }));
  return icon(
    shape("path", { d: ICONS.cell, class: "faint" }),
    shape("path", { d: ICONS.border, class: "bold", transform: turned(BORDERS) }),
  );
}
