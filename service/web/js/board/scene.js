// A board as SVG: on a straightened picture, where it lies on its page, or clean.

import { cellAt, placeOf, SIDE, spoken, upTo } from "../cells.js";
import { html } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { cellMatrix } from "../picture/mesh.js";
import { shapeOf } from "../work/board.js";
import { INK, wash } from "./paint.js";
import { SIGNS, signByCell, wrongSide } from "./signs.js";

/** @import { Board, Cell, Mesh } from "../types.js" */
/** @import { Report } from "../work/report.js" */

/** The most that a picture can hold. Only a text has more, and the server draws that. */
const MOST_CELLS = 10_000;

/** @param {Board} board */
export const isDrawable = (board) => shapeOf(board)[0] * shapeOf(board)[1] <= MOST_CELLS;

/** @param {Board} board @param {Report} report */
export const signsOf = (board, { signs, doubts }) =>
  signByCell({ ...signs, corrected: board.corrected, doubt: [...doubts.keys()] });

/** @param {Mesh | null} mesh @param {Cell} cell */
export const transformOf = (mesh, cell) =>
  `matrix(${cellMatrix(mesh, placeOf(cell)[0], placeOf(cell)[1])})`;

/**
 * @param {object} props
 * @param {Board} props.board
 * @param {Report} props.report
 * @param {boolean} [props.onPicture]
 * @param {Mesh | null} [props.mesh] Without one, the board is straight, with cells of `SIDE`.
 * @param {Cell} [props.tabStop] With one, it is a grid for the keyboard and a screen reader.
 */
export function Scene({ board, report, onPicture = false, mesh = null, tabStop }) {
  const kind = kindOf(board.read);
  const [rows, cols] = shapeOf(board);
  const signs = signsOf(board, report);
  const pictured = kind.positionOf(board.read);
  // Pencil strays over the lines, and beyond what was read, so a solution leaves none of it in view.
  const isCovered = report.isSolution && kind.hasWork(pictured);
  const doubtful = report.isSolution ? board.read.doubts.map(({ cell }) => cell) : [];
  const paint = kind.painter(report.position ?? board.position, {
    pictured: onPicture && !isCovered ? pictured : null,
    corrected: new Set([...board.corrected, ...(board.obscured ?? []), ...doubtful]),
  });

  /** @param {Cell} cell */
  function drawCell(cell) {
    const [{ art, words }, sign] = [paint(cell), signs.get(cell)];
    const reachable = tabStop && {
      role: "gridcell",
      tabindex: cell === tabStop ? 0 : -1,
      "data-cell": cell,
      "aria-label": `${spoken(cell)}: ${words}${sign ? `, ${SIGNS[sign].words}` : ""}`,
    };
    return html`<g transform=${transformOf(mesh, cell)} ...${reachable}>
      ${tabStop && wash("#fff", 0)}${art}
    </g>`;
  }

  /** @param {Cell[]} pair */
  function drawSide(pair) {
    const [[row, col], [otherRow, otherCol]] = pair.map(placeOf);
    const first = cellAt(Math.min(row, otherRow), Math.min(col, otherCol));
    return html`<g data-sign="side" data-at=${pair.join()} transform=${transformOf(mesh, first)}>${wrongSide(row !== otherRow)}</g>`;
  }

  /** @param {number} row */
  const drawRow = (row) =>
    html`<g role=${tabStop && "row"}>${upTo(cols).map((col) => drawCell(cellAt(row, col)))}</g>`;

  return html`
    <g role=${tabStop && "grid"} aria-label=${tabStop && "The board"}>${upTo(rows).map(drawRow)}</g>
    <g aria-hidden="true" pointer-events="none">
      ${!mesh && html`<rect width=${cols * SIDE} height=${rows * SIDE} fill="none" stroke=${INK} stroke-width="1.5" />`}
      ${[...signs].map(
        ([cell, sign]) =>
          html`<g data-sign=${sign} data-at=${cell} transform=${transformOf(mesh, cell)}>${SIGNS[sign].draw()}</g>`,
      )}
      ${report.wrongSides?.map(drawSide)}
    </g>`;
}
