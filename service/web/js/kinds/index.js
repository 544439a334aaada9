// The one registry of the kinds of puzzle. The rest of the page treats a position as opaque.

import { Problem } from "../server/problem.js";
import { akari } from "./akari/index.js";
import { chaos } from "./chaos/index.js";

/** @import { Markup } from "../html.js" */
/** @import { Author, BoardJson, Cell, Doubt, Mistake, Mode, Point, Step } from "../types.js" */

/** @typedef {{mode: Mode, author: Author}} Editing The author is that of what is added. */

/**
 * A button of the keypad.
 * @template P
 * @typedef {object} Key
 * @property {string} label
 * @property {Markup} face SVG, in a square of `SIDE`.
 * @property {P | null} to The position after pressing it; null where it cannot be pressed.
 * @property {boolean} [pressed]
 * @property {boolean} [isSetting] It is about the whole puzzle, and not the selected cell.
 */

/**
 * What lies under a drawing.
 * @template P
 * @typedef {object} Ground
 * @property {P | null} pictured What the picture beneath shows; null if there is none.
 * @property {Set<Cell>} corrected Cells to repaint, even if they were read as they are now.
 */

/**
 * A position `P` is the puzzle with the player's work: plain data that is never changed in place.
 * A symbol is what one cell holds, written as for the server's option `set`.
 * @template P
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} howToPlay One short line.
 * @property {string} howToCorrect
 * @property {string} howToType The keys that correct a cell.
 * @property {string} scored What a score counts.
 * @property {boolean} [hasAuthors] The same thing may be printed or the player's, so Correct asks.
 * @property {number} [cursorInset] For a kind whose cells have sides that must stay in view.
 *
 * @property {(board: BoardJson, text?: string) => P} positionOf
 * @property {(position: P) => object} asKeys Its keys in a board's JSON, which are an input too.
 * @property {(position: P) => string} asText For the clipboard.
 * @property {{format: string, site: string}} [online] The `to` format that gives a link to play it.
 * @property {(position: P) => number[]} shapeOf Rows and columns.
 *
 * @property {(position: P, cell: Cell) => string} symbolAt
 * @property {(position: P, cell: Cell, symbol: string) => P} withSymbol
 * @property {(doubt: Doubt) => string[]} choicesOf The symbol as read, and any likeliest other.
 * @property {(symbol: string) => string} nameOf
 * @property {(symbol: string) => Markup} faceOf
 *
 * @property {(position: P, cell: Cell, at: Point) => P | null} tapped The move that a tap makes,
 *   `at` shares of the cell across and down. Null only selects the cell.
 * @property {(event: KeyboardEvent, position: P, cell: Cell, how: Editing) => P | null} typed
 * @property {(position: P, cell: Cell | null, how: Editing) => Key<P>[][]} keypad Its rows, which
 *   must be as many with a cell selected as without, so that nothing moves under the finger.
 *   The choice of author, or under Play the legend, shares the last of several.
 * @property {(position: P) => {words: string, to: P} | null} [otherReading] A correction of the
 *   whole board, for the menu.
 * @property {(position: P) => boolean} hasWork If so, Solve asks first.
 * @property {(position: P) => boolean} isFull If so after a move, it is checked unasked.
 *
 * @property {(position: P, mistakes: Mistake[]) => P} without With what is wrong taken out.
 * @property {(position: P, step: Step) => P} withStep
 * @property {(step: Step) => Cell[]} cellsOfStep The cells that it settles.
 * @property {(position: P, answer: BoardJson) => P} solved
 * @property {(answer: BoardJson) => string[]} notesOn Sentences to go with a solution.
 * @property {(answer: BoardJson) => string[]} solutionInWords
 *
 * @property {(position: P, ground: Ground<P>) => (cell: Cell) => {art: Markup, words: string}}
 *   painter Each cell as SVG in a square of `SIDE`, and for a screen reader. The SVG is styled by
 *   attributes alone, since a download sees no style sheet.
 */

/** By the JSON's `kind`. @type {Record<string, Kind<any>>} */
export const KINDS = { akari, chaos };

/** @param {{kind: string}} board */
export function kindOf({ kind }) {
  if (kind in KINDS) return KINDS[kind];
  throw new Problem(`This page cannot show a “${kind}” board.`);
}
