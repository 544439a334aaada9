// The grid as read. A tap or Enter opens the editor; the arrows move; typing a symbol sets it.

import { cellName, namedCell, spokenCell } from "./cells.js";
import { element } from "./dom.js";
import { Editor } from "./editor.js";

const MOST_CELLS = 10_000;
const SMALLEST_TARGET_PX = 30; // smaller cells are enlarged while one is selected
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class GridView {
  selected = null;
  #cells = new Map();
  #grid = element("div", { class: "grid", role: "grid", "aria-labelledby": "reading-title" });
  #window = element("div", { class: "grid-window" }, this.#grid);
  #tabStop = "r1c1";
  #kind;
  #desk;
  #editor;
  #settings;
  #puzzle;
  #doubts;

  /** The desk offers `correct(cell, symbol)`, `adjust(settings)`, `closeUp(cell)`, `onSelect()`. */
  constructor(root, kind, desk) {
    [this.#kind, this.#desk] = [kind, desk];
    this.#editor = new Editor(kind, {
      onPick: (symbol) => desk.correct(this.selected, symbol),
      onClose: () => this.#close(),
    });
    this.#settings = kind.Settings && new kind.Settings(desk.adjust);
    const frame = element("div", { class: "grid-view" }, this.#window);
    const whole = element("div", {}, frame, this.#editor.root);
    root.replaceChildren(whole, this.#settings?.root ?? "");
    this.#grid.addEventListener("click", ({ target }) => {
      if (target.dataset.cell) this.select(target.dataset.cell);
    });
    whole.addEventListener("keydown", (event) => this.#onKey(event));
  }

  show(puzzle, flags, doubts) {
    [this.#puzzle, this.#doubts] = [puzzle, doubts];
    const [rows, cols] = this.#kind.shapeOf(puzzle);
    if (rows * cols > MOST_CELLS) {
      return this.#window.replaceChildren("This grid is too large to correct here.");
    }
    if (!this.#cells.size) this.#build(rows, cols);
    this.#settings?.show(puzzle);
    const lit = this.#kind.litCells(puzzle);
    for (const [cell, node] of this.#cells) {
      const [symbol, flag] = [this.#symbolAt(cell), flags.get(cell)];
      const words = [this.#kind.nameOf(symbol), lit.has(cell) && "lit", flag].filter(Boolean);
      const label = `${spokenCell(cell)}: ${words.join(", ")}`;
      if (label === node.getAttribute("aria-label")) continue;
      this.#kind.paint(node, symbol).classList.toggle("lit", lit.has(cell));
      node.setAttribute("aria-label", label);
      if (flag) node.dataset.flag = flag;
      else delete node.dataset.flag;
    }
    if (this.selected) this.#showEditor();
  }

  /** `inPlace` leaves the page where it is, for a tap on the picture. */
  select(cell, { inPlace = false } = {}) {
    const node = this.#cells.get(cell);
    const opens = !this.selected;
    const zooms = node.offsetWidth < SMALLEST_TARGET_PX;
    if (zooms) this.#window.classList.add("zoomed");
    this.#mark(cell);
    this.#editor.focus();
    if (zooms || inPlace) this.#centre(node);
    if (inPlace) return;
    for (const shown of opens ? [this.#window, node] : [node]) {
      shown.scrollIntoView({ block: "nearest" });
    }
  }

  focus(cell, options) {
    this.#moveTabStop(cell).focus(options);
  }

  #build(rows, cols) {
    this.#grid.style.setProperty("--cols", cols);
    for (let row = 0; row < rows; row++) {
      const nodes = Array.from({ length: cols }, (_, col) => {
        const cell = cellName(row, col);
        const node = element("div", { role: "gridcell", tabindex: -1, "data-cell": cell });
        this.#cells.set(cell, node);
        return node;
      });
      this.#grid.append(element("div", { role: "row" }, ...nodes));
    }
    this.#moveTabStop(this.#tabStop);
  }

  #symbolAt(cell) {
    return this.#kind.symbolAt(this.#puzzle, cell);
  }

  #moveTabStop(cell) {
    this.#cells.get(this.#tabStop).tabIndex = -1;
    this.#tabStop = cell;
    return Object.assign(this.#cells.get(cell), { tabIndex: 0 });
  }

  #mark(cell) {
    this.#cells.get(this.selected)?.removeAttribute("aria-selected");
    this.selected = cell;
    if (cell) {
      this.#moveTabStop(cell).setAttribute("aria-selected", true);
      this.#showEditor();
    }
    this.#desk.onSelect();
  }

  #showEditor() {
    const cell = this.selected;
    this.#editor.show(this.#puzzle, cell, this.#doubts.get(cell), this.#desk.closeUp(cell));
  }

  #centre(node) {
    const [inner, outer] = [node, this.#window].map((each) => each.getBoundingClientRect());
    this.#window.scrollBy(
      inner.x - outer.x - (outer.width - inner.width) / 2,
      inner.y - outer.y - (outer.height - inner.height) / 2,
    );
  }

  #close() {
    this.#mark(null);
    this.#editor.hide();
    this.#window.classList.remove("zoomed");
    this.focus(this.#tabStop, { preventScroll: true });
  }

  #onKey(event) {
    if (event.metaKey || event.ctrlKey !== event.altKey) return; // both together are AltGr
    const { key, target } = event;
    const cell = target.dataset.cell ?? this.selected;
    if (!cell) return;
    const symbol = this.#kind.typed(event, this.#puzzle, cell);
    if (symbol) this.#desk.correct(cell, symbol);
    else if (key in MOVES) this.#step(cell, MOVES[key]);
    else if (key === "Escape") this.#close();
    else if ((key === "Enter" || key === " ") && target.dataset.cell) this.select(cell);
    else return;
    event.preventDefault();
  }

  #step(cell, [down, across]) {
    const [row, col] = namedCell(cell);
    const next = cellName(row + down, col + across);
    if (!this.#cells.has(next)) return;
    if (this.selected) this.#mark(next);
    this.focus(next);
  }
}
