// Each screen has an address, so that Reload stays on it and Back leaves it.

import { state, update } from "./store.js";
import { find } from "./work/shelf.js";

/** @typedef {"start" | "camera" | "desk" | "boards" | "corners" | "add"} Screen */

const OF_AN_ENTRY = ["desk", "boards", "corners", "add"];

/**
 * @param {Screen} screen
 * @param {{id?: string, replace?: boolean}} [how] The entry is the open one unless `id` is given.
 */
export function go(screen, { id = state.entry?.id, replace = false } = {}) {
  const hash = OF_AN_ENTRY.includes(screen) ? `#${screen}/${id}` : `#${screen}`;
  const address = screen === "start" ? location.pathname : hash;
  if (replace) history.replaceState(history.state, "", address);
  else history.pushState({ from: state.screen }, "", address);
  return follow();
}

/** Goes to a screen, by way of Back if that is where the user came from. @param {Screen} screen */
export function leaveFor(screen) {
  if (history.state?.from === screen) history.back();
  else go(screen, { replace: state.screen !== "desk" });
}

/** Shows what the address names. @returns {Promise<void>} */
export async function follow() {
  const { hash } = location;
  const [name, id] = hash.slice(1).split("/");
  state.dialog?.close("");
  if (!OF_AN_ENTRY.includes(name)) {
    return update({ screen: name === "camera" ? name : "start", error: null });
  }
  const entry = await find(id);
  if (location.hash !== hash) return;
  if (!entry) return go("start", { replace: true });
  const board = entry.history.present.boards[entry.current];
  const isPossible = entry.type === "text" ? name === "desk" : board || name === "add";
  const screen = /** @type {Screen} */ (isPossible || name === "boards" ? name : "boards");
  if (entry.id !== state.entry?.id) {
    const page = board?.read.page ?? 1;
    update({ entry, screen, page, task: "read", mode: "play", view: "board", selected: null });
  }
  update({ screen, error: null });
}
