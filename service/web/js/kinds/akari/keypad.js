// Setting an Akari cell: a button, and a key, for each symbol.

import { button, element } from "../../dom.js";
import { BULB, MARK, paint, symbolAt, SYMBOLS } from "./symbols.js";

const OTHER_KEYS = { Backspace: ".", Delete: ".", b: BULB, w: "#", X: MARK };

/** The symbol that a key puts in a cell, or null. */
export const typed = ({ key }) => OTHER_KEYS[key] ?? (SYMBOLS.has(key) ? key : null);

export class Keypad {
  #buttons = new Map();

  constructor(onPick) {
    for (const [symbol, { name }] of SYMBOLS) {
      const swatch = paint(element("span", { "aria-hidden": "true" }), symbol);
      this.#buttons.set(symbol, button({}, () => onPick(symbol), swatch, name));
    }
    this.root = element("div", { class: "akari-symbols" }, ...this.#buttons.values());
  }

  show(rows, cell) {
    const symbol = symbolAt(rows, cell);
    for (const [each, made] of this.#buttons) made.setAttribute("aria-pressed", each === symbol);
  }
}
