// The server's token: asked for when it is needed, and kept until the tab is closed.

import { html } from "../html.js";
import { showDialog } from "../status.js";
import { recall, remember } from "../tab.js";

/** @type {Promise<boolean> | null} */
let asking = null;

export let token = recall("token");

/** @param {string} given */
export function keepToken(given) {
  token = given;
  remember("token", given);
}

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
  keepToken(typed);
  return true;
}
