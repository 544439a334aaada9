// Cell names, and where cells lie in a picture.

export const cellName = (row, col) => `r${row + 1}c${col + 1}`;
export const namedCell = (name) => name.match(/\d+/g).map((number) => number - 1);

export function spokenCell(name) {
  const [row, col] = namedCell(name);
  return `Row ${row + 1}, column ${col + 1}`;
}

/** A grid in perspective. Its corners go clockwise from the top left. */
export class Lattice {
  #matrix;

  constructor(corners, [rows, cols]) {
    Object.assign(this, { corners, rows, cols });
    const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = corners;
    const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
    const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || Number.EPSILON;
    const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
    const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
    this.#matrix = new DOMMatrix([
      ...[x1 - x0 + g * x1, y1 - y0 + g * y1, 0, g],
      ...[x3 - x0 + h * x3, y3 - y0 + h * y3, 0, h],
      ...[0, 0, 1, 0],
      ...[x0, y0, 0, 1],
    ]);
  }

  crossing(row, col) {
    return project(this.#matrix, col / this.cols, row / this.rows);
  }

  outline(name) {
    const [row, col] = namedCell(name);
    return [[0, 0], [0, 1], [1, 1], [1, 0]].map(([r, c]) => this.crossing(row + r, col + c));
  }

  /** The name of the cell under a point, or null. */
  cellAt(x, y) {
    const [across, down] = project(this.#matrix.inverse(), x, y);
    if (!(across >= 0 && across < 1 && down >= 0 && down < 1)) return null;
    return cellName(Math.floor(down * this.rows), Math.floor(across * this.cols));
  }
}

function project(matrix, x, y) {
  const point = matrix.transformPoint({ x, y });
  return [point.x / point.w, point.y / point.w];
}
