// Progress, errors, notes and questions.

import { Problem } from "./server/problem.js";
import { state, update } from "./store.js";

/** @typedef {{signal: AbortSignal, report: (words?: string, share?: number) => void}} Job */

const NOTE_MS = 3000;

/** @type {Map<string, AbortController>} */
const running = new Map();
let noteTimer = 0;

/**
 * Runs `work`, showing its progress and any error. It ends the earlier job of the same lane.
 * @param {"opening" | "answer" | "saving"} lane
 * @param {string} words
 * @param {(job: Job) => Promise<unknown>} work
 */
export async function attempt(lane, words, work) {
  cancel(lane);
  const controller = new AbortController();
  const { signal } = controller;
  running.set(lane, controller);
  /** @type {Job["report"]} */
  const report = (news = words, share = undefined) => {
    if (!signal.aborted) update({ busy: { ...state.busy, [lane]: { words: news, share } } });
  };
  update({ error: null });
  report();
  try {
    await work({ signal, report });
  } catch (error) {
    if (!signal.aborted) showError(error, () => attempt(lane, words, work));
  }
  if (!signal.aborted) cancel(lane);
}

/** @param {string} lane */
export function cancel(lane) {
  running.get(lane)?.abort();
  if (running.delete(lane)) update({ busy: { ...state.busy, [lane]: null } });
}

/** @param {unknown} error @param {() => unknown} [retry] */
export function showError(error, retry) {
  const action = retry && { label: "Try again", run: retry };
  if (error instanceof Problem) {
    return update({ error: { words: error.message, action: error.mayPass ? action : undefined } });
  }
  console.error(error);
  update({ error: { words: `Something went wrong on this page (${error}).`, action } });
}

/** @param {string} note */
export function showNote(note) {
  clearTimeout(noteTimer);
  update({ note });
  noteTimer = setTimeout(() => update({ note: "" }), NOTE_MS);
}

/**
 * Shows a dialog. It gives the value of the button that closed it, or else "".
 * @param {string} title
 * @param {import("./html.js").Markup} body
 * @returns {Promise<string>}
 */
export function showDialog(title, body) {
  state.dialog?.close("");
  return new Promise((resolve) => {
    /** @param {string} value */
    const close = (value) => {
      if (state.dialog?.close === close) update({ dialog: null });
      resolve(value);
    };
    update({ dialog: { title, body, close } });
  });
}
