// The link that opens the puzzle on a site where it can be played.

import { askJson } from "./api.js";
import { byId } from "./dom.js";
import { showNote } from "./status.js";

const link = byId("play");
let offered = null;
let losses = [];

/** It is hidden until it is right, so that it never leads to the grid before a correction. */
export async function offerPlay({ kind, corrected }) {
  const input = kind.asPlayable(corrected);
  const wanted = JSON.stringify(input);
  if (wanted === offered) return;
  [offered, link.hidden] = [wanted, true];
  if (!input) return;
  const result = await askJson("read", ...input).catch(() => null);
  if (wanted !== offered) return;
  if (result) [link.href, losses, link.hidden] = [result.boards[0].text, result.warnings, false];
  else offered = null; // the next change tries again
}

link.addEventListener("click", () => losses.length && showNote(losses.join(" ")));
