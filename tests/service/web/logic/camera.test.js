import assert from "node:assert/strict";
import { test } from "node:test";
import { aimedAt } from "#page/camera/aim.js";
import { Pool } from "#page/camera/pool.js";
import { boardOf, doubt } from "./boards.js";

const ROWS = "1....../......./......./....#../.......";

const glared = (rows, cell) =>
  boardOf(rows, { unsure: ["hidden"], doubts: [doubt(cell, ".", "#")] });
const pooled = (pool, boards) => boards.map((board) => pool.add(board)).at(-1);

test("two sure frames must agree", () => {
  const pool = new Pool();
  assert.equal(pool.add(boardOf(ROWS)), null);
  assert.equal(pool.add(boardOf(ROWS.replace("1", "2"))), null);
  assert.equal(pool.add(boardOf(ROWS.replace("1", "2"))).board.position[0][0], "2");
});

test("glare that moves is seen through, and glare that stays is not", () => {
  const [left, right] = [
    glared(ROWS.replace("1", "."), "r1c1"),
    glared(ROWS.replace("#", "."), "r4c5"),
  ];
  assert.equal(pooled(new Pool(), [left, left, left, left]), null);
  assert.equal(pooled(new Pool(), [left, right, right]), null);
  const { board } = pooled(new Pool(), [left, right, left, right]);
  assert.deepEqual(
    [board.position.join("/"), board.obscured, board.read.sure],
    [ROWS, ["r4c5"], true],
  );
});

test("a pencil ring that does not matter holds nothing up, however it flickers, and stays doubtful", () => {
  const pool = new Pool();
  const [, shot] = ["1*", "1."].map((start) => {
    const ring = (matters) => [doubt("r1c2", start[1], "x", matters)];
    const board = boardOf(ROWS.replace("1.", start), { unsure: ["doubts"], doubts: ring(true) });
    return pool.add(board, { sure: true, doubts: ring(false) });
  });
  assert.deepEqual(
    shot.board.read.doubts.map(({ cell }) => cell),
    ["r1c2"],
  );
});

test("frames of a cut board, or of another board, are no witnesses", () => {
  const cut = boardOf(ROWS, { unsure: ["cut"] });
  assert.equal(pooled(new Pool(), [cut, cut, boardOf(ROWS)]), null);
  assert.equal(pooled(new Pool(), [boardOf(ROWS), boardOf("1./.."), boardOf(ROWS)]), null);
});

test("the board in the middle of the frame is the one that is aimed at", () => {
  const square = (x, y, side) =>
    boardOf("..", {
      corners: [
        [x, y],
        [x + side, y],
        [x + side, y + side],
        [x, y + side],
      ],
    });
  const frame = { width: 640, height: 480 };
  assert.equal(aimedAt([square(0, 100, 200), square(230, 100, 200)], frame), 1);
  assert.equal(aimedAt([square(220, 0, 150), square(220, 260, 150)], frame), 1);
  assert.equal(aimedAt([square(0, 50, 330), square(340, 220, 40)], frame), 0);
});
