// A board's cells on its picture: what is drawn on them, the one under a tap, a close-up of one.

import { Lattice } from "./cells.js";
import { shape } from "./dom.js";
import { pointOf, polygon } from "./stage.js";

const CLOSE_UP_PX = 168;
const CLOSE_UP_CELLS = 1.5;
const BADGE = "translate(0.52 -0.04) scale(0.52)"; // in a corner, clear of the answer

export class Spots {
  constructor(reading, sheet, corners) {
    Object.assign(this, { reading, sheet, lattice: new Lattice(corners, reading.shape) });
  }

  /** Null if the board cannot be found on the sheet. */
  static async of(reading, sheet) {
    const { picture, board, place, kind } = reading;
    const within = ({ width, height }, { corners }) =>
      new Spots(reading, sheet, corners.map(([x, y]) => [x / width, y / height]));
    if (!picture.isPdf) return within(sheet, board);
    // A PDF's corners are in points, and the size of its page is not known here.
    const found = (await sheet.boardsInCopy())[place.board - 1];
    const isSame =
      found?.kind === board.kind && `${kind.shapeOf(kind.puzzleOf(found))}` === `${reading.shape}`;
    return isSame ? within(sheet.canvas, found) : null;
  }

  cellUnder(event) {
    return this.lattice.cellAt(...pointOf(event));
  }

  /** The server takes a grid to be what the picture shows, so hints and corrections go on here. */
  shapes(selected) {
    const { kind, steps, edits, doubts } = this.reading;
    const on = (cell, glyph, within = "") =>
      shape("g", { transform: `${this.#toPicture(cell)} ${within}` }, glyph);
    const corrections = new Map(edits.map(({ cell, symbol }) => [cell, symbol]));
    return [
      ...steps.flatMap(kind.cellsOfStep).map(([cell, symbol]) => on(cell, kind.glyphOf(symbol))),
      ...[...doubts.keys()].map((cell) => polygon("doubt", this.lattice.outline(cell))),
      ...(selected ? [polygon("selected", this.lattice.outline(selected))] : []),
      ...[...corrections].map(([cell, symbol]) => on(cell, kind.tileOf(symbol), BADGE)),
    ];
  }

  /** The cell as photographed, turned upright. */
  closeUp(cell) {
    const source = this.sheet.canvas;
    const side = CLOSE_UP_PX / CLOSE_UP_CELLS;
    const margin = (CLOSE_UP_PX - side) / 2;
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = CLOSE_UP_PX;
    const pen = canvas.getContext("2d");
    const toCloseUp = new DOMMatrix([side, 0, 0, side, margin, margin]);
    pen.setTransform(toCloseUp.multiply(this.#toPicture(cell).inverse()));
    pen.drawImage(source, 0, 0, 1, 1);
    return canvas;
  }

  /** From a square of side 1 to the cell. */
  #toPicture(cell) {
    const [[x, y], right, , down] = this.lattice.outline(cell);
    return new DOMMatrix([right[0] - x, right[1] - y, down[0] - x, down[1] - y, x, y]);
  }
}
