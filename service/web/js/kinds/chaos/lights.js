// Choosing which digits are lights, which no drawing shows.

import { button, element } from "../../dom.js";
import { showNote } from "../../status.js";

export class Lights {
  #digits = element("div");
  #onChange;
  #lights;

  constructor(onChange) {
    this.#onChange = onChange;
    const legend = element("legend", {}, "Digits that are lights");
    this.root = element("fieldset", { class: "chaos-lights" }, legend, this.#digits);
  }

  show({ size, lights }) {
    this.#lights = lights;
    for (let digit = this.#digits.children.length + 1; digit <= size; digit++) {
      const name = { "aria-label": `light ${digit}` };
      this.#digits.append(button(name, () => this.#toggle(digit), `${digit}`));
    }
    for (const [index, made] of [...this.#digits.children].entries()) {
      made.setAttribute("aria-pressed", lights.includes(index + 1));
    }
  }

  #toggle(digit) {
    const others = this.#lights.filter((light) => light !== digit);
    const lights = this.#lights.includes(digit) ? others : [...others, digit].sort();
    if (lights.length) this.#onChange({ lights });
    else showNote("At least one digit must be a light.");
  }
}
