// Requests to the server. They wait out a full queue, and ask for the token when it is wanted.

import { replaceToken, token } from "./token.js";

const BUSY_TRIES = 4;
const LONGEST_WAIT_SECONDS = 15;
const SLOW_UPLOAD_BYTES = 500_000;

/** A failure, in words for the user. It `mayPass` if the same request could work later. */
export class Problem extends Error {
  constructor(message, { code = null, mayPass = false } = {}) {
    super(message);
    Object.assign(this, { code, mayPass });
  }
}

export const unreachable = () =>
  new Problem("The server cannot be reached. Check your connection, and that it is running.", {
    mayPass: true,
  });

export async function askJson(task, body, query, turn) {
  return JSON.parse(await (await ask(task, body, query, turn)).text());
}

/** The answer as a Blob. With a `turn`, the request shows its progress and ends with it. */
export async function ask(task, body, query, turn) {
  const url = `v1/${task}?${new URLSearchParams(query)}`;
  for (let busy = 0; ; ) {
    const sent = token;
    const request = await send(url, body, sent, turn);
    if (request.status === 200) return request.response;
    if (request.status === 401) {
      if (await replaceToken(sent)) continue;
      throw new Problem("This server needs its token before it answers.", { mayPass: true });
    }
    if (request.status !== 503 || ++busy === BUSY_TRIES) throw await problemOf(request);
    await waitInLine(request, turn);
  }
}

// XMLHttpRequest, because fetch cannot tell how much of a photo has been sent.
function send(url, body, bearer, turn) {
  return new Promise((resolve, reject) => {
    turn?.signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "blob";
    if (bearer) request.setRequestHeader("Authorization", `Bearer ${bearer}`);
    if (turn && body.size > SLOW_UPLOAD_BYTES) {
      request.upload.onprogress = ({ loaded, total }) =>
        turn.report("Sending the picture…", loaded / total);
      request.upload.onload = () => turn.report();
    }
    request.onload = () => resolve(request);
    request.onerror = request.onabort = () => reject(unreachable());
    turn?.signal.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}

async function waitInLine(request, turn) {
  const asked = Number(request.getResponseHeader("Retry-After")) || 1;
  const seconds = Math.min(asked, LONGEST_WAIT_SECONDS);
  turn?.report(`The server is busy. Trying again in ${seconds} s…`);
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  turn?.report();
}

async function problemOf({ status, response }) {
  const problem = await response.text().then(JSON.parse).catch(() => null);
  const words = problem?.detail ?? `The server refused this, with HTTP status ${status}.`;
  return new Problem(words, { code: problem?.code, mayPass: status >= 500 || status === 408 });
}
