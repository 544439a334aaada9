// Reading the camera's frames, one at a time: a slow server lowers the rate, and builds no queue.

import { encode, release, resized } from "../picture/canvas.js";
import { askJson } from "../server/api.js";
import { Problem } from "../server/problem.js";
import { pause } from "../status.js";
import { listed } from "../words.js";
import { fetchAnswers } from "../work/answers.js";
import { ABOUT_CELLS, boardsIn, shapeOf } from "../work/board.js";
import { aimedAt } from "./aim.js";
import { Pool } from "./pool.js";

/** @import { Job } from "../status.js" */
/** @import { Board, BoardJson, Point } from "../types.js" */

/**
 * What one frame showed. Boards are placed in the frame's own pixels.
 * @typedef {object} Sighting
 * @property {HTMLCanvasElement} frame The next frame is drawn over it.
 * @property {Board[]} boards
 * @property {number} aimed The index of the one that the camera is pointed at.
 * @property {Board | null} sure That board, once the frames so far make it sure.
 * @property {string} advice
 */

const FRAME_SIDE_PX = 640;
const LARGE_FRAME_SIDE_PX = 1280;
const MOST_CELLS_IN_A_FRAME = 15; // along a side; more get the large frame
const FRAMES_BETWEEN_LARGE = 5; // while none is found, in case its cells are too small
const FRAMES_FOR_GLARE_TO_MOVE = 12;
const FRAME_LIMIT_SECONDS = 10;
const RETRY_MS = 1500;

/** The first that applies is said. @type {Record<string, string>} */
const ADVICE = {
  cut: "Get the whole grid in",
  small: "Move closer",
  hidden: "Glare: tilt the page a little",
  edge: "Get the whole grid in",
  fit: "Lay the page flat",
  kind: "Is this an Akari?",
  doubts: "Hold still, and avoid glare",
  improper: "Is the whole grid in? If so, take the picture",
};
export const LOOKING = "Point it at a puzzle";

/**
 * Ends when the signal comes. A lost or slow server is said, and tried again.
 * @param {HTMLVideoElement} video @param {AbortSignal} signal @returns {AsyncGenerator<Sighting>}
 */
export async function* sightings(video, signal) {
  const job = { signal, report() {}, limitSeconds: FRAME_LIMIT_SECONDS };
  const [frame, small] = [document.createElement("canvas"), document.createElement("canvas")];
  const nothing = { frame, boards: [], aimed: 0, sure: null, advice: LOOKING };
  const pool = new Pool();
  let [isLarge, misses] = [false, 0];

  /** @returns {Promise<Sighting>} */
  async function look() {
    stillOf(video, frame);
    const side = isLarge ? LARGE_FRAME_SIDE_PX : FRAME_SIDE_PX;
    const scale = Math.min(1, side / Math.max(frame.width, frame.height));
    const file = await encode(resized(frame, frame.width * scale, frame.height * scale, small));
    const boards = await boardsOf(file, scale, job);
    misses = boards.length ? 0 : misses + 1;
    if (misses) {
      isLarge = misses % FRAMES_BETWEEN_LARGE === 0;
      return nothing;
    }
    const aimed = aimedAt(boards, frame);
    const board = boards[aimed];
    const { unsure, open_sides } = board.read;
    isLarge ||= unsure.includes("small") || Math.max(...shapeOf(board)) > MOST_CELLS_IN_A_FRAME;
    const why = Object.keys(ADVICE).find((each) => unsure.includes(each));
    const sides = why === "cut" && open_sides.length ? `: more of the ${listed(open_sides)}` : "";
    const advice = why ? ADVICE[why] + sides : "Hold still";
    return { frame, boards, aimed, sure: await sureBoard(pool, board, job), advice };
  }

  try {
    while (!signal.aborted) {
      await nextFrame(video);
      try {
        yield await look();
      } catch (error) {
        const mayPass = error instanceof Problem && error.mayPass && error.code !== "unauthorized";
        if (!mayPass || signal.aborted) throw error;
        yield { ...nothing, advice: error.message };
        await pause(RETRY_MS);
      }
    }
  } finally {
    [frame, small].forEach(release);
  }
}

/** @param {HTMLVideoElement} video @param {HTMLCanvasElement} [canvas] */
export const stillOf = (video, canvas) =>
  resized(video, video.videoWidth, video.videoHeight, canvas);

/** Firefox before 132 tells only of the screen's frames. @param {HTMLVideoElement} video */
const nextFrame = (video) =>
  new Promise((shown) => video.requestVideoFrameCallback?.(shown) ?? requestAnimationFrame(shown));

/**
 * Any doubt matters to a reading. It is a solution that says which of them are worth waiting for.
 * @param {Pool} pool @param {Board} board @param {Job} job
 */
async function sureBoard(pool, board, job) {
  const solved = async (/** @type {Board} */ one) => (await fetchAnswers([one], "solve", job))[0];
  const { sure, unsure } = board.read;
  const mayClear = unsure.includes("hidden") && pool.frames < FRAMES_FOR_GLARE_TO_MOVE;
  const isJudged = !sure && !mayClear && unsure.every((why) => ABOUT_CELLS.includes(why));
  const found = pool.add(board, isJudged ? await solved(board) : board.read);
  if (!found?.isPooled) return found?.board ?? null;
  const answer = await solved(found.board);
  return answer.sure && answer.status === "unique" ? found.board : null;
}

/** @param {Blob} file @param {number} scale By which the frame was reduced. @param {Job} job */
async function boardsOf(file, scale, job) {
  try {
    const result = await askJson("read", file, { mesh: "true", ocr: "builtin" }, job);
    return boardsIn({ ...result, boards: result.boards.map((read) => enlarged(read, scale)) });
  } catch (error) {
    if (error instanceof Problem && ["no-board", "too-large"].includes(error.code)) return [];
    throw error;
  }
}

/** @param {BoardJson} read @param {number} scale @returns {BoardJson} */
function enlarged(read, scale) {
  /** @param {Point[]} points @returns {Point[]} */
  const grown = (points) => points.map(([x, y]) => [x / scale, y / scale]);
  const gutter = read.gutter && { ...read.gutter, edges: read.gutter.edges.map(grown) };
  return { ...read, corners: grown(read.corners ?? []), mesh: read.mesh?.map(grown), gutter };
}
