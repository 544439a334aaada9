import assert from "node:assert/strict";
import { test } from "node:test";
import { keepAnswer } from "#page/work/answers.js";
import { asReading, boardsIn, hinted, likeliest, mended } from "#page/work/board.js";
import { reportOf } from "#page/work/report.js";
import { boardOf, doubt, jsonOf } from "./boards.js";

const ROWS = "1*./..#";

function answered(board, task, keys, telling) {
  const { doubts, unsure } = board.read;
  const json = jsonOf(ROWS, { status: "unique", doubts, unsure, ...keys });
  keepAnswer(board, task, json, { notes: [] });
  return reportOf(board, task, telling);
}

const mistake = (kind, cells, keys) => ({
  kind,
  cells,
  message: kind,
  sure: true,
  from: [],
  because: [],
  why: [],
  ...keys,
});
const link = (message, bulbs, empty, because) => ({ message, bulbs, empty, because });

test("only the doubts that matter to the task on show draw attention", () => {
  const board = boardOf(ROWS, {
    unsure: ["doubts"],
    doubts: [doubt("r1c1", "1", "2", false), doubt("r2c1", ".", "*")],
  });
  assert.deepEqual([...reportOf(board, "read").doubts.keys()], ["r2c1"]);
  const calm = { unsure: [], doubts: [doubt("r2c1", ".", "*", false)] };
  const { doubts, lines } = answered(board, "solve", { ...calm, solution: ["1.*", "*.#"] });
  assert.deepEqual([doubts.size, lines], [0, ["It is the only one."]]);
  const step = link("So.", [], ["r2c2"], []);
  assert.equal(reportOf(hinted(board, { ...calm, steps: [step] }), "hint").doubts.size, 0);
  assert.equal(asReading(board).doubts.length, 2);
});

test("a board that is read right has no doubt left, and goes to the server as accepted", () => {
  const keys = {
    unsure: ["cut", "doubts"],
    open_sides: ["top"],
    doubts: [doubt("r1c1", "1", "2")],
  };
  const board = { ...boardOf(ROWS, keys), vouched: true };
  const { doubts, caution } = reportOf(board, "read");
  assert.deepEqual([doubts.size, caution], [0, ""]);
  const { accepted, unsure, doubts: sent } = asReading(board);
  assert.deepEqual([accepted, unsure, sent], [true, [], []]);
});

test("a cut or improper board is never told flatly that it has no solution", () => {
  const none = { status: "none", conflict: ["r1c1"] };
  for (const task of ["solve", "check", "hint"]) {
    const cut = boardOf(ROWS, { unsure: ["cut", "improper"], open_sides: ["right", "bottom"] });
    const report = answered(cut, task, none);
    assert.deepEqual([report.headline, report.tone], ["Is this the whole board?", undefined]);
    assert.match(report.caution, /covered at the right and bottom/);
    const improper = answered(boardOf(ROWS), task, { ...none, unsure: ["improper"] });
    assert.match(
      `${improper.headline} ${improper.caution}`,
      /^Is it read right.*part.*misread.*rules.*misprint/,
    );
    assert.equal(answered(boardOf(ROWS), task, none).headline, "No solution");
  }
});

test("a correction may mend an improper board, so that is not said again until it is asked", () => {
  const board = boardOf(ROWS, { unsure: ["improper"] });
  assert.notEqual(reportOf(board, "read").caution, "");
  assert.equal(reportOf(mended(board, ["2..", "..#"], "r1c1"), "read").caution, "");
});

test("a printed answer is shown as such, and its puzzle opens first", () => {
  const printed = boardOf("1.*/*.#", { printed_answer: true });
  for (const task of ["read", "check", "hint"]) {
    assert.equal(answered(printed, task, { status: null }).headline, "A printed answer");
  }
  assert.equal(likeliest([printed, boardOf("1../..#")]), 1);
});

test("a note goes to its own board by its fields, with the page's advice by its code", () => {
  const note = (code, board, page) => ({ code, message: `${code}.`, board, page });
  const notes = [
    note("unsure", 1, 1),
    note("crosses", 2, 2),
    note("missed-board", null, 1),
    note("text", null, null),
  ];
  const boards = [jsonOf(ROWS), jsonOf(ROWS, { number: 2, page: 2 })];
  assert.deepEqual(
    boardsIn({ boards, notes }).map(({ warnings }) => warnings),
    [
      ["missed-board. A board can be added under ⋯.", "text."],
      ["crosses. If they stand for bulbs, say so under ⋯.", "text."],
    ],
  );
});

test("each rule is folded under the first wrong move that breaks it, and marked once unfolded", () => {
  const mistakes = [
    mistake("wrong-border", ["r1c1", "r1c2"]),
    mistake("wrong-digit", ["r1c2"]),
    mistake("repeat", ["r2c1"], { from: ["r1c2"] }),
    mistake("region-size", ["r2c2"], { from: ["r1c1", "r1c2"] }),
    mistake("clash", ["r1c3", "r2c3"]),
  ];
  const keys = { mistakes, score: { right: 3, wrong: 1, missing: 2 } };
  const { items, signs, wrongSides, asides } = answered(boardOf(ROWS), "check", keys);
  assert.deepEqual(
    items.map(({ kind, rules }) => [kind, ...rules.map((rule) => rule.kind)]),
    [["wrong-border", "region-size"], ["wrong-digit", "repeat"], ["clash"]],
  );
  assert.deepEqual([signs.wrong, wrongSides, signs.follows], [["r1c2"], [["r1c1", "r1c2"]], []]);
  assert.deepEqual(asides, ["Bulbs: 3 right, 1 wrong, 2 missing."]);
  const unfolded = answered(boardOf(ROWS), "check", keys, { detail: { index: 1, part: "rules" } });
  assert.deepEqual(unfolded.signs.follows, ["r2c1"]);
});

test("a chain is drawn a link at a time, without the other wrong moves, and only on request", () => {
  const why = [
    link("One.", [], ["r2c1"], ["r1c1"]),
    link("Two.", ["r2c2"], [], []),
    link("Three.", [], [], ["r1c1"]),
  ];
  const mistakes = [mistake("wrong-bulb", ["r1c2"], { why }), mistake("wrong-mark", ["r1c3"])];
  const told = (telling) => answered(boardOf("1*x/..#"), "check", { mistakes }, telling);
  assert.deepEqual([told().next, told().position], ["why", undefined]);
  const links = [0, 1, 2].map((each) => told({ detail: { index: 0, part: "why" }, link: each }));
  assert.deepEqual(
    links.map(({ lines, position, next, signs }) => [
      ...lines,
      position.join("/"),
      next,
      ...signs.broken,
    ]),
    [
      ["One.", "1*./x.#", "link"],
      ["Two.", "1*./x*#", "link"],
      ["Three.", "1*./x*#", "done", "r1c1"],
    ],
  );
});
