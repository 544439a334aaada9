// Chaos Construction, whose puzzle is the JSON object. It exports what plain Akari does.

export { Keypad, typed } from "./keypad.js";
export { Lights as Settings } from "./lights.js";
export { glyphOf, paint, tileOf } from "./glyphs.js";
export { choiceOf, nameOf, symbolAt, withCell } from "./symbols.js";

export const NAME = "Chaos Construction";
export const ADVICE =
  "It is a Chaos Construction. Solve shows its digits, regions and lights, and the solution code.";

// A half-corrected puzzle can be slow to solve, and would keep the corrected one waiting.
export const PAUSE_MS = 600;

const NO_HINTS = [
  "No hints for this kind",
  "Hints do not cover Chaos Construction. Solve shows the whole solution.",
];
const NOTHING_TO_CHECK = [
  "Check needs a filled grid",
  "A Chaos Construction is checked from JSON, not from a picture. " +
    'Paste {"puzzle": …, "solution": {"digits": […], "regions": […]}} as a new puzzle. ' +
    "Copy as text gives you the puzzle.",
];

export function workIn(text) {
  try {
    return JSON.parse(text).solution ?? null;
  } catch {
    return null; // a link
  }
}

export function refusalOf(task, work) {
  if (task === "hint") return NO_HINTS;
  return task === "check" && !work ? NOTHING_TO_CHECK : null;
}

export const puzzleOf = ({ puzzle }, settings) => ({ ...puzzle, ...settings });
export const shapeOf = ({ size }) => [size, size];
export const asText = (puzzle) => `${JSON.stringify(puzzle)}\n`;
export const asInput = (puzzle, solution) => [asText(solution ? { puzzle, solution } : puzzle), {}];
export const asPlayable = () => null;
export const asOverride = (puzzle) => ({ kind: "chaos", grid: JSON.stringify(puzzle) });
export const cellsOfStep = () => [];

/** Where light falls depends on the regions, which the clues do not show. */
export const litCells = () => new Set();

export const solutionInWords = ({ solution: { digits, regions } }) =>
  digits.map((text, row) => {
    const [inRow, within] = [text, regions[row]].map((each) => [...each].join(" "));
    return `Row ${row + 1}: ${inRow}, in regions ${within}`;
  });
