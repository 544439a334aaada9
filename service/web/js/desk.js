// Working on one board: the task, corrections and hints, and showing what comes of them.

import { showAnswer, showPending } from "./answer.js";
import { agrees, button, byId } from "./dom.js";
import { GridView } from "./grid.js";
import { copyText, savePicture } from "./keep.js";
import { withMarks } from "./marks.js";
import { offerPlay } from "./play.js";
import { answerFor, fullOverlayFor, overlayFor } from "./questions.js";
import { Spots } from "./spots.js";
import { awaitPicture, drawShapes, isStageEmpty, showPicture, showPlain } from "./stage.js";
import { showError, showNote } from "./status.js";
import { takeTurn } from "./turns.js";

const TASKS = {
  read: { doing: "Drawing…", shows: "The puzzle" },
  solve: { doing: "Solving…", shows: "The puzzle with its solution drawn in" },
  check: { doing: "Checking…", shows: "The puzzle with any mistakes and unlit cells marked" },
  hint: { doing: "Finding a hint…", shows: "The puzzle with the hint marked" },
};
const taskButtons = document.querySelectorAll("[data-task]");

let reading = null;
let task = "read";
let answer = null;
let view = null;
let spots = null;

/** Every board starts with no task, so a solution is only ever shown by asking for that one. */
export function openDesk(opened) {
  closeDesk();
  [reading, task, opened.steps] = [opened, "read", []];
  const closeUp = (cell) => spots?.closeUp(cell);
  const desk = { correct, adjust, closeUp, onSelect: drawSpots };
  view = new GridView(byId("view"), reading.kind, desk);
  byId("adjust").hidden = !reading.picture;
  showPending(TASKS.read.doing);
  return refresh();
}

export function closeDesk() {
  reading = answer = view = null;
  setSpots(null);
  byId("view").replaceChildren();
}

/** Where the board lies on the picture, if that is known. */
export const latticeOnShow = () => spots?.lattice;

function setSpots(found) {
  spots = found;
  byId("frame").classList.toggle("tappable", Boolean(spots));
}

async function choose(chosen) {
  const asked = reading;
  if (chosen === "solve" && asked.isBeingPlayed) {
    if (!(await agrees(byId("spoiler"))) || asked !== reading) return;
  }
  if (chosen !== task) showPending(TASKS[chosen].doing);
  [task, reading.steps] = [chosen, []];
  reading.isBeingPlayed = !["solve", "read"].includes(possibleTask());
  refresh();
}

function correct(cell, symbol) {
  reading.edits.push({ cell, symbol });
  reading.steps = []; // they may not follow from the corrected grid
  refresh(reading.kind.PAUSE_MS);
}

function adjust(settings) {
  reading.settings = settings;
  refresh(reading.kind.PAUSE_MS);
}

/** A task that this kind of board cannot do shows the puzzle as read. */
const possibleTask = () => (reading.kind.refusalOf(task, reading.work) ? "read" : task);

function refresh(pauseMs = 0) {
  answer = null;
  awaitPicture(task);
  offerPlay(reading);
  showControls();
  return takeTurn(TASKS[task].doing, async (turn) => {
    if (pauseMs && task === "solve") await turn.wait(new Promise((go) => setTimeout(go, pauseMs)));
    await Promise.all([tell(turn), draw(turn)]);
  });
}

async function tell(turn) {
  const isAsked = possibleTask() !== "read";
  try {
    answer = isAsked ? await turn.wait(answerFor(reading, task, turn)) : { warnings: [] };
  } catch (error) {
    if (!turn.signal.aborted) showPending("No answer");
    throw error;
  }
  showAnswer(reading, task, answer);
  showControls();
}

async function draw(turn) {
  const [{ picture, board }, drawn] = [reading, possibleTask()];
  if (picture) {
    const sheet = await turn.wait(picture.sheet(board.page));
    if (drawn === "read" || isStageEmpty()) await showPlain(sheet, turn);
    setSpots(await turn.wait(Spots.of(reading, sheet)));
    drawSpots();
    if (drawn === "read") return;
  }
  const overlay = await turn.wait(overlayFor(reading, drawn, turn));
  await showPicture(overlay, drawn, TASKS[drawn].shows, turn);
}

function drawSpots() {
  if (spots) drawShapes(spots.shapes(view.selected));
}

function showControls() {
  for (const each of taskButtons) each.setAttribute("aria-pressed", each.dataset.task === task);
  const hasStep = Boolean(answer?.steps?.length);
  byId("steps").hidden = task !== "hint" || !(hasStep || reading.steps.length || !answer);
  // Not `disabled`, which would take the keyboard's focus away.
  byId("back").setAttribute("aria-disabled", !reading.steps.length);
  byId("next").setAttribute("aria-disabled", !hasStep);
  byId("undo").hidden = !reading.edits.length;
  showGrid();
}

function showGrid() {
  const { doubts, kind, position, steps } = reading;
  const chip = ([cell, symbols]) =>
    button({}, () => view.select(cell), `${cell}: ${kind.choiceOf(symbols)}?`);
  byId("doubts").replaceChildren(...[...doubts].map(chip));
  byId("reading-title").textContent = steps.length ? "The grid, with hints" : "The grid as read";
  byId("reading-help").textContent = doubts.size
    ? "Dashed cells are doubtful. Tap one to settle it."
    : "Tap a cell to correct it.";
  view.show(position, flags(), doubts);
}

/** Cell name -> the one thing most worth knowing about it. */
function flags() {
  const step = answer?.steps?.[0];
  const cellsByFlag = {
    corrected: reading.edits.map(({ cell }) => cell),
    reason: step?.because,
    hint: step && [...step.bulbs, ...step.empty],
    mistake: answer?.mistakes?.flatMap(({ cells }) => cells).concat(answer.conflict),
    doubtful: [...reading.doubts.keys()],
  };
  const pairs = ([flag, cells]) => (cells ?? []).map((cell) => [cell, flag]);
  return new Map(Object.entries(cellsByFlag).flatMap(pairs));
}

async function download() {
  const [name, drawn] = [reading.picture?.file.name, possibleTask()];
  // The server takes a grid to be what the picture shows, so the page adds what it does not.
  const marks = reading.isUntouched ? [] : spots?.shapes();
  showNote("Preparing the picture…");
  try {
    const overlay = await fullOverlayFor(reading, drawn);
    savePicture(marks?.length ? await withMarks(overlay, marks) : overlay, name, drawn);
  } catch (error) {
    showError(error.message);
  }
}

function undo() {
  const { cell } = reading.edits.pop();
  reading.steps = [];
  refresh();
  if (!reading.edits.length) view.focus(cell); // the button has gone
}

const onClick = (id, action) => byId(id).addEventListener("click", action);

for (const each of taskButtons) each.addEventListener("click", () => choose(each.dataset.task));
onClick("next", () => answer?.steps?.length && reading.steps.push(answer.steps[0]) && refresh());
onClick("back", () => reading.steps.pop() && refresh());
onClick("undo", undo);
onClick("download", download);
onClick("copy", () => copyText(reading.kind.asText(reading.corrected)));
onClick("frame", (event) => {
  const cell = spots?.cellUnder(event);
  if (cell) view.select(cell, { inPlace: true });
});
