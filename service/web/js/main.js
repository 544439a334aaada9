// From a file to its boards: reading it, choosing among them, and placing a grid by hand.

import { askJson, Problem } from "./api.js";
import { hideHandles, placement, showHandles } from "./corners.js";
import { closeDesk, latticeOnShow, openDesk } from "./desk.js";
import { byId } from "./dom.js";
import { acceptPuzzles } from "./intake.js";
import { KINDS } from "./kinds/index.js";
import { Picture } from "./picture.js";
import { Reading } from "./reading.js";
import { clearStage, showPlain } from "./stage.js";
import { showError } from "./status.js";
import { endTurn, takeTurn } from "./turns.js";

const READING = "Reading the puzzle…";

let readings = [];
let current = 0;
/** While the corners are being placed: the picture, its page and that page's sheet. */
let placing = null;

/** The phase is `start`, `reading`, `placing` or `ready`. */
function enter(phase) {
  const wasAtStart = byId("desk").hidden;
  closeDesk();
  hideHandles();
  clearStage();
  byId("start").hidden = phase !== "start";
  byId("desk").hidden = byId("new").hidden = phase === "start";
  byId("desk").dataset.phase = phase;
  if (phase === "start" && wasAtStart) return;
  if (!document.activeElement.matches("#board, #kind") || phase !== "ready") {
    byId(phase === "start" ? "welcome" : "desk").focus({ preventScroll: true });
  }
  scrollTo(0, 0);
}

function open(bringFile) {
  takeTurn(READING, async (turn) => {
    readings = [];
    enter("start");
    const picture = await turn.wait(bringFile().then(Picture.of));
    try {
      const [result] = await turn.wait(
        Promise.all([askJson("read", picture.file, {}, turn), preview(picture, turn)]),
      );
      const text = result.boards[0].page === null ? await turn.wait(textOf(picture.file)) : null;
      readings = Reading.allIn(result, picture, text);
      showBoard(0);
    } catch (error) {
      turn.signal.throwIfAborted();
      if (error.code !== "no-board") return abandon(error, () => open(bringFile));
      await startPlacing(picture, 1, null, turn);
      showError(error.message);
    }
  });
}

/** Windows saves UTF-16, which `Blob.text` would take for UTF-8. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]]).decode(bytes);
}

/** Something to look at while the server reads. If the file is damaged, the server says how. */
async function preview(picture, turn) {
  if (!picture.opensInBrowser) return;
  enter("reading");
  const sheet = await turn.wait(picture.sheet(1).catch(() => null));
  if (sheet && byId("desk").dataset.phase === "reading") await showPlain(sheet, turn);
}

function abandon(error, retry) {
  enter("start");
  if (!(error instanceof Problem)) throw error;
  endTurn();
  showError(error.message, error.mayPass ? retry : null);
}

function showBoard(index) {
  current = index;
  const hasPages = readings.some(({ board }) => board.page > 1);
  const option = ({ board, shape: [rows, cols] }, number) =>
    new Option(`Board ${number + 1}: ${cols} × ${rows}${hasPages ? `, page ${board.page}` : ""}`);
  byId("board").replaceChildren(...readings.map(option));
  byId("board").selectedIndex = index;
  byId("boards").hidden = readings.length < 2;
  byId("boards-count").textContent = `${readings.length} boards`;
  byId("kinds").hidden = !readings[index].picture;
  byId("kind").value = readings[index].board.kind;
  enter("ready");
  openDesk(readings[index]);
}

async function startPlacing(picture, page, lattice, turn) {
  const sheet = await turn.wait(picture.sheet(page));
  placing = { picture, page, sheet };
  byId("placed-kind").value = readings[current]?.place.kind ?? "";
  enter("placing");
  await showPlain(sheet, turn);
  showHandles(lattice);
}

async function readPlaced(turn) {
  const { sheet } = placing;
  // A PDF measures in points, so its page is sent as the picture on which the corners were placed.
  const [picture, page] = placing.picture.isPdf
    ? [new Picture(sheet.upright, "jpg"), 1]
    : [placing.picture, placing.page];
  const chosen = byId("placed-kind").value;
  const kind = chosen ? { kind: chosen } : {};
  const query = { page, ...kind, ...placement(sheet) };
  const { boards, warnings } = await turn.wait(askJson("read", picture.file, query, turn));
  const index = readings.length ? current : 0;
  const placed = new Reading(boards[0], picture, null, warnings);
  const [rows, cols] = placed.shape;
  placed.place = { page, ...kind, corners: boards[0].corners, size: `${cols}x${rows}` };
  placed.isBeingPlayed = readings[index]?.isBeingPlayed ?? false;
  readings[index] = placed;
  showBoard(index);
}

/** Until the picture has been read as that kind, the list goes on naming the board on show. */
async function readAs(kind, turn) {
  const { picture, board, place: before } = readings[current];
  const place = { ...before, kind };
  byId("kind").value = board.kind;
  const { boards, warnings } = await turn.wait(askJson("read", picture.file, place, turn));
  readings[current] = new Reading(boards[0], picture, place, warnings);
  showBoard(current);
}

function startAgain() {
  endTurn();
  [readings, placing] = [[], null];
  enter("start");
}

for (const list of [byId("kind"), byId("placed-kind")]) {
  list.append(...Object.entries(KINDS).map(([kind, { NAME }]) => new Option(NAME, kind)));
}
acceptPuzzles(open);
byId("kind").addEventListener("change", ({ target: { value } }) => {
  takeTurn(READING, (turn) => readAs(value, turn));
});
byId("new").addEventListener("click", startAgain);
byId("board").addEventListener("change", ({ target }) => showBoard(target.selectedIndex));
byId("unplace").addEventListener("click", () => {
  if (readings.length) showBoard(current);
  else startAgain();
});
byId("adjust").addEventListener("click", () => {
  const [{ picture, board }, lattice] = [readings[current], latticeOnShow()];
  takeTurn("Opening the picture…", (turn) => startPlacing(picture, board.page, lattice, turn));
});
byId("placing").addEventListener("submit", (event) => {
  event.preventDefault();
  takeTurn(READING, readPlaced);
});
