// From files to entries. Nothing on show is replaced until the new thing has been read.

import { go } from "../routes.js";
import { askJson } from "../server/api.js";
import { Problem } from "../server/problem.js";
import { attempt, showNote } from "../status.js";
import { NO_DRAFT, state, update } from "../store.js";
import { boardsIn, likeliest } from "./board.js";
import { begun } from "./history.js";
import { keep } from "./shelf.js";

/** @import { Query } from "../server/api.js" */
/** @import { Job } from "../status.js" */
/** @import { Board, Entry } from "../types.js" */
/** @typedef {{file: File, boards: Board[], current: number}} Read */

const SIGNATURES = { jpg: "\xff\xd8\xff", png: "\x89PNG", pdf: "%PDF" };
const MOST_FILE_MEGABYTES = 64; // as the server has it
export const [TYPED, PHOTO] = ["Typed puzzle", "Photo.jpg"];
export const READING = "Reading the puzzle…";

/**
 * Each file becomes an entry, and the first is shown.
 * @param {File[]} files
 * @param {{query?: Query, choose?: typeof likeliest}} [how] `choose` says which board opens first.
 * @returns {Promise<void>}
 */
export function openFiles(files, { query = {}, choose = likeliest } = {}) {
  const copies = Promise.allSettled(files.map(copyOf));
  return attempt("opening", READING, async (job) => {
    /** @type {Read[]} */
    const read = [];
    const failures = [];
    for (const [index, copy] of (await copies).entries()) {
      const { name } = files[index];
      if (files.length > 1) job.report(`Reading ${name}…`, index / files.length);
      try {
        if (copy.status === "rejected") throw copy.reason;
        const boards = await boardsOf(copy.value, query, job);
        read.push({ file: copy.value, boards, current: choose(boards) });
      } catch (error) {
        job.signal.throwIfAborted();
        if (!(error instanceof Problem)) throw error;
        if (files.length > 1) failures.push(`${name}: ${error.message}`);
        else if (copy.status === "rejected") throw error;
        else return offerWayOn(copy.value, error);
      }
    }
    if (read.length) await show(read);
    if (read.length > 1) showNote(`Opened ${read.length} files. The others are under Puzzles.`);
    if (failures.length) update({ error: { words: failures.join("\n") } });
  });
}

/** @param {string} text @param {Query} [query] */
export const openText = (text, query) => openFiles([new File([text], TYPED)], { query });

/** Makes entries of files that have been read. @param {Read[]} read */
export async function show(read) {
  const from = state.screen === "start" ? undefined : state.entry?.id;
  const replace = state.screen === "camera";
  const entries = await Promise.all(read.map(entryOf));
  const [{ id, name, file }] = entries;
  if (name === TYPED && (await file.text()) === state.draft.text) update({ draft: NO_DRAFT });
  const stored = entries.toReversed().map(keep);
  update({ replaced: from && !replace ? { from, to: id } : null });
  await go("desk", { id, replace, isNew: true });
  await Promise.all(stored);
}

/** Android takes a chosen file away once it changes, or once the app that holds it lets go.
 * @param {File} file */
async function copyOf(file) {
  if (file.size > MOST_FILE_MEGABYTES * 2 ** 20) {
    throw new Problem(
      `The file is over the limit of ${MOST_FILE_MEGABYTES} MB. Send a smaller one.`,
    );
  }
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    throw new Problem("The file could not be read. Save it on this device, and choose it again.");
  }
}

/** Throws the problem if the page knows no way round it. @param {File} file @param {Problem} problem */
function offerWayOn(file, problem) {
  /** @param {string} label @param {() => unknown} run */
  const offer = (label, run) =>
    update({ error: { words: problem.message, action: { label, run } } });
  if (problem.parameter === "kind") {
    return offer("It is an Akari", () => openFiles([file], { query: { kind: "akari" } }));
  }
  if (problem.code !== "no-board") throw problem;
  offer("Show where it is", async () => {
    await show([{ file, boards: [], current: 0 }]);
    if (state.entry?.type !== "pdf") await go("add");
  });
}

/** @param {File} file @param {Query} query @param {Job} job */
async function boardsOf(file, query, job) {
  const result = await askJson("read", file, { ...query, mesh: "true" }, job);
  return boardsIn(result, result.boards[0].page === null ? await textOf(file) : undefined);
}

/** Windows saves UTF-16, which `Blob.text` would take for UTF-8. @param {Blob} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]]).decode(bytes);
}

/** @param {Read} read @returns {Promise<Entry>} */
export async function entryOf({ file, boards, current }) {
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 4).arrayBuffer()));
  const signed = Object.entries(SIGNATURES).find(([, signature]) => start.startsWith(signature));
  const type = boards[0]?.read.page === null ? "text" : (signed?.[0] ?? "other");
  return {
    id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    name: file.name,
    file,
    type: /** @type {Entry["type"]} */ (type),
    history: begun(boards),
    current,
  };
}
