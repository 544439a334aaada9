// Downloads. A picture is drawn by the code that draws the screen, so the two cannot differ.

import { render } from "preact";
import { INK, letter } from "../board/paint.js";
import { isDrawable, Scene } from "../board/scene.js";
import { SIDE, upTo } from "../cells.js";
import { html } from "../html.js";
import { ask } from "../server/api.js";
import { attempt } from "../status.js";
import { openBoard, openBoards, openEntry, state, update } from "../store.js";
import { answerOf, formOf } from "../work/answers.js";
import { asReading, shapeOf } from "../work/board.js";
import { reportOf } from "../work/report.js";
import { blankCanvas, decode, encodeAndRelease } from "./canvas.js";
import { meshOf } from "./mesh.js";
import { cutoutOf, originalOf } from "./sheet.js";

/** @import { Markup } from "../html.js" */
/** @import { Job } from "../status.js" */
/** @import { Board } from "../types.js" */
/** @import { Box } from "./mesh.js" */

const MOST_PIXELS = 16_000_000; // the largest canvas that a phone allows
const CELL_PX = 96;
const SAVING_MS = 60_000;
const ENDINGS = { read: "board", solve: "solved", check: "checked", hint: "hint" };
const PREPARING = "Preparing the download…";

/** The open board, as it is on the screen. @param {"board" | "grid" | "photo"} view */
export function downloadBoard(view) {
  const board = openBoard();
  const report = reportOf(board, state.task, state);
  return download(async (job) => {
    if (!isDrawable(board)) return fromServer([board], "png", job);
    if (view === "photo") return onPage(board.read.page ?? 1, [{ board, report }]);
    const cutout = view === "board" ? await cutoutOf(openEntry(), board.read) : null;
    const [rows, cols] = shapeOf(board);
    const scene = html`${numbers(rows, cols)}<${Scene} ...${{ board, report }} onPicture=${Boolean(cutout)} />`;
    const box = { x: -SIDE, y: -SIDE, width: (cols + 1.5) * SIDE, height: (rows + 1.5) * SIDE };
    const under = cutout && {
      image: await decode(cutout.file),
      width: cols * SIDE,
      height: rows * SIDE,
    };
    return encodeAndRelease(await drawn(box, CELL_PX / SIDE, under, scene), "image/png");
  });
}

/** Every board as it is on the screen: on the picture if there is just one, and else as a PDF. */
export function downloadAll() {
  const [entry, boards] = [openEntry(), openBoards()];
  return download(async (job) => {
    const isPicture = entry.type !== "text" && entry.type !== "pdf";
    if (!isPicture || (await originalOf(entry, 1)).pages > 1) return fromServer(boards, "pdf", job);
    return onPage(
      1,
      boards.map((board) => ({ board, report: answeredReport(board) })),
    );
  });
}

/** The board's answer if it has been asked for, and else the board at rest. @param {Board} board */
export const answeredReport = (board) =>
  reportOf(board, state.task !== "hint" && answerOf(board, state.task) ? state.task : "read");

/** @param {(job: Job) => Promise<Blob>} make */
function download(make) {
  const name = `${openEntry().name.replace(/\.[^.]*$/, "")}-${ENDINGS[state.task]}`;
  return attempt("saving", PREPARING, async (job) => {
    const blob = await make(job);
    job.signal.throwIfAborted();
    const link = document.createElement("a");
    link.download = `${name}.${blob.type.split("/")[1].replace("jpeg", "jpg")}`;
    link.href = URL.createObjectURL(blob);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), SAVING_MS);
  });
}

/**
 * The server does one task for all the boards. Where they differ, each is sent as it is on show, for
 * the server to draw whatever the picture lacks. It cannot mark the mistakes of only some.
 * @param {Board[]} boards @param {string} format @param {Job} job
 */
async function fromServer(boards, format, job) {
  const { type, file } = openEntry();
  const isAnswered = state.task !== "hint" && boards.every((board) => answerOf(board, state.task));
  if (!isAnswered && state.task === "check") update({ task: "read" });
  const readings = boards.map((board) => {
    const position = (!isAnswered && answeredReport(board).position) || board.position;
    return { ...board.read, ...asReading({ ...board, position }) };
  });
  const form = formOf(readings, type === "text" ? undefined : file);
  return (await ask(isAnswered ? state.task : "read", form, { format, overlay: "true" }, job))
    .response;
}

/** @param {number} page @param {{board: Board, report: object}[]} shown */
async function onPage(page, shown) {
  const sheet = await originalOf(openEntry(), page);
  const scenes = shown.map(
    (each) => html`<${Scene} ...${each} onPicture mesh=${meshOf(each.board.read)} />`,
  );
  const box = { x: 0, y: 0, width: sheet.width, height: sheet.height };
  const canvas = await drawn(box, sheet.image.width / sheet.width, sheet, scenes);
  return encodeAndRelease(canvas, openEntry().type === "png" ? "image/png" : "image/jpeg");
}

/** @param {number} rows @param {number} cols */
function numbers(rows, cols) {
  /** @param {number} index @param {number} across @param {number} down */
  const number = (index, across, down) =>
    html`<g transform="translate(${across * SIDE} ${down * SIDE})">${letter(`${index + 1}`, INK, 11)}</g>`;
  return [
    upTo(cols).map((col) => number(col, col, -0.85)),
    upTo(rows).map((row) => number(row, -0.9, row)),
  ];
}

/**
 * @param {Box} box What is drawn. @param {number} wanted Pixels for each of its units.
 * @param {{image: CanvasImageSource, width: number, height: number} | null} under
 * @param {Markup} scene
 */
async function drawn({ x, y, width, height }, wanted, under, scene) {
  const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / (width * height)));
  const pen = blankCanvas(width * scale, height * scale);
  const holder = document.createElement("div");
  const size = { width: pen.canvas.width, height: pen.canvas.height };
  render(html`<svg viewBox="${x} ${y} ${width} ${height}" ...${size}>${scene}</svg>`, holder);
  const svg = new XMLSerializer().serializeToString(holder.children[0]);
  if (under) {
    pen.drawImage(under.image, -x * scale, -y * scale, under.width * scale, under.height * scale);
  }
  pen.drawImage(await decode(new Blob([svg], { type: "image/svg+xml" })), 0, 0);
  return pen.canvas;
}
