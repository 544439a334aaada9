// Taking the puzzle away: as a picture file, or as text on the clipboard.

import { byId, element } from "./dom.js";
import { showNote } from "./status.js";

const SAVING_MS = 60_000;
const ENDINGS = { read: "read", solve: "solved", check: "checked", hint: "hint" };

export function savePicture(blob, sourceName, task) {
  const stem = sourceName?.replace(/\.[^.]*$/, "") || "akari";
  const download = `${stem}-${ENDINGS[task]}.${blob.type === "image/png" ? "png" : "jpg"}`;
  const href = URL.createObjectURL(blob);
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** Over plain HTTP there is no `navigator.clipboard`, so a selection is copied instead. */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    byId("copy-text").value = text;
    byId("copy-dialog").showModal();
    byId("copy-text").select();
    if (!document.execCommand("copy")) return; // it stays open, to be copied by hand
    byId("copy-dialog").close();
  }
  showNote("Copied the puzzle as text.");
}
