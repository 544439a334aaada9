// The picture beside the reading, with nothing drawn over it but the cells to look at.

import { useMemo } from "preact/hooks";
import { edged, INK } from "../board/paint.js";
import { RULER_PX, Rulers } from "../board/rulers.js";
import { transformOf } from "../board/scene.js";
import { SIGNS, signByCell } from "../board/signs.js";
import { EASY_CELL_PX, LARGEST_CELL_PX } from "../board/stage.js";
import { Zoom } from "../board/zoom.js";
import { cellAt, placeOf, SIDE } from "../cells.js";
import { html, Switch } from "../html.js";
import { boxAround, cellCorners, cornersOf, meshOf } from "../picture/mesh.js";
import { cutoutOf, sheetOf, useLoaded } from "../picture/sheet.js";
import { openBoards, openEntry, state, update } from "../store.js";
import { shapeOf } from "../work/board.js";
import { change, keyOf, review } from "./state.js";

/** @import { Board, Mesh, Point } from "../types.js" */
/** @import { Report } from "../work/report.js" */
/** @typedef {{board: Board, report: Report}} Marked */

const VIEWS = { board: "Board", page: "Whole page" };

/**
 * @param {{row: import("./state.js").Row, input: import("./state.js").Input, board: Board | null,
 *   report: Report | null}} props
 */
export function Picture({ row, input, board, report }) {
  const isLive = row.page && !input.locked;
  const kept = row.board ? input.boards[row.board] : input.pages[row.page ?? 0];
  const Live = board && review.view === "board" ? Cutout : Page;
  return html`<div class="caption spread">
      <h2>Picture</h2>
      ${
        isLive &&
        board &&
        html`<kbd aria-hidden="true">V</kbd><${Switch} label="View" options=${VIEWS} value=${review.view}
          onChange=${(/** @type {typeof review.view} */ view) => change({ view })} />`
      }
    </div>
    <div class="picture">
      ${isLive && html`<${Live} key=${keyOf(row)} ...${{ board, report }} page=${row.page} />`}
      ${!isLive && kept && html`<img src=${kept} alt="The small picture that the batch kept" />`}
      ${!isLive && !kept && html`<p class="aside">There is no picture.</p>`}
    </div>`;
}

/** The board, straightened to lie as its reading does. @param {Marked} props */
function Cutout({ board, report }) {
  const cutout = useLoaded(board.read, () => cutoutOf(openEntry(), board.read));
  const [shape, { selected }] = [shapeOf(board), state];
  const [height, width] = shape.map((cells) => cells * SIDE);
  // It follows the reading, which zooms in on the marked cells of a large board.
  const scale = state.zoomOut ? EASY_CELL_PX / SIDE : 0;
  const aim = useMemo(() => {
    const [row, col] = placeOf(selected ?? "r1c1");
    return { box: boxAround(cellCorners(null, row, col)), scale };
  }, [selected, scale]);
  /** @param {MouseEvent} _ @param {Point} point */
  function onTap(_, [x, y]) {
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    update({ selected: cellAt(Math.floor(y / SIDE), Math.floor(x / SIDE)) });
  }
  /** @param {import("../board/zoom.js").Lens} lens */
  const overlay = (lens) => html`<${Rulers} ...${{ lens, shape, selected }} />`;
  return html`<${Zoom} ...${{ width, height, aim, onTap, overlay }} gutter=${RULER_PX} mostScale=${LARGEST_CELL_PX / SIDE}>
    ${cutout && html`<image href=${cutout.url} width=${width} height=${height} preserveAspectRatio="none" />`}
    ${marks(report, null)}
  <//>`;
}

/** With each of its boards outlined, so that a missed one stands out.
 * @param {Partial<Marked> & {page: number}} props */
function Page({ board, report, page }) {
  const sheet = useLoaded(page, () => sheetOf(openEntry(), page));
  if (!sheet) return null;
  const { url, width, height } = sheet;
  const here = openBoards().filter(({ read }) => read.page === page);
  return html`<${Zoom} ...${{ width, height }}>
    <image href=${url} width=${width} height=${height} preserveAspectRatio="none" />
    ${here.map((each) => html`<polygon class=${each === board ? "outline" : "rules"} points=${cornersOf(each.read).join(" ")} />`)}
    ${board && report && marks(report, meshOf(board.read))}
  <//>`;
}

/** @param {Report} report @param {Mesh | null} mesh */
function marks({ doubts, signs }, mesh) {
  const { selected } = state;
  return [
    ...[...signByCell({ doubt: [...doubts.keys()], broken: signs?.broken })].map(
      ([cell, sign]) =>
        html`<g data-sign=${sign} data-at=${cell} transform=${transformOf(mesh, cell)}>${SIGNS[sign].draw()}</g>`,
    ),
    selected &&
      html`<g transform=${transformOf(mesh, selected)}>${edged(`M0 0H${SIDE}V${SIDE}H0z`, INK, 1)}</g>`,
  ];
}
