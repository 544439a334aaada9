// What there is to say and to mark about a board, given the task and its answer.

import { cellsNamedIn } from "../cells.js";
import { kindOf } from "../kinds/index.js";
import { counted, listed } from "../words.js";
import { answerOf } from "./answers.js";
import { doubtsOf, hasWork, reasonsOf, sizeOf } from "./board.js";

/** @import { SignName } from "../board/signs.js" */
/** @import { Board, Cell, Mistake, Task } from "../types.js" */
/** @import { Answer } from "./answers.js" */

/**
 * @typedef {object} Report
 * @property {string} headline
 * @property {"good" | "bad"} [tone] Only a verdict on the player's work, or a failure, has one.
 * @property {string[]} lines
 * @property {{title: string, lines: string[]}} [folded] What is said only on request.
 * @property {unknown} [position] What is drawn, if it is not the board's own.
 * @property {Partial<Record<SignName, Cell[]>>} [signs]
 * @property {Cell[]} [focus] The cells to bring into view.
 * @property {boolean} [isSolution] It is shown whole, and hides any work in the picture.
 * @property {"check" | "hint" | "link" | "hide" | "clear"} [next]
 * @property {boolean} [isAwaited] The server has not answered.
 * @property {number} [links] How many parts a hint is told in.
 */

const MOST_WORDS_AT_ONCE = 32;
export const DOING = { solve: "Solving…", check: "Checking…", hint: "Finding a hint…" };

/** @type {Record<string, string>} */
const REASONS = {
  cut: "The board may run off the picture.",
  edge: "It is not clear where the board ends.",
  fit: "The board’s lines were hard to follow.",
  small: "The cells are very small in the picture.",
  kind: "This may be another kind of puzzle.",
  hidden: "Some cells are hidden.",
  improper: "As read, it does not have exactly one solution.",
};

/** @param {Board} board @param {Task} task @param {number} [link] @returns {Report} */
export function reportOf(board, task, link = Infinity) {
  if (task === "read") return atRest(board);
  const answer = answerOf(board, task);
  if (task === "hint" && board.hint && (!answer || answer.steps.length)) return hint(board, link);
  if (!answer) return { headline: DOING[task], lines: [], isAwaited: true };
  if (task !== "solve" && answer.mistakes.length) return mistakes(board, answer);
  if (answer.status === "timeout") {
    const words = "This puzzle takes longer than the server allows. Is a clue missing?";
    return { tone: "bad", headline: "Out of time", lines: [words] };
  }
  if (answer.status === "none") return conflict(answer.conflict);
  return task === "solve" ? solution(board, answer) : verdict(board, task, answer);
}

/** Why the reading itself needs a look; it goes as the user settles things. @param {Board} board */
export function cautionsOf(board) {
  const doubts = [...doubtsOf(board).keys()];
  const reasons = reasonsOf(board).filter(
    (why) => REASONS[why] && !(why === "hidden" && doubts[0]),
  );
  return {
    doubts: doubts.length ? `The reading is unsure at ${listed(doubts)}.` : "",
    whole: reasons.map((why) => REASONS[why]).join(" "),
  };
}

/** A long hint, cut at the end of each link of its chain. @param {string} message */
export function linksOf(message) {
  return message.split(" ").length > MOST_WORDS_AT_ONCE ? message.split(/(?<=[.;]) /) : [message];
}

/** @param {Board} board @returns {Report} */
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
  const links = linksOf(step.message);
  const isLast = link >= links.length - 1;
  const line = links[Math.min(link, links.length - 1)];
  const settled = kindOf(board.read).cellsOfStep(step);
  const reason = [...cellsNamedIn(line), ...(isLast ? step.because : [])];
  return /** @type {Report} */ ({
    headline: `Hint ${board.hints}`,
    lines: [line],
    position: isLast ? board.position : before,
    signs: { named: reason, hint: settled },
    focus: [...settled, ...cellsNamedIn(line)],
    next: isLast ? (kindOf(board.read).isFull(board.position) ? "check" : "hint") : "link",
    links: links.length,
  });
}

/** Whether it names something to take out, rather than a rule that is broken. @param {Mistake} m */
export const isCause = ({ kind }) => kind.startsWith("wrong-");

/** @param {Board} board @param {Answer} answer @returns {Report} */
function mistakes(board, { mistakes: found, warnings }) {
  const [causes, effects] = [found.filter(isCause), found.filter((each) => !isCause(each))];
  const leading = causes.length ? causes : effects;
  const isSure = leading.some(({ sure }) => sure) && !reasonsOf(board).length;
  const wrong = causes.filter(({ sure }) => sure);
  const messages = (/** @type {Mistake[]} */ some) => some.map(({ message }) => message);
  const hasEffects = causes.length > 0 && effects.length > 0;
  return {
    tone: isSure ? "bad" : undefined,
    headline: isSure ? "Not quite right" : "There may be a mistake",
    lines: [...warnings, ...messages(leading)],
    folded: hasEffects
      ? { title: "The rules that this breaks", lines: messages(effects) }
      : undefined,
    signs: {
      named: messages(found).flatMap(cellsNamedIn),
      broken: found.filter(({ sure }) => sure).flatMap(({ cells }) => cells),
      wrong: wrong.flatMap(({ cells }) => (cells.length === 1 ? cells : [])),
    },
    focus: [...leading[0].cells, ...cellsNamedIn(leading[0].message)],
    next: isSure && wrong.length ? "clear" : undefined,
  };
}

/** @param {Cell[]} cells @returns {Report} */
function conflict(cells) {
  const cause = cells.length ? `These cannot all hold: ${listed(cells)}. ` : "";
  const lines = [`${cause}If a cell is misread, mend it under Correct.`];
  return { tone: "bad", headline: "No solution", lines, signs: { broken: cells }, focus: cells };
}

/** @param {Board} board @param {Answer} answer @returns {Report} */
function solution(board, answer) {
  const kind = kindOf(board.read);
  const { ambiguous, status } = answer;
  const only = reasonsOf(board).length
    ? "It is the only one, if the board is read right."
    : "It is the only one.";
  const differ = ambiguous.length ? [`They differ at ${listed(ambiguous)}.`] : [];
  return {
    headline: status === "unique" ? "The solution" : "One of several solutions",
    lines: [
      ...(status === "unique" ? [only] : differ),
      ...kind.notesOn(answer),
      ...answer.warnings,
    ],
    folded: { title: "The solution in words", lines: kind.solutionInWords(answer) },
    position: kind.solved(board.position, answer),
    signs: { named: ambiguous },
    isSolution: true,
    next: "hide",
  };
}

/** @param {Board} board @param {Task} task @param {Answer} answer @returns {Report} */
function verdict(board, task, { verdict, unlit }) {
  const isSure = !reasonsOf(board).length;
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
