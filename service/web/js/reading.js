// One board as it was read, with the user's corrections and the hints taken so far.

import { kindOf } from "./kinds/index.js";

// A warning about single cells goes out of date with the first correction.
const ABOUT_CELLS = /^Some cells|r\d+c\d+/;

export class Reading {
  edits = [];
  steps = [];
  /** What the user has said of the whole puzzle, such as which digits are lights. */
  settings = null;
  /** A filled grid that came with a text. */
  work = null;
  /** Whether the user has asked for a check or a hint, and so may not want the solution. */
  isBeingPlayed = false;
  #warnings;

  /** `place` is the query that singles out the board in its `picture`; both are null for text. */
  constructor(board, picture, place, warnings) {
    Object.assign(this, { board, picture, place, kind: kindOf(board) });
    this.#warnings = warnings;
  }

  /** Each board of a `read` result. `text` is the input, if it was no picture. */
  static allIn({ boards, warnings }, picture, text) {
    const countOnPage = new Map();
    return boards.map((board, index) => {
      const own = warnings
        .map((warning) => warning.replace(new RegExp(`^Board ${index + 1}: `), ""))
        .filter((warning) => !/^Board \d+: /.test(warning));
      const { page } = board;
      if (page === null) {
        const work = kindOf(board).workIn(text);
        return Object.assign(new Reading(board, null, null, own), { work });
      }
      countOnPage.set(page, (countOnPage.get(page) ?? 0) + 1);
      return new Reading(board, picture, { page, board: countOnPage.get(page) }, own);
    });
  }

  get corrected() {
    const correct = (puzzle, { cell, symbol }) => this.kind.withCell(puzzle, cell, symbol);
    return this.edits.reduce(correct, this.kind.puzzleOf(this.board, this.settings));
  }

  get position() {
    const settle = (puzzle, [cell, symbol]) => this.kind.withCell(puzzle, cell, symbol);
    return this.steps.flatMap(this.kind.cellsOfStep).reduce(settle, this.corrected);
  }

  get shape() {
    return this.kind.shapeOf(this.kind.puzzleOf(this.board));
  }

  get input() {
    return this.kind.asInput(this.position, this.work);
  }

  get isUntouched() {
    return !this.edits.length && !this.steps.length && !this.settings;
  }

  /** Cell name -> the two things that it may be, for each doubt that the user has not settled. */
  get doubts() {
    const doubts = new Map([
      ...this.board.doubts.map((doubt) => [doubt.cell, [doubt.read, doubt.or]]),
      ...this.board.corrections.map((fix) => [fix.cell, [fix.used, fix.seen]]),
    ]);
    for (const { cell } of this.edits) doubts.delete(cell);
    return doubts;
  }

  get warnings() {
    if (!this.edits.length) return this.#warnings;
    const lasting = this.#warnings.filter((warning) => !ABOUT_CELLS.test(warning));
    const { size } = this.doubts;
    if (!size) return lasting;
    return [...lasting, `${size === 1 ? "One cell is" : `${size} cells are`} still doubtful.`];
  }
}
