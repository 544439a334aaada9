// The open board, filling its place, under the finger and the keyboard.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { cellAt, placeOf, SIDE } from "../cells.js";
import { html } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { boxAround, cellCorners, cellMatrix, meshOf } from "../picture/mesh.js";
import { cutoutOf, sheetOf, useLoaded } from "../picture/sheet.js";
import { openEntry, state, update } from "../store.js";
import { correct, editingOf, move } from "../work/actions.js";
import { shapeOf } from "../work/board.js";
import { edged, INK } from "./paint.js";
import { RULER_PX, Rulers } from "./rulers.js";
import { Scene, transformOf } from "./scene.js";
import { Zoom } from "./zoom.js";

/** @import { Board, Cell, Point } from "../types.js" */
/** @import { Report } from "../work/report.js" */
/** @import { Aim, Lens } from "./zoom.js" */

export const EASY_CELL_PX = 30;
const SMALLEST_TARGET_PX = 20; // a finger on a smaller cell zooms in, and changes nothing
export const LARGEST_CELL_PX = 96;
/** @type {Record<string, number[]>} */
const WAYS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** A text has no picture, and so only its grid. */
export const viewOnShow = () => (openEntry().type === "text" ? "grid" : state.view);

/** @param {{board: Board, report: Report}} props */
export function Stage({ board, report }) {
  const [entry, view, { read }] = [openEntry(), viewOnShow(), board];
  const cutout = useLoaded(read, read.mesh ? () => cutoutOf(entry, read) : null);
  const photo = useLoaded(view, view === "photo" ? () => sheetOf(entry, read.page ?? 1) : null);
  const [rows, cols] = shapeOf(board);
  const picture = photo || (view !== "grid" && cutout);
  const mesh = photo ? meshOf(read) : null;
  const { width, height } = photo || { width: cols * SIDE, height: rows * SIDE };
  const kind = kindOf(read);
  const [near, far] = [kind.cursorInset ?? 0, SIDE - (kind.cursorInset ?? 0)];
  const { selected, mode } = state;
  const isByFinger = useRef(false);
  const selectedHere = useRef(/** @type {Cell | null} */ (null));
  const [aim, setAim] = useState(/** @type {Aim | null} */ (null));

  /** @param {Cell} cell */
  const matrixOf = (cell) => new DOMMatrix(cellMatrix(mesh, placeOf(cell)[0], placeOf(cell)[1]));
  /** @param {Cell} cell */
  const sideOf = (cell) => SIDE * Math.hypot(matrixOf(cell).a, matrixOf(cell).b);

  /** @param {Cell[]} cells */
  function aimAt(cells, cellPx = EASY_CELL_PX) {
    if (!cells.length) return;
    const corners = cells.flatMap((cell) => cellCorners(mesh, placeOf(cell)[0], placeOf(cell)[1]));
    setAim({ box: boxAround(corners), scale: cellPx / sideOf(cells[0]) });
  }

  useLayoutEffect(() => aimAt(report.focus ?? []), [report.focus?.join()]);
  useLayoutEffect(() => {
    if (selected && selected !== selectedHere.current) aimAt([selected]);
    selectedHere.current = null;
  }, [selected]);
  useLayoutEffect(() => setAim(null), [view]);
  useLayoutEffect(() => {
    if (report.isSolution) setAim({ box: { x: 0, y: 0, width, height }, scale: 0 });
  }, [report.isSolution]);

  /** It is not zoomed to, or a second tap would land on another cell. @param {Cell} cell */
  function select(cell) {
    selectedHere.current = cell;
    update({ selected: cell });
  }

  /** @param {MouseEvent} event @param {Point} point @param {number} scale */
  function onTap({ target }, [x, y], scale) {
    const cell = cellOf(target);
    if (!cell) return update({ selected: null });
    if (isByFinger.current && sideOf(cell) * scale < SMALLEST_TARGET_PX) return aimAt([cell]);
    const within = matrixOf(cell).inverse().transformPoint({ x, y });
    focusCell(cell);
    act(cell, [within.x / SIDE, within.y / SIDE]);
  }

  /** @param {Cell} cell @param {Point} at */
  function act(cell, at) {
    const position = canMove(cell) && kind.tapped(board.position, cell, at);
    select(cell);
    if (position) move(position);
  }

  /** Not on a drawing that differs from the position, nor where the print is in doubt.
   * @param {Cell} cell */
  const canMove = (cell) =>
    mode === "play" &&
    (report.position ?? board.position) === board.position &&
    !report.doubts.has(cell);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { key, target, metaKey, ctrlKey, altKey } = event;
    const cell = cellOf(target);
    if (!cell || metaKey || ctrlKey !== altKey) return; // both together are AltGr
    const position = kind.typed(event, board.position, cell, editingOf(board));
    if (position) {
      select(cell);
      if (mode === "correct") correct(position, cell);
      else if (canMove(cell)) move(position);
    } else if (key in WAYS) {
      const next = cellAt(placeOf(cell)[0] + WAYS[key][0], placeOf(cell)[1] + WAYS[key][1]);
      if (focusCell(next)) {
        select(next);
        aimAt([next], 0);
      }
    } else if (key === "Enter" || key === " ") act(cell, [0.5, 0.5]);
    else if (key === "Escape") update({ selected: null });
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  function onPointerDownCapture({ pointerType }) {
    isByFinger.current = pointerType !== "mouse";
  }

  /** @param {Lens} lens */
  const rulers = (lens) =>
    html`<${Rulers} lens=${lens} shape=${[rows, cols]} selected=${selected} />`;
  const fitting = photo
    ? {}
    : { gutter: RULER_PX, mostScale: LARGEST_CELL_PX / SIDE, overlay: rulers };
  return html`<div class="stage" data-shows=${photo ? "photo" : picture ? "board" : "grid"}
    ...${{ onKeyDown, onPointerDownCapture }}>
    <${Zoom} key=${Boolean(photo)} ...${{ width, height, aim, onTap, ...fitting }}>
      ${picture && html`<image href=${picture.url} width=${width} height=${height} preserveAspectRatio="none" />`}
      <${Scene} ...${{ board, report, mesh }} onPicture=${Boolean(picture)} tabStop=${selected ?? "r1c1"} />
      ${
        selected &&
        html`<g key=${selected} class="cursor" data-at=${selected} transform=${transformOf(mesh, selected)}>
          ${edged(`M${near} ${near}H${far}V${far}H${near}z`, INK, 1.8)}
        </g>`
      }
    <//>
  </div>`;
}

/** False if the board has no such cell. @param {Cell} cell */
export function focusCell(cell) {
  const node = /** @type {SVGElement | null} */ (document.querySelector(`[data-cell=${cell}]`));
  node?.focus({ preventScroll: true });
  return Boolean(node);
}

/** @param {EventTarget | null} target */
const cellOf = (target) =>
  /** @type {Element} */ (target).closest("[data-cell]")?.getAttribute("data-cell");
