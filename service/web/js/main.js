// The page's entry point: its screens, and what is kept on the device.

import { Viewfinder } from "./camera/viewfinder.js";
import { html } from "./html.js";
import { acceptDropsAndPastes, keepDraft } from "./intake.js";
import { follow, screenOnShow } from "./routes.js";
import { Boards } from "./screens/boards.js";
import { Corners } from "./screens/corners.js";
import { Desk } from "./screens/desk.js";
import { Start } from "./screens/start.js";
import { mount } from "./shell/mount.js";
import { state } from "./store.js";
import { openShelf } from "./work/shelf.js";

const SCREENS = {
  start: Start,
  camera: Viewfinder,
  desk: Desk,
  boards: Boards,
  corners: Corners,
  add: Corners,
};

mount(() => {
  const screen = screenOnShow();
  const key = screen === "start" || screen === "camera" ? screen : `${screen}/${state.entry?.id}`;
  return screen && html`<${SCREENS[screen]} key=${key} />`;
});
acceptDropsAndPastes();
keepDraft();
addEventListener("popstate", () => follow());
openShelf().then(() => follow());
