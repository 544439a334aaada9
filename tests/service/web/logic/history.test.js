import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { screenOnShow } from "#page/routes.js";
import { openBoard, openBoards, state, update } from "#page/store.js";
import {
  canRedo,
  canUndo,
  chooseBoard,
  commit,
  move,
  open,
  redo,
  removeBoard,
  undo,
} from "#page/work/actions.js";
import { boardOf, entryOf } from "./boards.js";

mock.timers.enable({ apis: ["setTimeout"] });
beforeEach(() => update({ screen: "desk", replaced: null }));

const grids = () => openBoards().map(({ position }) => position.join("/"));

test("a move after Undo leaves nothing to redo", () => {
  open(entryOf("a", ".../..."));
  move(["x..", "..."]);
  undo();
  assert.deepEqual([grids(), canUndo(), canRedo()], [[".../..."], false, true]);
  move(["...", "..x"]);
  assert.equal(canRedo(), false);
});

test("nor can the puzzle that a paste brought be redone after a move", () => {
  open(entryOf("a", ".../..."));
  update({ replaced: { from: "a", to: "pasted" } });
  assert.equal(canRedo(), true);
  move(["x..", "..."]);
  assert.equal(canRedo(), false);
});

test("Undo past a board that was placed by hand shows the picture, and Redo the board", () => {
  open(entryOf("a"));
  commit(boardOf("../.."), "added board", 0);
  undo();
  assert.deepEqual([screenOnShow(), canRedo()], ["boards", true]);
  redo();
  assert.deepEqual([screenOnShow(), grids()], ["desk", ["../.."]]);
});

test("a board is removed, the open one stays open, and Undo brings it back with its work", () => {
  open(entryOf("a", "../..", "#./..", ".#/.."));
  move(["x.", ".."]);
  chooseBoard(2);
  removeBoard(0);
  assert.deepEqual(openBoard().position, [".#", ".."]);
  removeBoard(1);
  assert.deepEqual([grids(), state.entry.current], [["#./.."], 0]);
  undo();
  undo();
  assert.deepEqual(grids(), ["x./..", "#./..", ".#/.."]);
});

test("any run of edits, Undo and Redo follows a plain list with a place in it", () => {
  let seed = 1;
  const below = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  open(entryOf("a", "./.", "#/."));
  let [model, place] = [[grids()], 0];
  for (let step = 0; step < 2000; step++) {
    const choice = below(5);
    if (choice === 0) {
      undo();
      place = Math.max(0, place - 1);
    } else if (choice === 1) {
      redo();
      place = Math.min(model.length - 1, place + 1);
    } else {
      const [before, rows] = [model[place], `${below(5)}/.`];
      const index = below(before.length + 1);
      const isRemoval = choice === 2 && index < before.length;
      if (isRemoval) removeBoard(index);
      else commit(boardOf(rows), "correction", index);
      model = [
        ...model.slice(0, ++place),
        before.toSpliced(index, 1, ...(isRemoval ? [] : [rows])),
      ];
    }
    assert.deepEqual([grids(), canRedo()], [model[place], place < model.length - 1]);
    assert.equal(Boolean(openBoard()), model[place].length > 0);
  }
});
