// An answer in words.

import { byId, element } from "./dom.js";
import { announce } from "./status.js";

const MOST_CELLS_NAMED = 12;

export function showAnswer(reading, task, answer) {
  const [tone, headline, ...details] = describe(reading, task, answer);
  const warnings = [...new Set([...reading.warnings, ...answer.warnings])];
  fill(tone, headline, details, warnings);
  const told = details.filter((part) => part.tagName !== "DETAILS");
  announce([`${headline}.`, ...told.map((part) => part.innerText), ...warnings].join(" "));
}

export const showPending = (headline) => fill("", headline, [], []);

function fill(tone, headline, details, warnings) {
  byId("answer").dataset.tone = tone;
  byId("headline").textContent = headline;
  byId("details").replaceChildren(...details);
  byId("warnings").replaceChildren(...warnings.map((words) => element("li", {}, words)));
}

const say = (words) => element("p", {}, words);
const list = (lines) => element("ul", {}, ...lines.map((line) => element("li", {}, line)));
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

function named(cells) {
  const more = cells.length - MOST_CELLS_NAMED;
  return cells.slice(0, MOST_CELLS_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The tone, the headline, and the elements under it. */
function describe(reading, task, answer) {
  const [rows, cols] = reading.shape;
  const refusal = reading.kind.refusalOf(task, reading.work);
  if (refusal) return ["", refusal[0], say(refusal[1])];
  if (task === "read") return ["", `Found a puzzle, ${cols} × ${rows}`, say(reading.kind.ADVICE)];
  if (answer.mistakes.length) return mistakes(reading.doubts, answer.mistakes);
  if (answer.status === "timeout") {
    const words = "This puzzle takes longer than the server allows. Is a clue missing?";
    return ["bad", "Out of time", say(words)];
  }
  if (answer.status === "none") {
    const { conflict } = answer;
    const cause = conflict.length ? `These cannot all hold: ${named(conflict)}. ` : "";
    return ["bad", "No solution", say(`${cause}Compare the grid with your puzzle.`)];
  }
  return task === "solve" ? solution(reading, answer) : verdict(reading, task, answer);
}

function solution(reading, answer) {
  const summary = element("summary", {}, "The solution in words");
  const inWords = element("details", {}, summary, list(reading.kind.solutionInWords(answer)));
  if (answer.status === "multiple") {
    const { ambiguous } = answer;
    const differ = ambiguous.length ? [say(`The solutions differ at ${named(ambiguous)}.`)] : [];
    return ["", "One of several solutions", ...differ, inWords];
  }
  const isSettled = reading.board.sure || !reading.warnings.length;
  const shown = answer.code ? [code(answer.code), inWords] : [inWords];
  if (isSettled) return ["good", "Solved", say("This is the only solution."), ...shown];
  return ["", "Solved, if the grid is read right", ...shown];
}

const code = (text) => element("p", { id: "code" }, "Solution code ", element("code", {}, text));

function verdict(reading, task, answer) {
  if (answer.verdict === "solved") {
    const headline = reading.steps.length ? "That was the last step" : "You solved it";
    return ["good", headline, say("Every rule is met.")];
  }
  if (task === "check") {
    const unlit = counted(answer.unlit.length, "cell");
    return ["good", "No mistakes so far", say(`Keep going: ${unlit} still to light.`)];
  }
  if (!answer.steps.length) return ["", "No forced step"];
  return ["", `Hint ${reading.steps.length + 1}`, say(answer.steps[0].message)];
}

/** The server takes a corrected grid as certain, so the doubts that are left are raised here. */
function mistakes(doubts, found) {
  const questioned = found.map(({ sure, cells, message }) => {
    const cell = sure && cells.find((name) => doubts.has(name));
    return cell ? { sure: false, message: `Is ${cell} read right? ${message}` } : { sure, message };
  });
  const isSure = questioned.some(({ sure }) => sure);
  const headline = isSure ? "Not quite right" : "There may be a mistake";
  return [isSure ? "bad" : "", headline, list(questioned.map(({ message }) => message))];
}
