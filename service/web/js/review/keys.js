// The review's keys. The board has its own: the arrows, and whatever is typed into a cell.

import { focusCell } from "../board/stage.js";
import { isTyping } from "../shell/focus.js";
import { openBoard, state, update } from "../store.js";
import { acceptAndGoOn, next, previous, startPlacing, undo } from "./actions.js";
import { markedCells } from "./marks.js";
import { change, review } from "./state.js";

/** None is a letter that either kind of board takes. @type {Record<string, () => unknown>} */
const KEYS = {
  enter: acceptAndGoOn,
  " ": selectNextMarked,
  n: next,
  p: previous,
  u: undo,
  m: () => startPlacing("move"),
  "+": () => startPlacing("add"),
  v: () => change({ view: review.view === "board" ? "page" : "board" }),
};

export const listenToKeys = () => addEventListener("keydown", onKeyDown, { capture: true });

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const key = event.key.toLowerCase();
  const hasModifier = event.metaKey || event.ctrlKey !== event.altKey; // both together are AltGr
  const isUndo = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  const isControl = event.target instanceof Element && event.target.matches("button, a, summary");
  if (review.placing) return onKeyWhilePlacing(event);
  if (isTyping(event) || (isControl && (key === "enter" || key === " "))) return;
  const action = hasModifier ? isUndo && undo : KEYS[key];
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) action();
}

/** @param {KeyboardEvent} event */
function onKeyWhilePlacing({ key, target }) {
  const isOnRing = target instanceof Element && target.matches(".handle");
  if (key === "Escape") change({ placing: null });
  else if (key === "Enter" && isOnRing) document.querySelector("form")?.requestSubmit();
}

function selectNextMarked() {
  const cells = review.row ? markedCells(openBoard()) : [];
  const after = cells.indexOf(state.selected ?? "") + 1;
  const selected = cells[after % cells.length];
  if (selected && focusCell(selected)) update({ selected });
}
