// The grid as read. A tap or Enter opens the editor; the arrows move; typing a symbol sets it.

import { cellName, namedCell, spokenCell } from "../../cells.js";
import { element } from "../../dom.js";
import { Editor } from "./editor.js";
import { BULB, isWall, nameOf, paint, SYMBOLS } from "./symbols.js";

const MOST_CELLS = 10_000;
const SMALLEST_TARGET_PX = 30; // smaller cells are enlarged while one is selected
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const OTHER_KEYS = { Backspace: ".", Delete: ".", b: BULB, w: "#", X: "x" };

export class View {
  selected = null;
  #cells = new Map();
  #grid = element("div", { class: "akari-grid", role: "grid", "aria-labelledby": "reading-title" });
  #window = element("div", { class: "akari-window" }, this.#grid);
  #editor = new Editor({
    onPick: (symbol) => this.#desk.correct(this.selected, symbol),
    onClose: () => this.#close(),
  });
  #tabStop = "r1c1";
  #desk;
  #rows;
  #doubts;

  /** The desk offers `correct(cell, symbol)`, `closeUp(cell)` and `onSelect()`. */
  constructor(root, desk) {
    this.#desk = desk;
    const frame = element("div", { class: "akari-view" }, this.#window);
    const whole = element("div", {}, frame, this.#editor.root);
    root.replaceChildren(whole);
    this.#grid.addEventListener("click", ({ target }) => {
      if (target.dataset.cell) this.select(target.dataset.cell);
    });
    whole.addEventListener("keydown", (event) => this.#onKey(event));
  }

  show(rows, flags, doubts) {
    [this.#rows, this.#doubts] = [rows, doubts];
    if (rows.length * rows[0].length > MOST_CELLS) {
      return this.#window.replaceChildren("This grid is too large to correct here.");
    }
    if (!this.#cells.size) this.#build();
    const lit = litCells(rows);
    for (const [cell, node] of this.#cells) {
      const [symbol, flag] = [this.#symbolAt(cell), flags.get(cell)];
      const words = [nameOf(symbol), lit.has(cell) && "lit", flag].filter(Boolean);
      const label = `${spokenCell(cell)}: ${words.join(", ")}`;
      if (label === node.getAttribute("aria-label")) continue;
      paint(node, symbol, lit.has(cell)).setAttribute("aria-label", label);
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
    this.#editor.focus(this.#symbolAt(cell));
    if (zooms || inPlace) this.#centre(node);
    if (inPlace) return;
    for (const shown of opens ? [this.#window, node] : [node]) {
      shown.scrollIntoView({ block: "nearest" });
    }
  }

  focus(cell, options) {
    this.#moveTabStop(cell).focus(options);
  }

  #build() {
    this.#grid.style.setProperty("--cols", this.#rows[0].length);
    for (const [row, text] of this.#rows.entries()) {
      const nodes = [...text].map((_, col) => {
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
    const [row, col] = namedCell(cell);
    return this.#rows[row][col];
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
    this.#editor.show(cell, this.#symbolAt(cell), this.#doubts.get(cell), this.#desk.closeUp(cell));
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
    const symbol = OTHER_KEYS[key] ?? key;
    if (!cell) return;
    if (key in MOVES) this.#step(cell, MOVES[key]);
    else if (SYMBOLS.has(symbol)) this.#desk.correct(cell, symbol);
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

function litCells(rows) {
  const lit = new Set();
  const shine = (row, col, [down, across]) => {
    for (; rows[row]?.[col] && !isWall(rows[row][col]); row += down, col += across) {
      lit.add(cellName(row, col));
    }
  };
  for (const [row, text] of rows.entries()) {
    for (const [col, symbol] of [...text].entries()) {
      if (symbol === BULB) for (const way of Object.values(MOVES)) shine(row, col, way);
    }
  }
  return lit;
}
