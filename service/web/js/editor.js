// The panel that sets the selected cell. It stays open, so that several can be corrected in a row.

import { spokenCell } from "./cells.js";
import { button, element } from "./dom.js";

export class Editor {
  #closeUp = element("span", { "aria-hidden": "true" });
  #title = element("strong", { id: "editor-title" });
  #note = element("p", { class: "aside" });
  #kind;
  #keypad;

  constructor(kind, { onPick, onClose }) {
    [this.#kind, this.#keypad] = [kind, new kind.Keypad(onPick)];
    const words = element("div", {}, this.#title, this.#note);
    this.root = element(
      "div",
      { class: "editor", role: "group", "aria-labelledby": "editor-title", hidden: "" },
      element("header", {}, this.#closeUp, words, button({}, onClose, "Done")),
      this.#keypad.root,
    );
  }

  show(puzzle, cell, doubt, closeUp) {
    this.#title.textContent = spokenCell(cell);
    this.#note.textContent = doubt ? `Is it ${this.#kind.choiceOf(doubt)}?` : "What is in it?";
    this.#closeUp.replaceChildren(closeUp ?? "");
    this.#closeUp.hidden = !closeUp;
    this.#keypad.show(puzzle, cell, Boolean(doubt));
    this.root.hidden = false;
  }

  focus() {
    const keys = this.#keypad.root;
    const key = keys.querySelector("[aria-pressed=true]") ?? keys.querySelector("button");
    key.focus({ preventScroll: true });
  }

  hide() {
    this.root.hidden = true;
  }
}
