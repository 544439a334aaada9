// The server's token: asked for when it is needed, and kept until the tab is closed.

import { html } from "../html.js";
import { showDialog } from "../status.js";

const KEY = "akari-token";

/** @type {Promise<boolean> | null} */
let asking = null;

export let token = withStorage((storage) => storage.getItem(KEY));

/**
 * Requests that were refused together share one question. False if the user gives none.
 * @param {string | null} refused
 */
export async function replaceToken(refused) {
  if (token !== refused) return true;
  asking ??= ask().finally(() => {
    asking = null;
  });
  return asking;
}

async function ask() {
  let typed = "";
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = ({ currentTarget }) => {
    typed = currentTarget.value.trim();
  };
  const help = token
    ? "That token was not accepted. Check it and try again."
    : "Ask whoever runs it for the token.";
  const body = html`<p>${help}</p>
    <label>Token<input type="password" required pattern="[ -~]+" autocomplete="off"
      title="Plain letters, digits and punctuation" onInput=${onInput} /></label>
    <button class="primary" value="yes">Continue</button>`;
  if (!(await showDialog("This server needs a token", body))) return false;
  token = typed;
  withStorage((storage) => storage.setItem(KEY, typed));
  return true;
}

/** @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // a browser that blocks storage asks again after a reload
  }
}
