// Plain Akari, whose puzzle is the rows of a text grid. Every kind exports these names.

import { namedCell } from "../../cells.js";
import { BULB, MARK } from "./symbols.js";

export { Keypad, typed } from "./keypad.js";
export { choiceOf, glyphOf, litCells, nameOf, paint, symbolAt, tileOf } from "./symbols.js";

export const NAME = "Akari";
export const ADVICE = "Solve shows the whole solution. Check and Hint keep it hidden.";
/** How long a correction waits for the next one, before the puzzle is solved again. */
export const PAUSE_MS = 0;
/** The control for what a picture does not show, if the kind has any such thing. */
export const Settings = null;

/** The player's work in the text that was read, where the puzzle itself does not hold it. */
export const workIn = () => null;

/** A headline and a sentence, if the task cannot be done. */
export const refusalOf = () => null;

export const puzzleOf = (board) => board.grid;
export const shapeOf = (rows) => [rows.length, rows[0].length];
export const asText = (rows) => `${rows.join("\n")}\n`;

/** The body and the query that send the puzzle, and any work, with no picture. */
export const asInput = (rows) => [asText(rows), { from: "text" }];

/** The body and the query that ask for a link to the puzzle as printed; null if no site has it. */
export function asPlayable(rows) {
  const printed = asText(rows).replaceAll(BULB, ".").replaceAll(MARK, ".");
  return [printed, { from: "text", to: "pzpr-url" }];
}

/** The query that puts the puzzle in place of what is read from a picture. */
export const asOverride = (rows) => ({ grid: rows.join("/") });

export function withCell(rows, cell, symbol) {
  const [row, col] = namedCell(cell);
  const changed = (text) => text.slice(0, col) + symbol + text.slice(col + 1);
  return rows.map((text, index) => (index === row ? changed(text) : text));
}

/** Each cell that a hint settles, with its symbol. */
export const cellsOfStep = ({ bulbs, empty }) => [
  ...bulbs.map((cell) => [cell, BULB]),
  ...empty.map((cell) => [cell, MARK]),
];

export function solutionInWords({ solution }) {
  return solution.map((text, row) => {
    const cols = [...text].flatMap((symbol, col) => (symbol === BULB ? [col + 1] : []));
    const where = cols.length === 1 ? "a bulb in column" : "bulbs in columns";
    return `Row ${row + 1}: ${cols.length ? `${where} ${cols.join(", ")}` : "no bulb"}`;
  });
}
