// Progress, errors, notes and questions.

import { Problem } from "./server/problem.js";
import { state, update } from "./store.js";

/**
 * @typedef {object} Job
 * @property {AbortSignal} signal
 * @property {(words?: string, share?: number) => void} report
 * @property {number} [limitSeconds] For each of its requests, if it is in more of a hurry than most.
 */

const NOTE_MS = 3000;
const PROBE_MS = 2000;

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

/** Ends all that is running. */
export function giveUp() {
  if (state.busy.answer) update({ task: "read" });
  for (const lane of [...running.keys()]) cancel(lane);
}

/** @param {unknown} error @param {() => unknown} [retry] */
export function showError(error, retry) {
  const action = retry && { label: "Try again", run: retry };
  if (!(error instanceof Problem)) {
    console.error(error);
    return update({ error: { words: `Something went wrong on this page (${error}).`, action } });
  }
  update({ error: { words: error.message, action: error.mayPass ? action : undefined } });
  if (retry && error.code === "unreachable") retryOnceBack(retry);
}

/** Only a server that was seen to be away can be back. Else this could go round for ever.
 * @param {() => unknown} retry */
async function retryOnceBack(retry) {
  const { error } = state;
  for (let wasAway = false; state.error === error; wasAway = true) {
    const probe = await fetch("healthz", { signal: AbortSignal.timeout(PROBE_MS) }).catch(
      () => null,
    );
    if (probe?.ok) return wasAway && state.error === error && retry();
    await pause(PROBE_MS);
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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
