// All that the page shows is drawn from this one state.

/** @import { Markup } from "./html.js" */
/** @import { Author, Cell, Entry, Mode, Task } from "./types.js" */

/**
 * @typedef {object} State
 * @property {import("./routes.js").Screen | null} screen Null until the address has been followed.
 * @property {Entry | null} entry
 * @property {import("./work/shelf.js").Summary[]} recent
 * @property {{from: string, to: string} | null} replaced The last entry to take another's place.
 * @property {Task} task
 * @property {Mode} mode
 * @property {Author | null} author Whose a thing added under Correct is, if the user has said.
 * @property {"board" | "grid" | "photo"} view
 * @property {(() => void) | null} zoomOut While the stage is zoomed in.
 * @property {number} page The page on show among all the boards.
 * @property {Cell | null} selected
 * @property {number} link How far a long hint, or a wrong move's chain, has been told.
 * @property {{index: number, part: "why" | "rules"} | null} detail What is told of which mistake.
 * @property {{text: string, from: string, size: string}} draft What is in the box, and beside it.
 * @property {Record<string, {words: string, share?: number} | null>} busy By lane.
 * @property {{words: string, action?: {label: string, run: () => unknown}} | null} error
 * @property {string} note
 * @property {{title: string, body: Markup, close: (value: string) => void} | null} dialog
 */

export const NO_DRAFT = { text: "", from: "", size: "" };

/** @type {Readonly<State>} */
export let state = {
  screen: null,
  entry: null,
  recent: [],
  replaced: null,
  task: "read",
  mode: "play",
  author: null,
  view: "board",
  zoomOut: null,
  page: 1,
  selected: null,
  link: 0,
  detail: null,
  draft: NO_DRAFT,
  busy: {},
  error: null,
  note: "",
  dialog: null,
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} onChange */
export function subscribe(onChange) {
  listeners.push(onChange);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  for (const listener of listeners) listener();
}

/** The open entry, for the screens that exist only with one. */
export const openEntry = () => /** @type {Entry} */ (state.entry);

export const openBoards = () => openEntry().history.present.boards;
export const openBoard = () => openBoards()[openEntry().current];
