// Every way to bring a puzzle. Each calls `open` with a function that promises the Blob.

import { unreachable } from "./api.js";
import { byId } from "./dom.js";

export function acceptPuzzles(open) {
  // A file input opens the camera even over plain HTTP, where getUserMedia does not exist.
  acceptFiles(byId("take"), byId("camera"), open);
  acceptFiles(byId("choose"), byId("file"), open);
  acceptTyping(open);
  acceptDrops(open);
  document.addEventListener("paste", (event) => {
    const isTyping = event.target.closest?.("input, textarea") && !event.clipboardData.files.length;
    if (!isTyping) take(event, event.clipboardData, open);
  });
  for (const sample of document.querySelectorAll("[data-sample]")) {
    sample.addEventListener("click", () => open(() => fetchSample(sample.dataset.sample)));
  }
}

function acceptFiles(button, input, open) {
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = ""; // so that the same file can be chosen again
    if (file) open(async () => file);
  });
}

function acceptTyping(open) {
  byId("typed").addEventListener("submit", (event) => {
    event.preventDefault();
    open(async () => new Blob([byId("text").value]));
  });
}

function acceptDrops(open) {
  const invite = (isOver) => document.body.classList.toggle("dropping", isOver);
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    invite(true);
  });
  document.addEventListener("dragleave", () => invite(false));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    invite(false);
    take(event, event.dataTransfer, open);
  });
}

function take(event, transfer, open) {
  const [file] = transfer.files;
  const text = transfer.getData("text/plain");
  if (document.querySelector("dialog[open]") || !(file || text.trim())) return;
  event.preventDefault();
  if (!file) byId("text").value = text; // where it can be mended if it is refused
  open(async () => file ?? new Blob([text]));
}

async function fetchSample(name) {
  const response = await fetch(`static/samples/${name}`).catch(() => null);
  if (!response?.ok) throw unreachable();
  return new File([await response.blob()], name);
}
