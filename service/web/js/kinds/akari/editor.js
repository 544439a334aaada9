// The panel that sets the selected cell. It stays open, so that several can be corrected in a row.

import { spokenCell } from "../../cells.js";
import { button, element } from "../../dom.js";
import { nameOf, paint, SYMBOLS } from "./symbols.js";

export class Editor {
  #closeUp = element("span", { "aria-hidden": "true" });
  #title = element("strong", { id: "editor-title" });
  #note = element("p", { class: "aside" });
  #buttons = new Map();

  constructor({ onPick, onClose }) {
    for (const [symbol, { name }] of SYMBOLS) {
      const swatch = paint(element("span", { "aria-hidden": "true" }), symbol);
      this.#buttons.set(symbol, button({}, () => onPick(symbol), swatch, name));
    }
    const words = element("div", {}, this.#title, this.#note);
    this.root = element(
      "div",
      { class: "akari-editor", role: "group", "aria-labelledby": "editor-title", hidden: "" },
      element("header", {}, this.#closeUp, words, button({}, onClose, "Done")),
      element("div", { class: "akari-symbols" }, ...this.#buttons.values()),
    );
  }

  show(cell, symbol, doubt, closeUp) {
    this.#title.textContent = spokenCell(cell);
    this.#note.textContent = doubt ? `Is it ${doubt.map(nameOf).join(" or ")}?` : "What is in it?";
    this.#closeUp.replaceChildren(closeUp ?? "");
    this.#closeUp.hidden = !closeUp;
    for (const [each, made] of this.#buttons) made.setAttribute("aria-pressed", each === symbol);
    this.root.hidden = false;
  }

  focus(symbol) {
    this.#buttons.get(symbol).focus({ preventScroll: true });
  }

  hide() {
    this.root.hidden = true;
  }
}
