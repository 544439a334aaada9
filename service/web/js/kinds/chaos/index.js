// Chaos Construction.

import { keyFace, painter } from "./drawing.js";
import { keypad, tapped, typed } from "./keypad.js";
import { asKeys, hasWork, isFull, workFor, workFrom } from "./position.js";
import { inWords, partsOf, symbolAt, withSymbol } from "./symbols.js";

/** @import { Cell, Mistake } from "../../types.js" */
/** @import { Filled, Position } from "./position.js" */

const CODE_COLUMN = 6;

/** A lettered grid that came with the puzzle. @param {string} text @returns {Filled | null} */
function filledIn(text) {
  try {
    const { digits, regions } = JSON.parse(text).solution;
    return digits && regions ? { digits, regions } : null;
  } catch {
    return null; // a link, or a puzzle alone
  }
}

/** @param {Position} position @param {Mistake} mistake @returns {Position} */
function withoutMistake({ puzzle, work }, { kind, cells }) {
  const digits = Object.entries(work.digits).filter(
    ([cell]) => kind !== "wrong-digit" || !cells.includes(cell),
  );
  /** @param {Cell[][]} pairs */
  const others = (pairs) =>
    pairs.filter((pair) => kind === "wrong-digit" || !pair.every((cell) => cells.includes(cell)));
  const [borders, joins] = [work.borders, work.joins].map(others);
  return { puzzle, work: { digits: Object.fromEntries(digits), borders, joins } };
}

/** @type {import("../index.js").Kind<Position>} */
export const chaos = {
  name: "Chaos Construction",
  howToPlay: "Tap a cell for a digit, a side for a border or join.",
  howToCorrect:
    "Tap a misread cell, then turn its parts on or off, as printed or as yours. The yellow row says which digits are lights.",
  howToType:
    "Type a digit, S for a king, or a key round S for an arrow. Shift with an arrow key turns a border on or off. Delete empties the cell.",
  scored: "Digits",
  hasAuthors: true,
  cursorInset: 3.8,

  positionOf({ puzzle, progress }, text = "") {
    const filled = progress ? null : filledIn(text);
    return { puzzle, work: filled ? workFor(puzzle, filled) : workFrom(puzzle, progress) };
  },
  asKeys,
  asText: (position) =>
    `${JSON.stringify(hasWork(position) ? asKeys(position) : position.puzzle)}\n`,
  online: { format: "penpa-url", site: "Penpa+" },
  shapeOf: ({ puzzle }) => [puzzle.size, puzzle.size],

  symbolAt,
  withSymbol,
  choicesOf: ({ chances }) => Object.keys(chances).slice(0, 2),
  nameOf: (symbol) => partsOf(symbol).map(inWords).join(", "),
  faceOf: (symbol) => keyFace(partsOf(symbol)),
  painter,

  tapped,
  typed,
  keypad,
  hasWork,
  isFull,

  without: (position, mistakes) => mistakes.reduce(withoutMistake, position),
  withStep: ({ puzzle, work }, { digits, borders, joins }) => ({
    puzzle,
    work: {
      digits: { ...work.digits, ...digits },
      borders: [...work.borders, ...borders],
      joins: [...work.joins, ...joins],
    },
  }),
  cellsOfStep: ({ digits, borders, joins }) => [Object.keys(digits), ...borders, ...joins].flat(),
  solved: ({ puzzle }, { solution }) => ({ puzzle, work: workFor(puzzle, solution) }),

  notesOn({ code, puzzle }) {
    const column = Math.min(CODE_COLUMN, puzzle.size);
    const meaning = `That is column ${column} from the top, with a dash at each border`;
    return code ? [`Solution code: ${code}. ${meaning}: what you enter to claim the solve.`] : [];
  },

  solutionInWords({ solution }) {
    const { digits, regions } = /** @type {Filled} */ (solution);
    return digits.map((text, row) => {
      const [inRow, within] = [text, regions[row]].map((each) => [...each].join(" "));
      return `Row ${row + 1}: ${inRow}, in regions ${within}`;
    });
  },
};
