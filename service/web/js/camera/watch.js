// Reading the camera's frames, one at a time: a slow server lowers the rate, and builds no queue.

import { encode, resized } from "../picture/canvas.js";
import { askJson } from "../server/api.js";
import { Problem } from "../server/problem.js";
import { fetchAnswer } from "../work/answers.js";
import { boardsIn, likeliest, shapeOf } from "../work/board.js";
import { Pool } from "./pool.js";

/** @import { Job } from "../status.js" */
/** @import { Board, BoardJson, Point } from "../types.js" */

/**
 * What one frame showed. Boards are placed in the frame's own pixels.
 * @typedef {object} Sighting
 * @property {HTMLCanvasElement} frame
 * @property {Board | null} board
 * @property {Board | null} sure The board, once the frames so far make it sure.
 * @property {string} advice
 */

const FRAME_SIDE_PX = 640;
const LARGE_FRAME_SIDE_PX = 1280;
const MOST_CELLS_IN_A_FRAME = 15; // along a side; more get the large frame
const FRAMES_BETWEEN_LARGE = 5; // while none is found, in case its cells are too small

/** The first that applies is said. @type {Record<string, string>} */
const ADVICE = {
  cut: "Get the whole grid in",
  small: "Move closer",
  hidden: "Glare: tilt the page a little",
  edge: "Get the whole grid in",
  fit: "Lay the page flat",
  kind: "Is this an Akari?",
  doubts: "Hold still, and avoid glare",
};
export const LOOKING = "Point it at a puzzle";

/**
 * Ends when the job does. Throws if the server is lost.
 * @param {HTMLVideoElement} video @param {Job} job @returns {AsyncGenerator<Sighting>}
 */
export async function* sightings(video, job) {
  const pool = new Pool();
  let [isLarge, misses] = [false, 0];
  while (!job.signal.aborted) {
    await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
    const frame = stillOf(video);
    const board = await boardIn(frame, isLarge ? LARGE_FRAME_SIDE_PX : FRAME_SIDE_PX, job);
    misses = board ? 0 : misses + 1;
    if (!board) {
      isLarge = misses % FRAMES_BETWEEN_LARGE === 0;
      yield { frame, board, sure: null, advice: LOOKING };
      continue;
    }
    const { unsure } = board.read;
    isLarge ||= unsure.includes("small") || Math.max(...shapeOf(board)) > MOST_CELLS_IN_A_FRAME;
    const found = pool.add(board);
    const isSure = found && (!found.isPooled || (await isProper(found.board, job)));
    const why = Object.keys(ADVICE).find((each) => unsure.includes(each));
    yield {
      frame,
      board,
      sure: isSure ? found.board : null,
      advice: why ? ADVICE[why] : "Hold still",
    };
  }
}

/** @param {HTMLVideoElement} video */
export const stillOf = (video) => resized(video, video.videoWidth, video.videoHeight);

/** A check gives the status, and no solution. @param {Board} board @param {Job} job */
const isProper = async (board, job) => (await fetchAnswer(board, "check", job)).status === "unique";

/** @param {HTMLCanvasElement} frame @param {number} side @param {Job} job */
async function boardIn(frame, side, job) {
  const scale = Math.min(1, side / Math.max(frame.width, frame.height));
  const small = await encode(resized(frame, frame.width * scale, frame.height * scale));
  try {
    const result = await askJson("read", small, { mesh: "true", ocr: "builtin" }, job);
    const boards = boardsIn({
      ...result,
      boards: result.boards.map((read) => enlarged(read, scale)),
    });
    return boards[likeliest(boards)];
  } catch (error) {
    if (error instanceof Problem && ["no-board", "too-large"].includes(error.code)) return null;
    throw error;
  }
}

/** @param {BoardJson} read @param {number} scale @returns {BoardJson} */
function enlarged(read, scale) {
  /** @param {Point[]} points @returns {Point[]} */
  const grown = (points) => points.map(([x, y]) => [x / scale, y / scale]);
  return { ...read, corners: grown(read.corners ?? []), mesh: read.mesh?.map(grown) };
}
