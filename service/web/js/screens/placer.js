// Placing a board by its corners: one that was found, again, or one that was missed.

import { useState } from "preact/hooks";
import { clamp, Zoom } from "../board/zoom.js";
import { html, TopBar } from "../html.js";
import { KINDS } from "../kinds/index.js";
import { cornersOf, meshThrough } from "../picture/mesh.js";
import { sheetOf, useLoaded } from "../picture/sheet.js";
import { openEntry, state, update } from "../store.js";
import { shapeOf } from "../work/board.js";

/** @import { Lens } from "../board/zoom.js" */
/** @import { Sheet } from "../picture/sheet.js" */
/** @import { Query } from "../server/api.js" */
/** @import { Board, Point } from "../types.js" */
/** @typedef {{corners: Point[], across: string, down: string, kind: string}} Placing */

/**
 * @typedef {object} Props
 * @property {Board | null} board Without one, a board is added to the page on show.
 * @property {(options: Query) => void} onPlace With `page`, `corners`, and any `size` and `kind`.
 * @property {() => void} onLeave Also when nothing was moved.
 */

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const FIRST_GUESS = [
  [0.15, 0.15],
  [0.85, 0.15],
  [0.85, 0.85],
  [0.15, 0.85],
];
/** @type {Record<string, Point>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP_PX = 5; // on the screen; with Shift it is 1
const MOST_CELLS = 100;
const MAGNIFIER_PX = 120;
const MAGNIFICATION = 4;

/** @param {Props} props */
export function Placer(props) {
  const [entry, { board, onLeave }] = [openEntry(), props];
  const page = board?.read.page ?? state.page;
  const sheet = useLoaded(`${entry.id}/${page}`, () => sheetOf(entry, page));
  return html`<div class="desk placing">
    <${TopBar} title=${board ? "Adjust the board" : "Show where the board is"} back="Cancel" onBack=${onLeave} />
    ${sheet && html`<${Placement} ...${{ sheet, page, ...props }} />`}
    ${sheet === undefined && html`<p class="stage aside">Opening the picture…</p>`}
  </div>`;
}

/** @param {Sheet} sheet @param {Board | null} board @returns {Placing} */
function firstPlacing({ width, height }, board) {
  if (!board) {
    return {
      corners: FIRST_GUESS.map(([x, y]) => [x * width, y * height]),
      across: "",
      down: "",
      kind: "",
    };
  }
  const [down, across] = shapeOf(board).map(String);
  return { corners: cornersOf(board.read), across, down, kind: board.read.kind };
}

/** @param {Props & {sheet: Sheet, page: number}} props */
function Placement({ sheet, page, board, onPlace, onLeave }) {
  const [placing, setPlacing] = useState(firstPlacing(sheet, board));
  const [held, setHeld] = useState(/** @type {number | null} */ (null));
  const { corners, across, down, kind } = placing;
  const { url, width, height } = sheet;

  /** @param {Partial<Placing>} changes */
  function change(changes) {
    setPlacing({ ...placing, ...changes });
    update({ error: null });
  }

  /** @param {SubmitEvent} event */
  function onSubmit(event) {
    event.preventDefault();
    const size = across && `${Number(across)}x${Number(down)}`;
    const given = Object.entries({ page: `${page}`, corners: corners.join(), size, kind });
    if (board && JSON.stringify(placing) === JSON.stringify(firstPlacing(sheet, board))) onLeave();
    else onPlace(Object.fromEntries(given.filter(([, value]) => value)));
  }

  const shape = [down, across].map((count) => clamp(Math.round(Number(count)), 1, MOST_CELLS));
  const mesh = meshThrough(corners, shape);
  const rules = [...mesh, ...mesh[0].map((_, col) => mesh.map((row) => row[col]))];
  const drawing = () => html`
    <image href=${url} width=${width} height=${height} preserveAspectRatio="none" />
    <path class="rules" d=${rules.map((rule) => `M${rule[0]}L${rule.at(-1)}`).join("")} />
    <polygon class="outline" points=${corners.join(" ")} />`;

  /** @param {Lens} lens */
  const overlay = (lens) => [
    corners.map((corner, index) => {
      /** @param {Point} point */
      const onMove = ([x, y]) =>
        change({ corners: corners.with(index, [clamp(x, 0, width), clamp(y, 0, height)]) });
      /** One ring loses the focus after the next has been taken. @param {boolean} isHeld */
      const onHold = (isHeld) => setHeld((was) => (isHeld ? index : was === index ? null : was));
      return html`<${Handle} name=${NAMES[index]} ...${{ corner, lens, onMove, onHold }} />`;
    }),
    held !== null && html`<${Magnifier} lens=${lens} corner=${corners[held]}>${drawing()}<//>`,
  ];

  /** @param {keyof Placing} name */
  const field = (name) => ({
    value: placing[name],
    onInput: (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
      change({ [name]: currentTarget.value }),
  });
  const count = {
    type: "number",
    min: 1,
    max: MOST_CELLS,
    placeholder: "auto",
    required: Boolean(across || down),
  };

  return html`<main>
    <div class="stage"><${Zoom} ...${{ width, height, overlay }}>${drawing()}<//></div>
    <form onSubmit=${onSubmit}>
      <p id="placing-help" class="aside">Drag the four rings onto the board’s outer corners.<span class="with-mouse"> The arrow keys move them too, and finely with Shift.</span></p>
      <div class="fields">
        <label>Cells across<input ...${count} ...${field("across")} /></label>
        <label>Cells down<input ...${count} ...${field("down")} /></label>
        <label>Read it as<select ...${field("kind")} value=${kind}>
          <option value="">auto</option>
          ${Object.entries(KINDS).map(([key, { name }]) => html`<option value=${key}>${name}</option>`)}
        </select></label>
      </div>
      <button class="primary">Read this board</button>
    </form>
  </main>`;
}

/**
 * @param {{name: string, corner: Point, lens: Lens, onMove: (to: Point) => void,
 *   onHold: (isHeld: boolean) => void}} props
 */
function Handle({ name, corner: [x, y], lens, onMove, onHold }) {
  // It keeps its distance from the finger, so it does not jump under it.
  const [grip, setGrip] = useState(/** @type {Point | null} */ (null));
  const events = {
    /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
    onPointerDown({ currentTarget, pointerId, clientX, clientY }) {
      currentTarget.setPointerCapture(pointerId);
      setGrip([x - clientX / lens.scale, y - clientY / lens.scale]);
      onHold(true);
    },
    /** @param {PointerEvent} event */
    onPointerMove({ clientX, clientY }) {
      if (grip) onMove([grip[0] + clientX / lens.scale, grip[1] + clientY / lens.scale]);
    },
    onLostPointerCapture() {
      setGrip(null);
      onHold(false);
    },
    /** @param {KeyboardEvent} event */
    onKeyDown(event) {
      if (!(event.key in WAYS)) return;
      event.preventDefault();
      const step = (event.shiftKey ? 1 : KEY_STEP_PX) / lens.scale;
      onMove([x + WAYS[event.key][0] * step, y + WAYS[event.key][1] * step]);
      onHold(true);
    },
    onBlur: () => grip || onHold(false),
  };
  const style = { left: `${lens.x + x * lens.scale}px`, top: `${lens.y + y * lens.scale}px` };
  return html`<button type="button" class="handle" aria-label="${name} corner"
    aria-describedby="placing-help" style=${style} ...${events} />`;
}

/** It stands on the side away from the finger.
 * @param {{lens: Lens, corner: Point, children: import("../html.js").Markup}} props */
function Magnifier({ lens, corner: [x, y], children }) {
  const span = MAGNIFIER_PX / (lens.scale * MAGNIFICATION);
  const side = lens.x + x * lens.scale < lens.width / 2 ? "right" : "left";
  return html`<svg class="magnifier ${side}" width=${MAGNIFIER_PX} height=${MAGNIFIER_PX}
    viewBox="${x - span / 2} ${y - span / 2} ${span} ${span}" aria-hidden="true">${children}</svg>`;
}
