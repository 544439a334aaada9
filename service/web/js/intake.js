// Choosing, typing, dropping and pasting a puzzle.

import { request } from "./server/api.js";
import { isTyping } from "./shell/focus.js";
import { attempt } from "./status.js";
import { NO_DRAFT, state, subscribe, update } from "./store.js";
import { recall, remember } from "./tab.js";
import { openFiles, openText, READING } from "./work/opening.js";

// It is in the document, since Safari forgets a loose input while its chooser is open.
const input = document.body.appendChild(document.createElement("input"));
Object.assign(input, { type: "file", hidden: true, multiple: true });
input.addEventListener("change", () => {
  const files = [...(input.files ?? [])];
  input.value = ""; // so that the same file can be chosen again
  if (files.length) openFiles(files);
});

export function chooseFiles({ byCamera = false } = {}) {
  Object.assign(input, { accept: byCamera ? "image/*" : "", multiple: !byCamera });
  if (byCamera) input.setAttribute("capture", "environment");
  else input.removeAttribute("capture");
  input.click();
}

/** @param {string} name */
export function openSample(name) {
  return attempt("opening", READING, async (job) => {
    const { response } = await request(`static/samples/${name}`, null, job);
    await openFiles([new File([response], name)]);
  });
}

export function acceptDropsAndPastes() {
  /** @param {boolean} isOver */
  const invite = (isOver) => document.body.classList.toggle("dropping", isOver);
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    invite(true);
  });
  document.addEventListener("dragleave", () => invite(false));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    invite(false);
    take(event, event.dataTransfer);
  });
  document.addEventListener("paste", (event) => {
    if (!isTyping(event) || event.clipboardData?.files.length) take(event, event.clipboardData);
  });
}

/** What is typed in the box outlasts a reload. */
export function keepDraft() {
  let draft = JSON.parse(recall("draft") ?? "null") ?? NO_DRAFT;
  update({ draft });
  subscribe(() => {
    if (state.draft !== draft) remember("draft", JSON.stringify(state.draft));
    draft = state.draft;
  });
}

/** @param {Event} event @param {DataTransfer | null} transfer */
function take(event, transfer) {
  const [files, text] = [[...(transfer?.files ?? [])], transfer?.getData("text/plain") ?? ""];
  if (state.dialog || !(files.length || text.trim())) return;
  event.preventDefault();
  if (files.length) return openFiles(files);
  const isBoxFree = state.screen === "start" && !state.draft.text;
  if (isBoxFree) update({ draft: { ...state.draft, text } }); // to mend, if it is refused
  openText(text);
}
