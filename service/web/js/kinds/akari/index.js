// Plain Akari.

import { faceOf, painter } from "./drawing.js";
import {
  BULB,
  EMPTY,
  isFloor,
  litCells,
  MARK,
  NAMES,
  nameOf,
  symbolAt,
  WALL,
  withAll,
  withSymbol,
} from "./symbols.js";

/** @type {Record<string, string>} */
const AFTER_A_TAP = { [EMPTY]: BULB, [BULB]: MARK, [MARK]: EMPTY };
/** @type {Record<string, string>} */
const OTHER_KEYS = { Backspace: EMPTY, Delete: EMPTY, b: BULB, w: WALL, X: MARK };

/** @type {import("../index.js").Kind<import("./symbols.js").Rows>} */
export const akari = {
  name: "Akari",
  howToPlay: "Tap a cell for a bulb, again for a mark.",
  howToCorrect: "Tap a misread cell, then choose what is in it.",
  howToType: "Type b for a bulb, x for a mark, w for a wall, or a clue. Delete empties it.",
  scored: "Bulbs",

  positionOf: (board) => board.grid,
  asKeys: (grid) => ({ grid }),
  asText: (rows) => `${rows.join("\n")}\n`,
  online: { format: "pzprv3-url", site: "puzz.link" },
  shapeOf: (rows) => [rows.length, rows[0].length],

  symbolAt,
  withSymbol,
  choicesOf: (doubt) => [...new Set([doubt.read, doubt.or])],
  nameOf,
  faceOf,
  painter,

  tapped(rows, cell) {
    const next = AFTER_A_TAP[symbolAt(rows, cell)];
    return next ? withSymbol(rows, cell, next) : null;
  },

  typed({ key }, rows, cell, { mode }) {
    const symbol = OTHER_KEYS[key] ?? key;
    const isMove = isFloor(symbol) && isFloor(symbolAt(rows, cell));
    return NAMES.has(symbol) && (isMove || mode === "correct")
      ? withSymbol(rows, cell, symbol)
      : null;
  },

  keypad(rows, cell, { mode }) {
    if (mode === "play") return [];
    const keys = [...NAMES].map(([symbol, label]) => ({
      label,
      face: faceOf(symbol),
      to: cell ? withSymbol(rows, cell, symbol) : null,
      pressed: cell !== null && symbolAt(rows, cell) === symbol,
    }));
    return [keys];
  },

  otherReading(rows) {
    const to = rows.map((row) => row.replaceAll(MARK, BULB));
    const symbols = rows.join("");
    return symbols.includes(MARK) && !symbols.includes(BULB)
      ? { words: "My crosses are bulbs", to }
      : null;
  },

  hasWork: (rows) => rows.some((row) => row.includes(BULB) || row.includes(MARK)),
  isFull: (rows) => litCells(rows).size === [...rows.join("")].filter(isFloor).length,

  without: (rows, mistakes) =>
    withAll(
      rows,
      mistakes.flatMap(({ cells }) => cells),
      EMPTY,
    ),
  withStep: (rows, { bulbs, empty }) => withAll(withAll(rows, bulbs, BULB), empty, MARK),
  cellsOfStep: ({ bulbs, empty }) => [...bulbs, ...empty],
  solved: (_, { solution }) => solution,
  notesOn: () => [],

  solutionInWords: ({ solution }) =>
    /** @type {string[]} */ (solution).map((text, row) => {
      const cols = [...text].flatMap((symbol, col) => (symbol === BULB ? [col + 1] : []));
      const where = cols.length === 1 ? "a bulb in column" : "bulbs in columns";
      return `Row ${row + 1}: ${cols.length ? `${where} ${cols.join(", ")}` : "no bulb"}`;
    }),
};
