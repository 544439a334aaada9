// What there is to say and to mark about a board, given the task and its answer.

import { cellsNamedIn } from "../cells.js";
import { kindOf } from "../kinds/index.js";
import { counted, listed } from "../words.js";
import { answerOf } from "./answers.js";
import { ABOUT_THE_PUZZLE, doubtsOf, hasWork, reasonsOf, sizeOf } from "./board.js";
import { onMistakes } from "./mistakes.js";

/** @import { SignName } from "../board/signs.js" */
/** @import { Board, Cell, Task } from "../types.js" */
/** @import { Answer } from "./answers.js" */
/** @typedef {Pick<import("../store.js").State, "link" | "detail">} Telling */

/**
 * @typedef {object} Said
 * @property {string} headline
 * @property {"good" | "bad"} [tone] Only a verdict on the player's work, or a failure, has one.
 * @property {string[]} lines
 * @property {import("./mistakes.js").Item[]} [items] The mistakes.
 * @property {{title: string, lines: string[]}} [folded] What is said only on request.
 * @property {unknown} [position] What is drawn, if it is not the board's own.
 * @property {Partial<Record<SignName, Cell[]>>} [signs]
 * @property {Cell[][]} [wrongSides] Each as the two cells that share it.
 * @property {Cell[]} [focus] The cells to bring into view.
 * @property {boolean} [isSolution] It is shown whole, and hides any work in the picture.
 * @property {"check" | "hint" | "link" | "hide" | "why" | "done"} [next]
 * @property {boolean} [canTakeOut]
 * @property {boolean} [isAwaited] The server has not answered.
 * @property {number} [links] How many parts it is told in.
 */

/**
 * @typedef {object} Doubted
 * @property {Map<Cell, string[]>} doubts Those that matter to this task, with what each may be.
 * @property {string} caution Why the reading as a whole needs a look.
 * @property {boolean} isSuspect It may not be the whole puzzle, which is then said first.
 * @property {string[]} asides
 */

/** @typedef {Said & Doubted} Report */

const MOST_WORDS_AT_ONCE = 32;
/** @type {Telling} */
const IN_FULL = { link: Infinity, detail: null };
export const DOING = { solve: "Solving…", check: "Checking…", hint: "Finding a hint…" };

/** @type {Record<string, string>} */
const REASONS = {
  edge: "It is not clear where the board ends.",
  fit: "The board’s lines were hard to follow.",
  small: "The cells are very small in the picture.",
  kind: "This may be another kind of puzzle.",
};

/** @param {Board} board @param {Task} task @param {Telling} [telling] @returns {Report} */
export function reportOf(board, task, telling = IN_FULL) {
  const answer = answerOf(board, task);
  const confidence = answer ?? (task === "hint" ? board.hint?.confidence : undefined);
  const reasons = reasonsOf(board, confidence);
  const said = saidOf(board, task, reasons, telling);
  const notes = said.links ? [] : [...scoreOf(board, answer), ...(answer?.warnings ?? [])];
  return {
    ...said,
    doubts: doubtsOf(board, confidence),
    caution: cautionOf(board, reasons),
    isSuspect: reasons.some((why) => ABOUT_THE_PUZZLE.includes(why)),
    asides: [...new Set([...notes, ...board.warnings])],
  };
}

/** @param {Board} board @param {Task} task @param {string[]} reasons @param {Telling} telling @returns {Said} */
function saidOf(board, task, reasons, telling) {
  const [answer, isSure] = [answerOf(board, task), reasons.length === 0];
  if (board.read.printed_answer && task !== "solve") {
    const words =
      "This is the publisher’s answer to a puzzle on the same page, so it gets no verdict.";
    return { headline: "A printed answer", lines: [words] };
  }
  if (task === "read") return atRest(board);
  if (task === "hint" && board.hint && (!answer || answer.steps.length))
    return hint(board, telling.link);
  if (!answer || answer.steps.length) return { headline: DOING[task], lines: [], isAwaited: true };
  if (answer.mistakes.length) return onMistakes(board, answer.mistakes, isSure, telling);
  if (!answer.status) return { headline: "No answer", lines: [] };
  if (answer.status === "timeout") {
    const words = "This puzzle takes longer than the server allows. Is a clue missing?";
    return { tone: "bad", headline: "Out of time", lines: [words] };
  }
  if (answer.status === "none") return conflict(board, answer.conflict, reasons);
  return task === "solve" ? solution(board, answer, isSure) : verdict(board, task, answer, isSure);
}

/** A board that is cut off is improper for that reason. @param {Board} board @param {string[]} reasons */
function cautionOf({ read: { open_sides } }, reasons) {
  const others = reasons.flatMap((why) => REASONS[why] ?? []);
  if (reasons.includes("cut")) {
    const where = open_sides.length ? `the ${listed(open_sides)}` : "one side";
    others.unshift(`The board may be cut off or covered at ${where}. If so, take it again, whole.`);
  } else if (reasons.includes("improper")) {
    others.unshift(
      "As read, it does not have exactly one solution. Perhaps only part of it shows, a cell was misread, it has other rules, or it is a misprint.",
    );
  }
  return others.join(" ");
}

/** @param {Board} board @param {Answer} [answer] */
function scoreOf(board, answer) {
  if (!answer?.score || !hasWork(board)) return [];
  const { right, wrong, missing } = answer.score;
  return [`${kindOf(board.read).scored}: ${right} right, ${wrong} wrong, ${missing} missing.`];
}

/** @param {Board} board @returns {Said} */
function atRest(board) {
  if (hasWork(board)) {
    const lines = ["Check says whether it is right so far. Hint gives one step."];
    return { headline: "Your work", lines, next: "check" };
  }
  const headline = `${kindOf(board.read).name}, ${sizeOf(board)}`;
  return { headline, lines: ["Play it here, take a hint, or press Solve to see the solution."] };
}

/** What a hint places is drawn only with its last link. @param {Board} board @param {number} link */
function hint(board, link) {
  const { step, before } = /** @type {NonNullable<Board["hint"]>} */ (board.hint);
  const isLong = step.message.split(" ").length > MOST_WORDS_AT_ONCE;
  const links = isLong ? step.message.split(/(?<=\.) /) : [step.message];
  const isLast = link >= links.length - 1;
  const line = links[Math.min(link, links.length - 1)];
  const settled = kindOf(board.read).cellsOfStep(step);
  const reason = [...cellsNamedIn(line), ...(isLast ? step.because : [])];
  return /** @type {Said} */ ({
    headline: `Hint ${board.hints}`,
    lines: [line],
    position: isLast ? board.position : before,
    signs: { named: reason, hint: settled },
    focus: [...settled, ...cellsNamedIn(line)],
    next: isLast ? (kindOf(board.read).isFull(board.position) ? "check" : "hint") : "link",
    links: links.length,
  });
}

/** @param {Board} board @param {Cell[]} cells @param {string[]} reasons @returns {Said} */
function conflict({ read }, cells, reasons) {
  const cause =
    cells.length > 1
      ? `These cannot all hold: ${listed(cells)}.`
      : `What ${cells[0]} needs cannot be met.`;
  const lines = [
    ...(cells.length ? [cause] : []),
    `If a cell is ${read.page ? "misread" : "mistyped"}, mend it under Correct.`,
  ];
  const said = { lines: [lines.join(" ")], signs: { broken: cells }, focus: cells };
  if (!reasons.length) return { ...said, tone: "bad", headline: "No solution" };
  return {
    ...said,
    headline: reasons.includes("cut") ? "Is this the whole board?" : "Is it read right?",
  };
}

/** @param {Board} board @param {Answer} answer @param {boolean} isSure @returns {Said} */
function solution(board, answer, isSure) {
  const kind = kindOf(board.read);
  const { ambiguous, status } = answer;
  const only = `It is the only one${isSure ? "" : ", if the board is read right"}.`;
  const differ = ambiguous.length ? [`They differ at ${listed(ambiguous)}.`] : [];
  return {
    headline: status === "unique" ? "The solution" : "One of several solutions",
    lines: [...(status === "unique" ? [only] : differ), ...kind.notesOn(answer)],
    folded: { title: "The solution in words", lines: kind.solutionInWords(answer) },
    position: kind.solved(board.position, answer),
    signs: { named: ambiguous },
    isSolution: true,
    next: "hide",
  };
}

/** @param {Board} board @param {Task} task @param {Answer} answer @param {boolean} isSure @returns {Said} */
function verdict(board, task, { verdict, unlit }, isSure) {
  const tone = isSure ? "good" : undefined;
  const ifRead = isSure ? "" : ", if the board is read right";
  if (verdict === "solved") {
    const helped = board.hints ? ` You took ${counted(board.hints, "hint")}.` : "";
    const headline = isSure ? "You solved it" : "It looks solved";
    return { tone, headline, lines: [`Every rule is met${ifRead}.${helped}`] };
  }
  if (task === "hint") {
    const words = "More than one solution fits from here, so the next move is your choice.";
    return { headline: "No forced step", lines: [words] };
  }
  if (!hasWork(board)) {
    return { headline: "Nothing to check yet", lines: ["No move has been made."], next: "hint" };
  }
  const left = unlit.length ? ` ${counted(unlit.length, "cell")} still to light.` : "";
  const lines = [`All of it fits a solution${ifRead}.${left}`];
  return { tone, headline: "No mistakes so far", lines, signs: { unlit }, next: "hint" };
}
