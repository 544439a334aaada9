// The server's token: asked for when it is needed, and kept until the tab is closed.

import { agrees, byId } from "./dom.js";

const KEY = "akari-token";
let asking = null;

export let token = withStorage((storage) => storage.getItem(KEY));

/** Requests that were refused together share one question. False if the user gives none. */
export async function replaceToken(refused) {
  if (token !== refused) return true;
  asking ??= ask().finally(() => (asking = null));
  return asking;
}

async function ask() {
  byId("token-help").textContent = token
    ? "That token was not accepted. Check it and try again."
    : "Ask whoever runs it for the value of AKARI_TOKEN.";
  byId("token").value = "";
  if (!(await agrees(byId("token-dialog")))) return false;
  token = byId("token").value.trim();
  withStorage((storage) => storage.setItem(KEY, token));
  return true;
}

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // a browser that blocks storage asks again after a reload
  }
}
