// Boards and entries for the tests, made as the page makes them.

import { boardsIn } from "#page/work/board.js";
import { begun } from "#page/work/history.js";

const AS_READ = {
  kind: "akari",
  number: 1,
  page: 1,
  corners: null,
  sure: true,
  unsure: [],
  doubts: [],
  corrections: [],
  open_sides: [],
  printed_answer: false,
  status: null,
  verdict: null,
  ambiguous: [],
  conflict: [],
  mistakes: [],
  unlit: [],
  steps: [],
};

export const jsonOf = (rows, keys = {}) => ({
  ...structuredClone(AS_READ),
  grid: rows.split("/"),
  sure: !keys.unsure?.length,
  ...keys,
});

export const boardOf = (rows, keys) =>
  boardsIn({ boards: [jsonOf(rows, keys)], warnings: [], notes: [] })[0];

export const doubt = (cell, read, other, matters = true) => ({
  cell,
  read,
  or: other,
  confidence: 0.6,
  matters,
  chances: { [read]: 0.6, [other]: 0.4 },
});

export const entryOf = (id, ...grids) => ({
  id,
  name: `${id}.png`,
  file: new Blob([id]),
  type: "png",
  history: begun(grids.map((rows) => boardOf(rows))),
  current: 0,
});
