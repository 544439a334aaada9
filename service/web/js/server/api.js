// Requests to the server. They wait out a full queue, and ask for the token when it is wanted.

import { Problem, unreachable } from "./problem.js";
import { replaceToken, token } from "./token.js";

/** @import { Job } from "../status.js" */
/** @typedef {Blob | FormData | string} Body */
/** @typedef {Record<string, string>} Query */

const BUSY_TRIES = 4;
const LONGEST_WAIT_SECONDS = 15;
const SLOW_UPLOAD_BYTES = 500_000;

/**
 * @param {string} route @param {Body} body @param {Query} query @param {Job} [job]
 * @returns {Promise<import("../types.js").Result>}
 */
export async function askJson(route, body, query, job) {
  const text = await (await ask(route, body, query, job)).response.text();
  job?.signal.throwIfAborted();
  return JSON.parse(text);
}

/**
 * The finished request, whose `response` is a Blob. It shows its progress in `job`, and ends with it.
 * @param {string} route @param {Body} body @param {Query} query @param {Job} [job]
 */
export async function ask(route, body, query, job) {
  const url = `v1/${route}?${new URLSearchParams(query)}`;
  for (let busy = 0; ; ) {
    const sent = token;
    const request = await send(url, body, sent, job);
    if (request.status === 200) return request;
    if (request.status === 401) {
      if (await replaceToken(sent)) continue;
      const details = { code: "unauthorized", mayPass: true };
      throw new Problem("This server needs its token before it answers.", details);
    }
    if (request.status !== 503 || ++busy === BUSY_TRIES) throw await problemOf(request);
    await waitInLine(request, job);
  }
}

/**
 * By XMLHttpRequest, because fetch cannot tell how much of a photo has been sent.
 * @param {string} url @param {Body} body @param {string | null} bearer @param {Job} [job]
 * @returns {Promise<XMLHttpRequest>}
 */
function send(url, body, bearer, job) {
  return new Promise((resolve, reject) => {
    job?.signal.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    request.open("POST", url);
    request.responseType = "blob";
    if (bearer) request.setRequestHeader("Authorization", `Bearer ${bearer}`);
    if (job && body instanceof Blob && body.size > SLOW_UPLOAD_BYTES) {
      request.upload.onprogress = ({ loaded, total }) => job.report("Sending…", loaded / total);
      request.upload.onload = () => job.report();
    }
    request.onload = () => resolve(request);
    request.onerror = request.onabort = () => reject(unreachable());
    request.onloadend = () => job?.signal.removeEventListener("abort", abort);
    job?.signal.addEventListener("abort", abort);
    request.send(body);
  });
}

/** @param {XMLHttpRequest} request @param {Job} [job] */
async function waitInLine(request, job) {
  const asked = Number(request.getResponseHeader("Retry-After")) || 1;
  const seconds = Math.min(asked, LONGEST_WAIT_SECONDS);
  job?.report(`The server is busy. Trying again in ${seconds} s…`);
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  job?.report();
}

/** @param {XMLHttpRequest} request */
async function problemOf({ status, response }) {
  const problem = await new Response(response).json().catch(() => null);
  const words = problem?.detail ?? `The server refused this, with HTTP status ${status}.`;
  return new Problem(words, { code: problem?.code, mayPass: status >= 500 || status === 408 });
}
