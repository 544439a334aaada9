import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createStore, get, keys, set } from "idb-keyval";
import { described } from "#page/screens/recent.js";
import { openBoard, state, update } from "#page/store.js";
import { open } from "#page/work/actions.js";
import { find, keep, openShelf, remove } from "#page/work/shelf.js";
import { entryOf } from "./boards.js";

const store = createStore("akari-vision-1", "entries");
const [thisTab, otherTab] = [await openShelf(), new BroadcastChannel("akari-vision")];
after(() => {
  thisTab.close();
  otherTab.close();
});

async function until(happened) {
  while (!(await happened())) await new Promise(setImmediate);
}

test("every puzzle is kept until it is removed, played or not", async () => {
  const ids = Array.from({ length: 30 }, (_, index) => `plain${index}`);
  for (const id of ids) await keep(entryOf(id, "../.."));
  assert.deepEqual(
    state.recent.map(({ id }) => id),
    ids.toReversed(),
  );
  assert.equal((await keys(store)).length, 3 * ids.length);
  await remove(ids);
  assert.deepEqual([await keys(store), state.recent, await find(ids[0])], [[], [], undefined]);
});

test("a full store is said, and the file is stored with the first edit that fits", async (t) => {
  const put = t.mock.method(IDBObjectStore.prototype, "put", () => {
    throw new DOMException("", "QuotaExceededError");
  });
  await keep(entryOf("late", "../.."));
  assert.match(state.error.words, /no room left/);
  put.mock.restore();
  await keep(entryOf("late", "x./.."));
  assert.equal(new TextDecoder().decode(await get("file/late", store)), "late");
});

test("another tab's work arrives, and this one keeps its board and the answer on show", async () => {
  await keep(entryOf("book", "../..", "#./.."));
  open(await find("book"));
  update({ task: "solve" });
  const mine = openBoard();
  const { file, ...theirs } = { ...entryOf("book", "../..", "#x/.."), current: 1 };
  await set("work/book", theirs, store);
  otherTab.postMessage("book");
  await until(() => state.entry.history.present.boards[1].position[0] === "#x");
  assert.equal(openBoard(), mine);
  assert.equal(state.task, "solve");
});

test("a name that many puzzles share gives way to the size and kind", () => {
  const cover = { kind: "akari", position: ["...", "..."] };
  const named = (name) => described({ name, cover, boards: 1, isEdited: false, time: 1e12 });
  for (const name of ["Typed puzzle", "image.png", "image.jpg", "Photo.jpg"]) {
    assert.equal(named(name).title, "3 × 2 Akari");
  }
  const { title, facts, when } = named("sunday.png");
  assert.deepEqual([title, facts], ["sunday.png", "3 × 2"]);
  assert.match(when, /2001/);
});
