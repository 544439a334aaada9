// What to send for an answer or an overlay, so that a big photo need not travel again.

import { ask, askJson } from "./api.js";

const SAME_CORNER_CELLS = 0.5;

/** The task's result for the board's present position. */
export async function answerFor(reading, task, turn) {
  // Only the picture can show whether a mistake might be a misreading.
  const needsPicture = task !== "solve" && reading.isUntouched && reading.doubts.size;
  const { boards, warnings } = needsPicture
    ? await askJson(task, reading.picture.file, reading.place, turn)
    : await askJson(task, ...reading.input, turn);
  return { ...boards[0], warnings };
}

/** The overlay to show, at screen size. */
export async function overlayFor(reading, task, turn) {
  const { picture, kind, board, position } = reading;
  if (!picture || picture.isPdf) return fullOverlayFor(reading, task, turn);
  const sheet = await picture.sheet(board.page);
  const [file, place] =
    sheet.scale < 1
      ? [sheet.copy, await placeInCopy(reading, sheet)]
      : [picture.file, reading.place];
  return ask(task, file, { ...place, ...kind.asOverride(position), format: "jpg" }, turn);
}

/** The overlay at the picture's own size. */
export function fullOverlayFor(reading, task, turn) {
  const { picture, kind, place, position } = reading;
  if (!picture) {
    const [text, query] = reading.input;
    return ask(task, text, { ...query, format: "png" }, turn);
  }
  const override = reading.isUntouched ? {} : kind.asOverride(position);
  const format = picture.isPng ? "png" : "jpg";
  return ask(task, picture.file, { ...place, ...override, format }, turn);
}

/** By number if the same board is found in the copy, since its mesh follows a curled page. */
async function placeInCopy({ board, place, shape }, sheet) {
  const corners = board.corners.map((corner) => corner.map((value) => value * sheet.scale));
  if (place.corners) return { corners };
  const distance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);
  const reach = (SAME_CORNER_CELLS * distance(corners[0], corners[1])) / shape[1];
  const isNear = (corner, number) => distance(corner, corners[number]) < reach;
  const index = (await sheet.boardsInCopy()).findIndex(
    (found) => found.kind === board.kind && found.corners.every(isNear),
  );
  return index < 0 ? { corners } : { board: index + 1 };
}
