// Each screen has an address, so that Reload stays on it and Back leaves it.

import { cancel } from "./status.js";
import { openBoard, state, update } from "./store.js";
import { open, resume } from "./work/actions.js";
import { find } from "./work/shelf.js";

/** @typedef {"start" | "camera" | "desk" | "boards" | "corners" | "add"} Screen */

const OF_AN_ENTRY = ["desk", "boards", "corners", "add"];

/** The address's screen, or the list of boards where that has nothing to show. */
export function screenOnShow() {
  const { screen, entry } = state;
  const needsBoard = screen === "desk" || screen === "corners";
  const needsPicture = screen === "add" || screen === "corners";
  const isEmpty = (needsBoard && !openBoard()) || (needsPicture && entry?.type === "text");
  return isEmpty ? "boards" : screen;
}

/**
 * @param {Screen} screen
 * @param {{id?: string, replace?: boolean, isNew?: boolean}} [how] The entry is the open one unless
 *   `id` is given.
 */
export function go(screen, { id = state.entry?.id, replace = false, isNew = false } = {}) {
  const hash = OF_AN_ENTRY.includes(screen) ? `#${screen}/${id}` : `#${screen}`;
  const address = screen === "start" ? location.pathname : hash;
  if (replace) history.replaceState(history.state, "", address);
  else history.pushState({ from: state.screen }, "", address);
  return follow(isNew);
}

/** Goes to a screen, by way of Back if that is where the user came from. @param {Screen} screen */
export function leaveFor(screen) {
  if (history.state?.from === screen) history.back();
  else go(screen, { replace: state.screen !== "desk" });
}

/**
 * Shows what the address names. A file that is still being read was wanted for the screen before.
 * @returns {Promise<void>}
 */
export async function follow(isNew = false) {
  const { hash } = location;
  const [name, id] = hash.slice(1).split("/");
  if (state.screen) cancel("opening");
  state.dialog?.close("");
  if (!OF_AN_ENTRY.includes(name)) {
    return update({ screen: name === "camera" ? name : "start", error: null });
  }
  const entry = await find(id);
  if (location.hash !== hash) return;
  if (!entry) return go("start", { replace: true });
  const isAnother = entry.id !== state.entry?.id;
  if (isAnother) open(entry);
  update({ screen: /** @type {Screen} */ (name), error: null });
  if (isAnother && !isNew) resume();
}
