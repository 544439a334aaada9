// Requests to the server. They wait out a full queue, and ask for the token when it is wanted.

import { pause } from "../status.js";
import { Problem, problemIn, tooSlow, unreachable } from "./problem.js";
import { replaceToken, token } from "./token.js";

/** @import { Job } from "../status.js" */
/** @typedef {Blob | FormData | string} Body */
/** @typedef {Record<string, string>} Query */

const BUSY_TRIES = 4;
const LONGEST_WAIT_SECONDS = 15;
const LIMIT_SECONDS = 150; // with no byte sent or received; the server's own deadline is 120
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

/** @param {string} route @param {Body} body @param {Query} query @param {Job} [job] */
export const ask = (route, body, query, job) =>
  request(`v1/${route}?${new URLSearchParams(query)}`, body, job);

/**
 * The finished request, whose `response` is a Blob. It shows its progress in `job`, and ends with it.
 * @param {string} url @param {Body | null} body @param {Job} [job]
 */
export async function request(url, body, job) {
  for (let busy = 0; ; ) {
    const sent = token;
    const reply = await send(url, body, sent, job);
    const isPage = reply.getResponseHeader("Content-Type")?.startsWith("text/html");
    if (reply.status === 200 && !isPage) return reply;
    const problem = problemIn(reply.status, await new Response(reply.response).text());
    if (problem.code === "unauthorized") {
      if (await replaceToken(sent)) continue;
      const details = { code: "unauthorized", mayPass: true };
      throw new Problem("This server needs its token before it answers.", details);
    }
    if (problem.code !== "busy" || ++busy === BUSY_TRIES) throw problem;
    await waitInLine(reply, job);
  }
}

/**
 * By XMLHttpRequest, because fetch cannot tell how much of a photo has been sent.
 * @param {string} url @param {Body | null} body @param {string | null} bearer @param {Job} [job]
 * @returns {Promise<XMLHttpRequest>}
 */
function send(url, body, bearer, job) {
  return new Promise((resolve, reject) => {
    job?.signal.throwIfAborted();
    const reply = new XMLHttpRequest();
    const abort = () => reply.abort();
    const isLong = body instanceof Blob && body.size > SLOW_UPLOAD_BYTES;
    let timer = 0;
    function allowMoreTime() {
      clearTimeout(timer);
      timer = setTimeout(
        () => {
          reject(tooSlow());
          abort();
        },
        1000 * (job?.limitSeconds ?? LIMIT_SECONDS),
      );
    }
    reply.open(body === null ? "GET" : "POST", url);
    reply.responseType = "blob";
    if (bearer) reply.setRequestHeader("Authorization", `Bearer ${bearer}`);
    reply.upload.onprogress = ({ loaded, total }) => {
      allowMoreTime();
      if (isLong) job?.report("Sending…", loaded / total);
    };
    if (isLong) reply.upload.onload = () => job?.report();
    reply.onprogress = allowMoreTime;
    reply.onload = () => resolve(reply);
    reply.onerror = reply.onabort = () => reject(unreachable());
    reply.onloadend = () => {
      clearTimeout(timer);
      job?.signal.removeEventListener("abort", abort);
    };
    job?.signal.addEventListener("abort", abort);
    allowMoreTime();
    reply.send(body);
  });
}

/** @param {XMLHttpRequest} reply @param {Job} [job] */
async function waitInLine(reply, job) {
  const asked = Number(reply.getResponseHeader("Retry-After")) || 1;
  const seconds = Math.min(asked, LONGEST_WAIT_SECONDS);
  job?.report(`The server is busy. Trying again in ${seconds} s…`);
  await pause(seconds * 1000);
  job?.report();
}
