// All that the page shows is drawn from this one state.

/** @import { Markup } from "./html.js" */
/** @import { Cell, Entry, Mode, Task } from "./types.js" */

/**
 * @typedef {object} State
 * @property {import("./routes.js").Screen | null} screen Null until the address has been followed.
 * @property {Entry | null} entry
 * @property {import("./work/shelf.js").Summary[]} recent
 * @property {{from: string, to: string} | null} replaced The last entry to take another's place.
 * @property {Task} task
 * @property {Mode} mode
 * @property {"board" | "grid" | "photo"} view
 * @property {number} page The page on show among all the boards.
 * @property {Cell | null} selected
 * @property {number} link How far a long hint has been told.
 * @property {string} draft The text in the box.
 * @property {Record<string, {words: string, share?: number} | null>} busy By lane.
 * @property {{words: string, action?: {label: string, run: () => unknown}} | null} error
 * @property {string} note
 * @property {{title: string, body: Markup, close: (value: string) => void} | null} dialog
 */

/** @type {Readonly<State>} */
export let state = {
  screen: null,
  entry: null,
  recent: [],
  replaced: null,
  task: "read",
  mode: "play",
  view: "board",
  page: 1,
  selected: null,
  link: 0,
  draft: "",
  busy: {},
  error: null,
  note: "",
  dialog: null,
};

let listener = () => {};

/** @param {() => void} onChange */
export function subscribe(onChange) {
  listener = onChange;
}

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  listener();
}

/** The open entry, for the screens that exist only with one. */
export const openEntry = () => /** @type {Entry} */ (state.entry);

export const openBoards = () => openEntry().history.present.boards;
export const openBoard = () => openBoards()[openEntry().current];
