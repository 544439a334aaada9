// Where a board's cells lie in a picture.

import { SIDE, upTo } from "../cells.js";

/** @import { BoardJson, Mesh, Point } from "../types.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** A flat grid in perspective. @param {Point[]} corners Clockwise from the top left.
 * @param {number[]} shape @returns {Point[][]} */
export function meshThrough([[x0, y0], [x1, y1], [x2, y2], [x3, y3]], [rows, cols]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || Number.EPSILON;
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  /** @param {number} u @param {number} v @returns {Point} */
  const project = (u, v) => [
    ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / (g * u + h * v + 1),
    ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / (g * u + h * v + 1),
  ];
  return upTo(rows + 1).map((row) => upTo(cols + 1).map((col) => project(col / cols, row / rows)));
}

/** For a board that was read from a picture. @param {BoardJson} read @returns {Mesh} */
export const meshOf = (read) => ({ crossings: read.mesh ?? [], gutter: read.gutter });
/** @param {BoardJson} read */
export const cornersOf = (read) => /** @type {Point[]} */ (read.corners);

/**
 * From a square of `SIDE` to one cell. Within a cell, perspective and curl are too slight to see.
 * @param {Mesh | null} mesh Null for a straight board. @param {number} row @param {number} col
 */
export function cellMatrix(mesh, row, col) {
  if (!mesh) return [1, 0, 0, 1, col * SIDE, row * SIDE];
  const [a, b, d, c] = cellCorners(mesh, row, col);
  const across = [0, 1].map((axis) => (b[axis] - a[axis] + c[axis] - d[axis]) / 2);
  const down = [0, 1].map((axis) => (d[axis] - a[axis] + c[axis] - b[axis]) / 2);
  const origin = [0, 1].map(
    (axis) => (a[axis] + b[axis] + c[axis] + d[axis]) / 4 - (across[axis] + down[axis]) / 2,
  );
  return [...[...across, ...down].map((length) => length / SIDE), ...origin];
}

/** @param {Mesh | null} mesh @param {number} row @param {number} col @returns {Point[]} */
export const cellCorners = (mesh, row, col) =>
  [0, 1].flatMap((down) =>
    [0, 1].map((across) => {
      const [r, c] = [row + down, col + across];
      if (!mesh) return /** @type {Point} */ ([c * SIDE, r * SIDE]);
      const { crossings, gutter } = mesh;
      if (gutter?.between === "rows" && gutter.after === r) return gutter.edges[1 - down][c];
      if (gutter?.between === "columns" && gutter.after === c) return gutter.edges[1 - across][r];
      return crossings[r][c];
    }),
  );

/** @param {Point[]} points @returns {Box} */
export function boxAround(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}
