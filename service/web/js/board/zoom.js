// A drawing that fills its place, and is zoomed by pinch, wheel or request.

import Panzoom from "@panzoom/panzoom";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { html } from "../html.js";
import { update } from "../store.js";

/** @import { Markup } from "../html.js" */
/** @import { Box } from "../picture/mesh.js" */
/** @import { Point } from "../types.js" */

/**
 * A point of the drawing is on the screen at `x + scale * its x`, from the corner of the place.
 * @typedef {{x: number, y: number, scale: number, width: number, height: number}} Lens
 */

/** A box to bring into view, at this scale or more if it fits. @typedef {{box: Box, scale: number}} Aim */

const MARGIN_PX = 4;
const TAP_SLOP_PX = 8;
const LEAST_ZOOM = 1.2; // any less, unasked, would hide more than it shows
const MOST_ZOOM = 24;
const ZOOM_STEP = 0.7;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * @param {object} props
 * @param {number} props.width The drawing's.
 * @param {number} props.height
 * @param {number} [props.gutter] Pixels left free at the top and the left.
 * @param {number} [props.mostScale] The most that it is enlarged to fill its place.
 * @param {Aim | null} [props.aim] Each new one is followed once.
 * @param {(event: MouseEvent, point: Point, scale: number) => void} [props.onTap]
 * @param {(lens: Lens) => Markup} [props.overlay] What keeps its size as the drawing is zoomed.
 * @param {Markup} props.children SVG.
 */
export function Zoom({
  width,
  height,
  gutter = 0,
  mostScale = Infinity,
  aim,
  onTap,
  overlay,
  children,
}) {
  const mover = useRef(/** @type {HTMLDivElement | null} */ (null));
  const panzoom = useRef(/** @type {import("@panzoom/panzoom").PanzoomObject | null} */ (null));
  const press = useRef({ x: 0, y: 0, isTap: true });
  const [[placeWidth, placeHeight], setPlace] = useState([0, 0]);
  const [moved, setMoved] = useState({ x: 0, y: 0, scale: 1 });

  const room = [placeWidth, placeHeight].map((side) => Math.max(1, side - gutter - 2 * MARGIN_PX));
  const fit = Math.min(room[0] / width, room[1] / height, mostScale);
  const left = (placeWidth + gutter - width * fit) / 2;
  const top = (placeHeight + gutter - height * fit) / 2;
  // Panzoom scales about the middle, after it has moved.
  const lens = {
    x: placeWidth / 2 + moved.scale * (left - placeWidth / 2 + moved.x),
    y: placeHeight / 2 + moved.scale * (top - placeHeight / 2 + moved.y),
    scale: fit * moved.scale,
    width: placeWidth,
    height: placeHeight,
  };

  useLayoutEffect(() => {
    const element = /** @type {HTMLDivElement} */ (mover.current);
    const place = /** @type {HTMLElement} */ (element.parentElement);
    const measure = () => setPlace([place.clientWidth, place.clientHeight]);
    const observer = new ResizeObserver(measure);
    const made = Panzoom(element, {
      canvas: true,
      contain: "outside",
      cursor: "",
      maxScale: MOST_ZOOM,
      minScale: 1,
      overflow: "clip", // or focusing a cell would scroll the place
      step: ZOOM_STEP,
    });
    panzoom.current = made;
    element.addEventListener("panzoomchange", (event) =>
      setMoved(/** @type {CustomEvent} */ (event).detail),
    );
    place.addEventListener("wheel", made.zoomWithWheel, { passive: false });
    observer.observe(place);
    measure();
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, []);

  /** Puts a point of the drawing as near the middle as the edges allow.
   * @param {number} zoom @param {Point} point */
  function look(zoom, [x, y]) {
    const free = { contain: undefined, force: true };
    /** @param {number} side @param {number} start @param {number} length @param {number} at */
    const shift = (side, start, length, at) => {
      const slack = Math.max(0, (length * fit - (side - gutter - 2 * MARGIN_PX) / zoom) / 2);
      const middle = start + (length * fit) / 2;
      return side / 2 + gutter / 2 / zoom - clamp(start + at * fit, middle - slack, middle + slack);
    };
    panzoom.current?.zoom(zoom, free);
    panzoom.current?.pan(
      shift(placeWidth, left, width, x),
      shift(placeHeight, top, height, y),
      free,
    );
  }

  /** @param {Box} box @param {number} wanted */
  function show({ x, y, width: across, height: down }, wanted) {
    const scale = clamp(wanted, fit, Math.min(room[0] / across, room[1] / down));
    look(scale / fit < LEAST_ZOOM ? 1 : scale / fit, [x + across / 2, y + down / 2]);
  }

  /** @param {Box} box */
  const isInSight = ({ x, y, width: across, height: down }) =>
    lens.x + x * lens.scale >= gutter &&
    lens.y + y * lens.scale >= gutter &&
    lens.x + (x + across) * lens.scale <= placeWidth &&
    lens.y + (y + down) * lens.scale <= placeHeight;

  useLayoutEffect(() => {
    if (!aim || !placeWidth || (isInSight(aim.box) && aim.scale <= lens.scale)) return;
    show(aim.box, Math.max(aim.scale, lens.scale));
  }, [aim]);

  // A zoom is relative to the place, so it means something else in a place of another size.
  useLayoutEffect(() => {
    if (aim) show(aim.box, aim.scale);
    else if (moved.scale > 1) look(1, [0, 0]);
  }, [placeWidth, placeHeight]);

  const isZoomed = moved.scale > 1.02;
  useLayoutEffect(() => {
    if (!isZoomed) return;
    update({ zoomOut: () => look(1, [0, 0]) });
    return () => update({ zoomOut: null });
  }, [isZoomed, placeWidth, placeHeight, width, height]);

  /** @param {PointerEvent} event */
  function onPointerDown({ clientX: x, clientY: y, isPrimary }) {
    press.current = { x, y, isTap: isPrimary };
  }

  /** @param {PointerEvent} event */
  function onPointerMove({ clientX, clientY, buttons }) {
    const { x, y } = press.current;
    if (buttons && Math.hypot(clientX - x, clientY - y) > TAP_SLOP_PX) press.current.isTap = false;
  }

  /** @param {MouseEvent & {currentTarget: HTMLElement}} event */
  function onClick(event) {
    const { x, y } = event.currentTarget.getBoundingClientRect();
    const [across, down] = [event.clientX - x - lens.x, event.clientY - y - lens.y];
    if (press.current.isTap) onTap?.(event, [across / lens.scale, down / lens.scale], lens.scale);
    press.current.isTap = true;
  }

  const viewBox = [-left, -top, placeWidth, placeHeight].map((length) => length / fit).join(" ");
  return html`<div class="zoom">
    <div class="place" ...${{ onPointerDown, onPointerMove, onClick }}>
      <div ref=${mover}><svg viewBox=${viewBox}>${children}</svg></div>
    </div>
    ${overlay?.(lens)}
  </div>`;
}
