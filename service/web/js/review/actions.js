// What the user can do in a review. The server has the last word on each board.

import { kindOf } from "../kinds/index.js";
import { request } from "../server/api.js";
import { Problem } from "../server/problem.js";
import { keepToken } from "../server/token.js";
import { attempt, showNote } from "../status.js";
import { openBoard, state, subscribe, update } from "../store.js";
import { keepAnswer } from "../work/answers.js";
import { boardsIn } from "../work/board.js";
import { begun } from "../work/history.js";
import { markedCells } from "./marks.js";
import { change, isOnShow, merged, position, review, titleOf } from "./state.js";

/** @import { Query } from "../server/api.js" */
/** @import { Board, BoardJson } from "../types.js" */
/** @import { Input, Row } from "./state.js" */

const STOPPED = "The review has stopped. Run “akari review” again: every earlier change is saved.";
/** The reasons for being unsure that only the whole page can settle. */
const ABOUT_THE_OUTLINE = ["cut", "edge", "kind"];

let queue = Promise.resolve();
let unsentEdits = 0;

/** Keys may come faster than answers, so each action waits for the one before.
 * @param {string} words @param {() => Promise<unknown>} work */
function inTurn(words, work) {
  queue = queue.then(() => attempt("saving", words, work));
}

/** @param {string} route @param {Query} [change] With one, even an empty one, it is a POST. */
async function call(route, change) {
  const query = change ? `?${new URLSearchParams(change)}` : "";
  const reply = await request(`v1/${route}${query}`, change ? "" : null).catch((error) => {
    throw error.code === "unreachable" ? new Problem(STOPPED) : error;
  });
  return JSON.parse(await reply.response.text());
}

/** Starts on every row, or on those that need a look. @param {boolean} all */
export function list(all) {
  inTurn("Opening…", async () => {
    const { secret, folder, counts, rows } = await call(`rows?all=${all}`);
    keepToken(secret);
    const input = rows.length ? await call(`inputs/${rows[0].id}`) : null;
    change({ folder, counts, rows, all, row: null }, { entry: null });
    if (input) show(input, rows[0]);
    else await finish();
  });
}

/** @param {() => number} indexOf It is asked when its turn comes. */
export const goTo = (indexOf) => inTurn("Opening…", () => visit(indexOf()));
export const previous = () => goTo(() => Math.max(0, position() - 1));
export const next = () => goTo(() => position() + 1);

/** @param {number} index */
async function visit(index) {
  const row = review.rows[index];
  if (!row) return finish();
  show(row.id === review.input?.id ? review.input : await call(`inputs/${row.id}`), row);
}

async function finish() {
  change({ row: null, input: null, isPublished: false }, { entry: null });
  await call("tables", {});
  change({ counts: (await call("rows?all=false")).counts, isPublished: true });
}

/** A second press, before the next board is there, must not accept that one unseen. */
export function acceptAndGoOn() {
  const { row } = review;
  inTurn("Saving…", async () => {
    if (!isOnShow(row)) return;
    if (row && canAccept()) await store(row, { accept: "true" });
    await visit(position() + 1);
  });
}

export const canAccept = () => review.row?.outcome === "unsure";

/** The editor adds a step to the open entry's history, which here is sent on as a correction. */
export function storeEdits() {
  let seen = state.entry?.history;
  subscribe(() => {
    const [history, { row }] = [state.entry?.history, review];
    const before = history !== seen && history?.past.at(-1);
    seen = history;
    if (!history || !before || !row) return;
    const edit = editBetween(before.boards[history.present.index], openBoard());
    unsentEdits++;
    inTurn("Saving…", async () => {
      unsentEdits--;
      await store(row, edit);
    });
  });
}

/** @param {Board} before @param {Board} after @returns {Query} */
function editBetween(before, after) {
  const [was, lights] = [before, after].map(({ read, position }) => {
    const { puzzle } = /** @type {Partial<BoardJson>} */ (kindOf(read).asKeys(position));
    return puzzle?.lights.join();
  });
  if (was !== lights) return { lights };
  const cell = `${state.selected}`;
  return { set: `${cell}=${kindOf(after.read).symbolAt(after.position, cell)}` };
}

/** If it is refused, the board goes back to what is stored. @param {Row} row @param {Query} edit */
async function store({ id, board }, edit) {
  const isOpen = () => review.input?.id === id;
  try {
    const answer = await call(`inputs/${id}`, { board: `${board}`, ...edit });
    const input = isOpen() ? { ...review.input, ...answer } : review.input;
    change({ rows: merged(review.rows, answer.rows), input });
  } finally {
    if (isOpen() && review.input && review.row && !unsentEdits) show(review.input, review.row);
  }
}

/** @param {"move" | "add"} placing */
export function startPlacing(placing) {
  inTurn("Opening…", async () => canPlace(placing) && change({ placing }));
}

/** @param {"move" | "add"} placing */
export function canPlace(placing) {
  const { row, input } = review;
  return Boolean(row?.page && !input?.locked && (row.board || placing === "add"));
}

/** A board's number counts from the first page only if no page is named. @param {Query} options */
export function place({ page, ...options }) {
  inTurn("Reading the board…", async () => {
    const { row, input, placing } = review;
    if (!row || !input || !placing) return;
    const last = Math.max(0, ...input.result.boards.map(({ number }) => number));
    const board = placing === "add" ? last + 1 : row.board;
    const where = { board: `${board}`, ...(placing === "add" && { page }) };
    const answer = await call(`inputs/${row.id}`, { ...options, ...where });
    update({ entry: null }); // nothing of the old reading is carried over
    show({ ...input, ...answer }, { board, page: row.page });
  });
}

export function undo() {
  inTurn("Undoing…", async () => {
    const { board, ...input } = await call("undo", {});
    const { page = null } = review.rows.find((r) => r.id === input.id && r.board === board) ?? {};
    change({ row: null }, { entry: null });
    showNote(`Undid the last change, to ${titleOf(show(input, { board, page }))}.`);
  });
}

/**
 * Opens a board or, if there is no such board, the first row of its page.
 * @param {Input} input @param {Pick<Row, "board" | "page">} wanted
 */
function show(input, { board, page }) {
  const row =
    input.rows.find((each) => board !== null && each.board === board) ??
    input.rows.find((each) => each.page === page) ??
    input.rows[0];
  const boards = boardsOf(input);
  const current = input.result.boards.findIndex(({ number }) => number === row.board);
  const type = row.page ? /** @type {const} */ ("other") : /** @type {const} */ ("text");
  const file = new Blob([input.id]);
  const entry = { id: input.id, name: row.name, file, type, history: begun(boards), current };
  const isNew = !state.entry || !isOnShow(row);
  const { unsure = [] } = input.result.boards[current] ?? {};
  const isWhole = row.mayMiss || unsure.some((why) => ABOUT_THE_OUTLINE.includes(why));
  const view = isNew ? (isWhole ? "page" : "board") : review.view;
  const selected = isNew ? (markedCells(boards[current])[0] ?? "r1c1") : state.selected;
  change(
    { input, row, rows: merged(review.rows, input.rows, row), view, placing: null },
    { entry, selected, page: row.page ?? 1, mode: "correct", view: "grid" },
  );
  return row;
}

/** A board that is already open keeps its first reading, and so the picture that was cut out.
 * @param {Input} input */
function boardsOf({ id, result }) {
  const open = state.entry?.id === id ? state.entry.history.present.boards : [];
  return boardsIn(result).map((fresh, index) => {
    const { read, corrected } = open[index] ?? fresh;
    const board = { ...fresh, read, corrected };
    keepAnswer(board, "check", fresh.read, result);
    return board;
  });
}
