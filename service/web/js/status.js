// Progress, errors and what a screen reader is told.

import { byId } from "./dom.js";

const NOTE_MS = 2200;
const bar = byId("progress").querySelector("progress");
let noteTimer;

export function announce(words) {
  byId("said").textContent = words;
}

/** With no share done, the bar just shows that something is going on. */
export function showProgress(words, share) {
  clearTimeout(noteTimer);
  byId("progress-words").textContent = words;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  bar.hidden = byId("progress").hidden = false;
}

export function hideProgress() {
  byId("progress").hidden = true;
}

export function showNote(words) {
  showProgress(words);
  announce(words);
  bar.hidden = true;
  noteTimer = setTimeout(hideProgress, NOTE_MS);
}

export function showError(words, retry) {
  byId("error-words").textContent = words;
  byId("retry").hidden = !retry;
  byId("retry").onclick = retry;
  byId("error").hidden = false;
  byId("error").scrollIntoView({ block: "nearest" });
}

export function hideError() {
  byId("error").hidden = true;
}
