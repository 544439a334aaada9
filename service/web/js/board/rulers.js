// Row and column numbers, which stay at the edge as a zoomed board slides under them.

import { placeOf, SIDE, upTo } from "../cells.js";
import { html } from "../html.js";

export const RULER_PX = 20;
const LEAST_SPACING_PX = 17;
const STEPS = [1, 2, 5, 10, 20];

/** @param {{lens: import("./zoom.js").Lens, shape: number[], selected: string | null}} props */
export function Rulers({ lens, shape: [rows, cols], selected }) {
  const cellPx = SIDE * lens.scale;
  const step = STEPS.find((each) => each * cellPx >= LEAST_SPACING_PX) ?? rows + cols;
  const [left, top] = [lens.x, lens.y].map((edge) => Math.max(0, edge - RULER_PX));
  const [row, col] = selected ? placeOf(selected) : [];

  /** @param {number} count @param {number} start @param {number | undefined} chosen
   * @param {(at: number) => object} place */
  const numbers = (count, start, chosen, place) =>
    upTo(count).map((index) => {
      const at = start + (index + 0.5) * cellPx;
      const isShown = (index + 1) % step === 0 && at > RULER_PX;
      return (
        isShown &&
        html`<text class=${index === chosen ? "chosen" : null} ...${place(at)}>${index + 1}</text>`
      );
    });

  return html`<svg class="rulers" aria-hidden="true">
    <rect y=${top - 1} width=${lens.width} height=${RULER_PX - 1} />
    <rect x=${left - 1} width=${RULER_PX - 1} height=${lens.height} />
    <g>${numbers(cols, lens.x, col, (x) => ({ x, y: top + RULER_PX / 2 - 1 }))}</g>
    <g>${numbers(rows, lens.y, row, (y) => ({ x: left + RULER_PX / 2 - 1, y }))}</g>
  </svg>`;
}
