import assert from "node:assert/strict";
import { test } from "node:test";
import { chaos } from "#page/kinds/chaos/index.js";
import { liftReading } from "#page/work/older.js";

const puzzle = { size: 4, lights: [4], givens: { r4c4: 2 }, arrows: {}, kings: [], borders: [] };
const START = chaos.positionOf({ puzzle, progress: null });

const corrected = (position, cell, author, ...labels) =>
  labels.reduce((before, label) => {
    const keys = chaos.keypad(before, cell, { mode: "correct", author }).flat();
    return keys.find((key) => key.label === label).to;
  }, position);

test("a missed digit or border is added as the player's or as print", () => {
  const mine = corrected(START, "r1c1", "own", "3", "border below");
  assert.deepEqual(
    [mine.puzzle, mine.work.digits, mine.work.borders],
    [puzzle, { r1c1: 3 }, [["r1c1", "r2c1"]]],
  );
  const print = corrected(mine, "r1c1", "printed", "3", "border below");
  assert.deepEqual(
    [print.work, print.puzzle.givens.r1c1, print.puzzle.borders.length],
    [START.work, 3, 1],
  );
  assert.deepEqual(corrected(print, "r1c1", "printed", "3", "border below"), START);
});

test("a digit that is changed keeps its author", () => {
  assert.deepEqual(corrected(START, "r4c4", "own", "1").puzzle.givens, { r4c4: 1 });
});

test("a cell's symbol puts back all that the cell held", () => {
  const symbol = "own-3+arrow-up-left+king+printed-border-left+join-right+own-border-below";
  const position = chaos.withSymbol(START, "r2c2", symbol);
  assert.deepEqual(position.puzzle.arrows, { r2c2: ["NW"] });
  assert.deepEqual(chaos.withSymbol(START, "r2c2", chaos.symbolAt(position, "r2c2")), position);
  assert.deepEqual(chaos.withSymbol(position, "r2c2", chaos.symbolAt(START, "r2c2")), START);
});

test("a doubt that was stored in words offers the same two readings", () => {
  const read =
    "no digit, a printed border on the right, no border below, a printed arrow up and left";
  const or = "a printed 8, your border on the right, no arrow right, no king, a printed king";
  const doubts = [
    { cell: "r1c1", read, or, confidence: 0.6 },
    { cell: "r2c2", read: "your 2", or: "something hidden", confidence: 0.3 },
  ];
  liftReading({ kind: "chaos", doubts, corrections: [] });
  const offered = doubts.map((doubt) => chaos.choicesOf(doubt).map(chaos.nameOf));
  assert.deepEqual(offered, [[read, or], ["your 2"]]);
});
