// What there is to say and to mark about mistakes: wrong moves first, each with its rules and its why.

import { cellsNamedIn } from "../cells.js";
import { kindOf } from "../kinds/index.js";

/** @import { Board, Mistake } from "../types.js" */
/** @import { Said, Telling } from "./report.js" */
/** @typedef {Mistake & {rules: Mistake[]}} Item */

/** Whether it names something to take out, rather than a rule that is broken. @param {Mistake} m */
export const isMove = ({ kind }) => kind.startsWith("wrong-");

/** Each rule goes under the first move that breaks it. @param {Mistake[]} mistakes @returns {Item[]} */
export function itemsOf(mistakes) {
  /** @param {Mistake} rule */
  const causeOf = ({ from }) =>
    mistakes.find((move) => isMove(move) && move.cells.every((cell) => from.includes(cell)));
  const causes = mistakes.map(causeOf);
  return mistakes
    .filter((_, index) => !causes[index])
    .map((item) => ({ ...item, rules: mistakes.filter((_, index) => causes[index] === item) }));
}

/**
 * @param {Board} board @param {Mistake[]} mistakes @param {boolean} isSure Of the reading.
 * @param {Telling} telling @returns {Said}
 */
export function onMistakes(board, mistakes, isSure, { detail, link }) {
  const items = itemsOf(mistakes);
  const chosen = detail ? items[detail.index] : undefined;
  if (chosen && detail?.part === "why") return onChain(board, items, chosen, link);
  const sure = items.filter((item) => item.sure);
  const [rules, subject] = [chosen?.rules ?? [], chosen ?? items[0]];
  const isCertain = isSure && sure.length > 0;
  const { wrong, together, sides } = marksOf(sure);
  return {
    tone: isCertain ? "bad" : undefined,
    headline: isCertain ? "Not quite right" : "There may be a mistake",
    lines: [],
    items,
    signs: {
      named: [...items, ...rules].flatMap(({ message }) => cellsNamedIn(message)),
      follows: [
        ...rules.flatMap(({ cells }) => cells),
        ...sure.flatMap(({ because }) => because.slice(0, 1)),
      ],
      broken: together,
      wrong,
    },
    wrongSides: sides,
    focus: [subject, ...rules].flatMap(({ cells, message }) => [
      ...cells,
      ...cellsNamedIn(message),
    ]),
    canTakeOut: isCertain && sure.some(isMove),
    next: items.some(hasChain) ? "why" : undefined,
  };
}

/** With one link, the message is the whole of it. @param {Mistake} mistake */
export const hasChain = ({ why }) => why.length > 1;

/** A wrong move of one cell or one side is marked as itself; all else by its cells. @param {Item[]} items */
function marksOf(items) {
  /** @param {Item} item */
  const isSide = ({ kind, cells }) =>
    ["wrong-border", "wrong-join"].includes(kind) && cells.length === 2;
  /** @param {Item} item */
  const isCell = (item) => isMove(item) && item.cells.length === 1;
  return {
    wrong: items.filter(isCell).flatMap(({ cells }) => cells),
    sides: items.filter(isSide).map(({ cells }) => cells),
    together: items.filter((item) => !isCell(item) && !isSide(item)).flatMap(({ cells }) => cells),
  };
}

/**
 * A chain rests on the right moves alone, so the other wrong ones are left out of its drawing.
 * @param {Board} board @param {Item[]} items @param {Item} move @param {number} link @returns {Said}
 */
function onChain(board, items, move, link) {
  const kind = kindOf(board.read);
  const told = move.why.slice(0, link + 1);
  const { message, because } = told[told.length - 1];
  const isLast = told.length === move.why.length;
  const others = items.filter((item) => item !== move && isMove(item));
  const { wrong, together, sides } = marksOf([move]);
  return {
    headline: "The reason",
    lines: [message],
    position: told.reduce(kind.withStep, kind.without(board.position, others)),
    signs: {
      named: [...because, ...cellsNamedIn(message)],
      supposed: told.flatMap(kind.cellsOfStep),
      broken: isLast ? [...because, ...together] : together,
      wrong,
    },
    wrongSides: sides,
    focus: [...because, ...cellsNamedIn(message)],
    links: move.why.length,
    next: isLast ? "done" : "link",
  };
}
