// Four handles and a size, with which the user places a grid on the picture.

import { Lattice } from "./cells.js";
import { byId, element } from "./dom.js";
import { drawShapes, pointOf, polygon } from "./stage.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const FIRST_GUESS = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.01; // of the picture
const FINE_KEY_STEP = 0.002;

const sides = [byId("down"), byId("across")];
const handles = NAMES.map(makeHandle);
let corners = [];

byId("handles").append(...handles);
for (const side of sides) side.addEventListener("input", draw);

/** Starts from a lattice that was found, if there is one. */
export function showHandles(lattice) {
  corners = (lattice?.corners ?? FIRST_GUESS).map(within);
  [sides[0].value, sides[1].value] = [lattice?.rows ?? "", lattice?.cols ?? ""];
  byId("handles").hidden = false;
  draw();
  handles[0].focus({ preventScroll: true });
}

export function hideHandles() {
  byId("handles").hidden = true;
  drawShapes([]);
}

/** The corners in the sheet's pixels, and the size if it is given, as a query. */
export function placement({ width, height }) {
  const inPixels = corners.map(([x, y]) => [(x * width).toFixed(1), (y * height).toFixed(1)]);
  const [rows, cols] = shape();
  return rows && cols ? { corners: inPixels, size: `${cols}x${rows}` } : { corners: inPixels };
}

const shape = () => sides.map((side) => (side.validity.valid && side.valueAsNumber) || 0);
const within = (point) => point.map((share) => Math.min(1, Math.max(0, share)));

function makeHandle(name, index) {
  const handle = element("button", {
    type: "button",
    "aria-label": `${name} corner`,
    "aria-describedby": "placing-help",
  });
  const move = ([x, y], [dx, dy]) => {
    corners[index] = within([x + dx, y + dy]);
    draw();
  };
  handle.addEventListener("pointerdown", (down) => {
    // The handle keeps its distance from the finger, so it does not jump under it.
    const grip = pointOf(down).map((share, axis) => corners[index][axis] - share);
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = (event) => move(pointOf(event), grip);
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  });
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    const step = event.shiftKey ? FINE_KEY_STEP : KEY_STEP;
    move(corners[index], KEYS[event.key].map((way) => way * step));
  });
  return handle;
}

function draw() {
  corners.forEach(([x, y], index) => {
    Object.assign(handles[index].style, { left: `${x * 100}%`, top: `${y * 100}%` });
  });
  for (const side of sides) side.required = sides.some(({ value }) => value);
  const [rows, cols] = shape().map((count) => count || 1);
  const lattice = new Lattice(corners, [rows, cols]);
  const line = (from, to) => polygon("rule", [lattice.crossing(...from), lattice.crossing(...to)]);
  drawShapes([
    ...Array.from({ length: rows }, (_, row) => line([row, 0], [row, cols])),
    ...Array.from({ length: cols }, (_, col) => line([0, col], [rows, col])),
    polygon("outline", corners),
  ]);
}
