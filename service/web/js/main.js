// The page: it draws the state whenever that changes.

import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Viewfinder } from "./camera/viewfinder.js";
import { html } from "./html.js";
import { acceptDropsAndPastes, isTyping } from "./intake.js";
import { follow } from "./routes.js";
import { Boards } from "./screens/boards.js";
import { Corners } from "./screens/corners.js";
import { Desk } from "./screens/desk.js";
import { Notices } from "./screens/notices.js";
import { Start } from "./screens/start.js";
import { state, subscribe } from "./store.js";
import { redo, undo } from "./work/actions.js";
import { listRecent } from "./work/shelf.js";

const SCREENS = {
  start: Start,
  camera: Viewfinder,
  desk: Desk,
  boards: Boards,
  corners: Corners,
  add: Corners,
};

function Page() {
  const [, setState] = useState(state);
  const { screen } = state;
  const key = screen === "start" || screen === "camera" ? screen : `${screen}/${state.entry?.id}`;
  useLayoutEffect(() => subscribe(() => setState(state)), []);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    document.querySelector("h1")?.focus();
  }, [key]);
  return html`${screen && html`<${SCREENS[screen]} key=${key} />`}<${Notices} />`;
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

render(html`<${Page} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
acceptDropsAndPastes();
addEventListener("keydown", undoOrRedo);
addEventListener("popstate", follow);
listRecent().then(follow);
