import assert from "node:assert/strict";
import { test } from "node:test";
import { problemIn } from "#page/server/problem.js";

test("a proxy's own page is told in plain words", () => {
  const told = {
    413: /too large/,
    502: /cannot be reached/,
    504: /too long/,
    403: /sign in/,
    200: /sign in/,
  };
  for (const [status, words] of Object.entries(told)) {
    for (const body of ["<html><h1>nginx</h1></html>", "", "null", '{"detail": {"why": 1}}']) {
      const { message } = problemIn(Number(status), body);
      assert.match(message, words);
      assert.doesNotMatch(message, /HTTP|nginx|\d/);
    }
  }
});

test("the page's own control is named where the server says that its parameter would help", () => {
  const told = (parameter) =>
    problemIn(422, JSON.stringify({ code: "bad-text", detail: "Why.", parameter })).message;
  assert.match(told("size"), /^Why. See “Format and size”/);
  assert.equal(told(undefined), "Why.");
});

test("only a failure that may pass is worth another try", () => {
  const ours = (status, code) => problemIn(status, JSON.stringify({ code, detail: "Why." }));
  assert.deepEqual([ours(503, "busy").mayPass, ours(422, "damaged").mayPass], [true, false]);
  assert.equal(ours(422, "damaged").message, "Why.");
});
