// The entries, kept on this device until the user removes them. Where the browser refuses to store
// them, they last as the tab.

import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import { openBoard, state, subscribe, update } from "../store.js";
import { recall, remember } from "../tab.js";
import { lift } from "./older.js";

/** @import { Entry } from "../types.js" */

/**
 * What the list of recent puzzles shows of an entry.
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} name
 * @property {number} time
 * @property {number} boards
 * @property {boolean} isEdited
 * @property {{kind: string, position: unknown} | null} cover
 */

const NOT_KEPT =
  "This browser would not store your work, so it lasts only until this tab is closed or reloaded.";
const NO_ROOM = `${NOT_KEPT} It has no room left: remove some recent puzzles.`;

// The name holds the version of the format. Each entry has three keys, so that an edit does not
// write the file again, and the list need not load the work.
const store = createStore("akari-vision-1", "entries");
/** @param {string} id */
const keysOf = (id) => [`summary/${id}`, `work/${id}`, `file/${id}`];

/** @type {Map<string, Entry>} */
const loaded = new Map();
/** The ids whose files are stored, and those of which the user knows that they are not. */
const [stored, warned] = [new Set(), new Set()];
/** @type {BroadcastChannel | undefined} */
let otherTabs;

/** From now on, each change to the open entry is kept. It gives the channel to the other tabs. */
export async function openShelf() {
  otherTabs = new BroadcastChannel("akari-vision");
  otherTabs.onmessage = ({ data: id }) => takeOver(id);
  subscribe(() => {
    if (state.entry && state.entry !== loaded.get(state.entry.id)) keep(state.entry);
  });
  await listRecent();
  return otherTabs;
}

/** @param {string} id @returns {Promise<Entry | undefined>} */
export async function find(id) {
  if (!loaded.has(id)) {
    const [, work, bytes] = await quietly(() => getMany(keysOf(id), store), []);
    if (work && bytes && !loaded.has(id)) {
      loaded.set(id, inThisTab(work, new Blob([bytes])));
      stored.add(id);
    }
  }
  return loaded.get(id);
}

/** @param {Entry} entry */
export async function keep(entry) {
  const { file, ...work } = entry;
  const [{ id }, summary] = [entry, summaryOf(entry)];
  loaded.set(id, entry);
  remember(`board/${id}`, `${entry.current}`);
  update({ recent: [summary, ...state.recent.filter((other) => other.id !== id)] });
  try {
    const values = stored.has(id) ? [summary, work] : [summary, work, await file.arrayBuffer()];
    if (loaded.get(id) !== entry) return; // changed or removed meanwhile
    await setMany(
      values.map((value, index) => [keysOf(id)[index], value]),
      store,
    );
    stored.add(id);
    warned.delete(id);
    otherTabs?.postMessage(id);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!warned.has(id)) update({ error: { words: isFull ? NO_ROOM : NOT_KEPT } });
    warned.add(id);
  }
}

/** @param {string[]} ids */
export async function remove(ids) {
  drop(ids);
  await quietly(() => delMany(ids.flatMap(keysOf), store), undefined);
  for (const id of ids) otherTabs?.postMessage(id);
}

/** @param {string[]} ids */
function drop(ids) {
  const isGone = (id = "") => ids.includes(id);
  if (isGone(state.entry?.id)) update({ entry: null, screen: "start" });
  if (isGone(state.replaced?.from) || isGone(state.replaced?.to)) update({ replaced: null });
  for (const id of ids) loaded.delete(id);
  update({ recent: state.recent.filter(({ id }) => !isGone(id)) });
}

async function listRecent() {
  const names = await quietly(() => keys(store), []);
  const summaries = names.filter((name) => String(name).startsWith("summary/"));
  /** @type {(Summary | undefined)[]} */
  const found = await quietly(() => getMany(summaries, store), []);
  const unstored = state.recent.filter(({ id }) => loaded.has(id) && !stored.has(id));
  const recent = [...unstored, ...found.filter((each) => each !== undefined)];
  update({ recent: recent.sort((a, b) => b.time - a.time) });
}

/** Without another tab's change, this one would write its older state over it. @param {string} id */
async function takeOver(id) {
  const work = await get(keysOf(id)[1], store);
  const mine = loaded.get(id);
  if (!work) drop([id]);
  else if (mine) {
    const entry = inThisTab(work, mine.file, mine);
    loaded.set(id, entry);
    if (state.entry?.id === id) {
      const isSame = openBoard() === entry.history.present.boards[entry.current];
      update(isSame ? { entry } : { entry, task: "read", selected: null });
    }
  }
  await listRecent();
}

/**
 * Each tab stays on its own board. A board that has not changed stays the same object, and so keeps
 * its answers.
 * @param {Omit<Entry, "file">} work @param {Blob} file @param {Entry} [mine] @returns {Entry}
 */
function inThisTab(work, file, mine) {
  const { history, id } = work;
  lift(history);
  const boards = history.present.boards.map((board, index) => {
    const own = mine?.history.present.boards[index];
    return own && JSON.stringify(own) === JSON.stringify(board) ? own : board;
  });
  const wanted = mine?.current ?? Number(recall(`board/${id}`) ?? work.current);
  const current = Math.max(0, Math.min(wanted, boards.length - 1));
  remember(`board/${id}`, `${current}`);
  return {
    ...work,
    file,
    current,
    history: { ...history, present: { ...history.present, boards } },
  };
}

/** @param {Entry} entry @returns {Summary} */
function summaryOf({ id, name, current, history: { past, present, future } }) {
  const board = present.boards[current];
  return {
    id,
    name,
    time: Date.now(),
    boards: present.boards.length,
    isEdited: past.length + future.length > 0,
    cover: board ? { kind: board.read.kind, position: board.position } : null,
  };
}

/** @template T @param {() => Promise<T>} use @param {T} otherwise */
async function quietly(use, otherwise) {
  try {
    return await use();
  } catch {
    return otherwise; // `keep` says so, when there is something to lose
  }
}
