// The entry point of `akari review`, which corrects a batch's folder with the page's own parts.

import { html } from "../html.js";
import { Placer } from "../screens/placer.js";
import { keepToken } from "../server/token.js";
import { mount } from "../shell/mount.js";
import { openBoard } from "../store.js";
import { list, place, storeEdits } from "./actions.js";
import { Desk } from "./desk.js";
import { End } from "./end.js";
import { listenToKeys } from "./keys.js";
import { change, review } from "./state.js";

/** The secret leaves the address, and so the browser's history, and stays with this tab. */
function enter() {
  if (location.hash) keepToken(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  list(false);
}

mount(() => {
  if (!review.folder) return null;
  if (!review.row) return html`<${End} key="end" />`;
  if (!review.placing) return html`<${Desk} key="desk" />`;
  return html`<${Placer} key="placer" board=${review.placing === "move" ? openBoard() : null}
    onPlace=${place} onLeave=${() => change({ placing: null })} />`;
});
storeEdits();
listenToKeys();
addEventListener("hashchange", enter);
enter();
