// One piece of work at a time: starting a new one ends the last, so a late answer is never shown.

import { Problem } from "./api.js";
import { announce, hideError, hideProgress, showError, showProgress } from "./status.js";

let latest = new AbortController();

export function endTurn() {
  latest.abort();
  hideProgress();
  hideError();
}

/**
 * Runs `work(turn)`, showing its progress and any error. The work awaits everything through
 * `turn.wait`, which throws once a newer turn has begun.
 */
export async function takeTurn(words, work) {
  endTurn();
  latest = new AbortController();
  const { signal } = latest;
  const turn = {
    signal,
    report: (news = words, share) => signal.aborted || showProgress(news, share),
    wait: (promise) => promise.finally(() => signal.throwIfAborted()),
  };
  turn.report();
  announce(words);
  try {
    await work(turn);
  } catch (error) {
    if (!signal.aborted) explain(error, () => takeTurn(words, work));
  }
  if (!signal.aborted) hideProgress();
}

function explain(error, retry) {
  if (error instanceof Problem) return showError(error.message, error.mayPass ? retry : null);
  console.error(error);
  showError(`Something went wrong on this page (${error.message}).`, retry);
}
