// The entries, kept on this device. Where the browser refuses to store them, they last as the tab.

import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import { state, update } from "../store.js";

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

/** An entry that holds edits is kept until the user removes it. */
const MOST_UNEDITED = 8;
const NOT_KEPT =
  "This browser would not store your work, so it lasts only until this tab is closed or reloaded.";

// The name holds the version of the format. Each entry has three keys, so that an edit does not
// write the file again, and the list need not load the work.
const store = createStore("akari-vision-1", "entries");
/** @param {string} id */
const keysOf = (id) => [`summary/${id}`, `work/${id}`, `file/${id}`];

/** @type {Map<string, Entry>} */
const loaded = new Map();
const otherTabs = new BroadcastChannel("akari-vision");
let hasWarned = false;

/** @param {string} id @returns {Promise<Entry | undefined>} */
export async function find(id) {
  if (!loaded.has(id)) {
    const [, work, bytes] = await quietly(() => getMany(keysOf(id), store), []);
    if (work && bytes) loaded.set(id, { ...work, file: new Blob([bytes]) });
  }
  return loaded.get(id);
}

/** @param {Entry} entry @param {ArrayBuffer} [bytes] Its file, the first time. */
export async function keep(entry, bytes) {
  const { file, ...work } = entry;
  const summary = summaryOf(entry);
  loaded.set(entry.id, entry);
  update({ recent: [summary, ...state.recent.filter(({ id }) => id !== entry.id)] });
  const values = bytes ? [summary, work, bytes] : [summary, work];
  try {
    await setMany(
      values.map((value, index) => [keysOf(entry.id)[index], value]),
      store,
    );
    otherTabs.postMessage(entry.id);
  } catch {
    if (!hasWarned) update({ error: { words: NOT_KEPT } });
    hasWarned = true;
  }
}

/** @param {string[]} ids */
export async function remove(ids) {
  const isGone = (id = "") => ids.includes(id);
  for (const id of ids) loaded.delete(id);
  update({ recent: state.recent.filter(({ id }) => !isGone(id)) });
  if (isGone(state.entry?.id)) update({ entry: null, screen: "start" });
  if (isGone(state.replaced?.from) || isGone(state.replaced?.to)) update({ replaced: null });
  await quietly(() => delMany(ids.flatMap(keysOf), store), undefined);
  for (const id of ids) otherTabs.postMessage(id);
}

/** Drops the oldest entries that were only looked at. */
export function makeRoom() {
  const spare = state.recent.filter(({ id, isEdited }) => !isEdited && id !== state.entry?.id);
  return remove(spare.slice(MOST_UNEDITED - 1).map(({ id }) => id));
}

export async function listRecent() {
  const names = await quietly(() => keys(store), []);
  const summaries = names.filter((name) => String(name).startsWith("summary/"));
  /** @type {(Summary | undefined)[]} */
  const recent = await quietly(() => getMany(summaries, store), []);
  update({ recent: recent.filter((each) => each !== undefined).sort((a, b) => b.time - a.time) });
}

// Without this, a tab left open would write its older state over the newer work.
otherTabs.onmessage = async ({ data: id }) => {
  const [mine, work] = [loaded.get(id), await get(keysOf(id)[1], store)];
  if (mine && work) loaded.set(id, { ...work, file: mine.file });
  else loaded.delete(id);
  if (state.entry?.id === id) {
    const entry = loaded.get(id) ?? null;
    update({ entry, task: "read", selected: null, screen: entry ? state.screen : "start" });
  }
  await listRecent();
};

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
