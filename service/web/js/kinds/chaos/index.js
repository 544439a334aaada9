// Chaos Construction. A position is the puzzle's JSON, with a filled grid if one came with it.

import { faceOf, painter } from "./drawing.js";
import { keypad, typed } from "./keypad.js";
import { nameOf, symbolAt, withSymbol } from "./symbols.js";

/** @import { Filled, Position } from "./symbols.js" */

const NO_CLUES = { givens: {}, arrows: {}, kings: [], borders: [] };
const NO_HINTS = ["No hints for this kind", "Solve shows the whole solution."];
const NOTHING_TO_CHECK = [
  "Check needs a filled grid",
  'Paste {"puzzle": …, "solution": {"digits": […], "regions": […]}} as a new puzzle.',
];

/** @param {string} text @returns {Filled | null} */
function filledIn(text) {
  try {
    const { digits, regions } = JSON.parse(text).solution;
    return digits && regions ? { digits, regions } : null;
  } catch {
    return null; // a link, or a puzzle alone
  }
}

/** @param {Position} position */
const asKeys = ({ puzzle, filled }) => (filled ? { puzzle, solution: filled } : { puzzle });

/** @type {import("../index.js").Kind<Position>} */
export const chaos = {
  name: "Chaos Construction",
  howToPlay: "Choose Correct to change a clue or the lights.",

  positionOf: ({ puzzle }, text = "") => ({
    puzzle: { ...NO_CLUES, ...puzzle },
    filled: filledIn(text),
  }),
  asKeys,
  asText: (position) => `${JSON.stringify(position.filled ? asKeys(position) : position.puzzle)}\n`,
  shapeOf: ({ puzzle }) => [puzzle.size, puzzle.size],

  symbolAt,
  withSymbol,
  nameOf,
  faceOf,
  painter,

  tapped: () => null,
  typed,
  keypad,
  hasWork: ({ filled }) => filled !== null,
  isFull: ({ filled }) => filled !== null,

  refusalOf(task, { filled }) {
    if (task === "hint") return NO_HINTS;
    return task === "check" && !filled ? NOTHING_TO_CHECK : null;
  },
  withStep: (position) => position,
  cellsOfStep: () => [],
  solved: ({ puzzle }, { solution }) => ({ puzzle, filled: solution }),
  notesOn: ({ code }) => (code ? [`Solution code: ${code}`] : []),

  solutionInWords({ solution }) {
    const { digits, regions } = /** @type {Filled} */ (solution);
    return digits.map((text, row) => {
      const [inRow, within] = [text, regions[row]].map((each) => [...each].join(" "));
      return `Row ${row + 1}: ${inRow}, in regions ${within}`;
    });
  },
};
