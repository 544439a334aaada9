// From files to entries. Nothing on show is replaced until the new thing has been read.

import { go } from "../routes.js";
import { askJson } from "../server/api.js";
import { Problem } from "../server/problem.js";
import { attempt, showNote } from "../status.js";
import { state, update } from "../store.js";
import { boardsIn, likeliest } from "./board.js";
import { begun } from "./history.js";
import { keep, makeRoom } from "./shelf.js";

/** @import { Job } from "../status.js" */
/** @import { Board, Entry } from "../types.js" */
/** @typedef {{file: File, boards: Board[]}} Read */

const SIGNATURES = { jpg: "\xff\xd8\xff", png: "\x89PNG", pdf: "%PDF" };
const TYPED = "Typed puzzle";
export const READING = "Reading the puzzle…";

/**
 * Each file becomes an entry, and the first is shown.
 * @param {File[]} files @param {import("../server/api.js").Query} [query]
 */
export function openFiles(files, query = {}) {
  return attempt("opening", READING, async (job) => {
    /** @type {Read[]} */
    const read = [];
    const failures = [];
    for (const [index, file] of files.entries()) {
      if (files.length > 1) job.report(`Reading ${file.name}…`, index / files.length);
      try {
        read.push({ file, boards: await boardsOf(file, query, job) });
      } catch (error) {
        job.signal.throwIfAborted();
        if (!(error instanceof Problem)) throw error;
        if (files.length > 1) failures.push(`${file.name}: ${error.message}`);
        else if (error.code === "no-board") return offerPlacing(file, error.message);
        else throw error;
      }
    }
    if (read.length) await show(read);
    if (read.length > 1) showNote(`Opened ${read.length} files. The others are under Puzzles.`);
    if (failures.length) update({ error: { words: failures.join("\n") } });
  });
}

/** @param {string} text @param {import("../server/api.js").Query} [query] */
export const openText = (text, query) => openFiles([new File([text], TYPED)], query);

/** Makes entries of files that have been read. @param {Read[]} read */
export async function show(read) {
  const from = state.screen === "start" ? undefined : state.entry?.id;
  const replace = state.screen === "camera";
  await makeRoom();
  const made = await Promise.all(read.map(entryOf));
  const stored = made.toReversed().map(([entry, bytes]) => keep(entry, bytes));
  const [[{ id, name }]] = made;
  update({ replaced: from && !replace ? { from, to: id } : null });
  await go("desk", { id, replace });
  if (name === TYPED) update({ draft: "" });
  await Promise.all(stored);
}

/** @param {File} file @param {string} words */
function offerPlacing(file, words) {
  const run = async () => {
    await show([{ file, boards: [] }]);
    if (state.entry?.type !== "pdf") await go("add");
  };
  update({ error: { words, action: { label: "Show where it is", run } } });
}

/** @param {File} file @param {import("../server/api.js").Query} query @param {Job} job */
async function boardsOf(file, query, job) {
  const result = await askJson("read", file, { ...query, mesh: "true" }, job);
  return boardsIn(result, result.boards[0].page === null ? await textOf(file) : undefined);
}

/** Windows saves UTF-16, which `Blob.text` would take for UTF-8. @param {Blob} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]]).decode(bytes);
}

/** The bytes are copied, since the file itself may be moved. @param {Read} read */
async function entryOf({ file, boards }) {
  const bytes = await file.arrayBuffer();
  const start = String.fromCharCode(...new Uint8Array(bytes.slice(0, 4)));
  const signed = Object.entries(SIGNATURES).find(([, signature]) => start.startsWith(signature));
  const type = boards[0]?.read.page === null ? "text" : (signed?.[0] ?? "other");
  /** @type {Entry} */
  const entry = {
    id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    name: file.name,
    file: new Blob([bytes]),
    type: /** @type {Entry["type"]} */ (type),
    history: begun(boards),
    current: likeliest(boards),
  };
  return /** @type {const} */ ([entry, bytes]);
}
