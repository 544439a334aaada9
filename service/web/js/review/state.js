// What a review shows, beside the page's own state, which holds the open input's boards.

import { update } from "../store.js";

/** @import { BoardJson, Result } from "../types.js" */

/**
 * A board, a page without one, or an input that failed.
 * @typedef {object} Row
 * @property {string} id Its input's.
 * @property {number | null} board
 * @property {number | null} page
 * @property {string} name
 * @property {string} source
 * @property {string} place Within its input.
 * @property {string} outcome
 * @property {string} label The outcome in words.
 * @property {string} summary
 * @property {BoardJson["score"]} score
 * @property {boolean} mayMiss Its page may have a board that was not found.
 * @property {boolean} needsLook
 */

/** @typedef {{id: string, result: Result, rows: Row[]}} Answer An input as it now stands. */
/** @typedef {Record<"strips" | "boards" | "pages", Record<number, string>>} Previews By number. */
/** @typedef {Answer & Previews & {locked: string | null}} Input `locked` says why it cannot be placed anew. */

/**
 * @typedef {object} Review
 * @property {string} folder
 * @property {[string, number][]} counts Of the whole folder, by outcome.
 * @property {boolean} all Whether the list has every row, or those that needed a look.
 * @property {Row[]} rows
 * @property {Row | null} row The one on show; null at the end.
 * @property {Input | null} input
 * @property {"board" | "page"} view Of the picture.
 * @property {"move" | "add" | null} placing
 * @property {boolean} isPublished The tables were written on reaching the end.
 */

/** @type {Readonly<Review>} */
export let review = {
  folder: "",
  counts: [],
  all: false,
  rows: [],
  row: null,
  input: null,
  view: "board",
  placing: null,
  isPublished: false,
};

/** @param {Partial<Review>} changes @param {Parameters<typeof update>[0]} [ofThePage] */
export function change(changes, ofThePage = {}) {
  review = { ...review, ...changes };
  update(ofThePage);
}

/** @param {Row} row */
export const keyOf = ({ id, board, page }) => `${id}/${page}/${board}`;

/** @param {Row | null} row Null for the end. */
export const isOnShow = (row) => (row && keyOf(row)) === (review.row && keyOf(review.row));

/** @param {Row} row */
export const titleOf = ({ name, place }) => (place ? `${name}, ${place}` : name);

/** The place in the list of the row on show. The end is one past the last. */
export function position() {
  const { rows, row } = review;
  return row ? rows.findIndex(isOnShow) : rows.length;
}

/**
 * The list with an input's rows as they now are. A row that has been settled stays in it.
 * @param {Row[]} rows @param {Row[]} fresh @param {Row} [wanted] It joins the list, if it is new.
 */
export function merged(rows, fresh, wanted) {
  const byKey = new Map(fresh.map((row) => [keyOf(row), row]));
  const isOwn = (/** @type {Row} */ row) => row.id === fresh[0].id;
  const kept = rows.map((row) => (isOwn(row) ? byKey.get(keyOf(row)) : row));
  if (wanted && !kept.includes(wanted)) {
    const before = rows.findLastIndex((row) => isOwn(row) && row.page === wanted.page);
    kept.splice(before < 0 ? rows.length : before + 1, 0, wanted);
  }
  return kept.filter((row) => row !== undefined);
}
