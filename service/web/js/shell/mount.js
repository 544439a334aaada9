// What lies round the screens of any entry point. It draws the state whenever that changes.

import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { html } from "../html.js";
import { state, subscribe } from "../store.js";
import { redo, undo } from "../work/actions.js";
import { isTyping, keepFocus } from "./focus.js";
import { Notices } from "./notices.js";
import { guardSecondTaps } from "./second-tap.js";

/** @typedef {() => import("preact").VNode | null} Draw A screen is new when its `key` is. */

/** @param {Draw} draw */
export function mount(draw) {
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  render(html`<${Shell} draw=${draw} />`, app);
  keepFocus(app);
  guardSecondTaps(app);
  addEventListener("keydown", undoOrRedo);
}

/** @param {{draw: Draw}} props */
function Shell({ draw }) {
  const [, setState] = useState(state);
  const screen = draw();
  useLayoutEffect(() => subscribe(() => setState(state)), []);
  useLayoutEffect(() => document.querySelector("h1")?.focus(), [screen?.key]);
  return html`<${Notices} /><div class="screen" key=${screen?.key}>${screen}</div>`;
}

/** @param {KeyboardEvent} event */
function undoOrRedo(event) {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const isEditing = (state.screen === "desk" || state.screen === "boards") && !state.dialog;
  if (!isEditing || isTyping(event) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}
