// The picture on show, and the lines drawn over it. Points are shares of its width and height.

import { byId, shape } from "./dom.js";
import { decode } from "./picture.js";

const [frame, image, marks] = ["frame", "picture", "marks"].map(byId);

export function clearStage() {
  URL.revokeObjectURL(image.src);
  image.removeAttribute("src");
  delete image.dataset.shows;
  drawShapes([]);
}

/** `shows` is the task whose answer is drawn on it, or `plain`. */
export async function showPicture(blob, shows, description, turn) {
  const { naturalWidth, naturalHeight } = await turn.wait(decode(blob));
  URL.revokeObjectURL(image.src);
  Object.assign(image, { src: URL.createObjectURL(blob), alt: description });
  image.dataset.shows = shows;
  frame.style.setProperty("--aspect", naturalWidth / naturalHeight);
  frame.classList.remove("stale");
}

export const showPlain = (sheet, turn) => showPicture(sheet.copy, "plain", "Your picture", turn);

/** Dims the picture until the next one comes. A solution that is no longer wanted goes at once. */
export function awaitPicture(task) {
  if (image.dataset.shows === "solve" && task !== "solve") clearStage();
  frame.classList.add("stale");
}

export const isStageEmpty = () => !image.dataset.shows;

export const polygon = (name, points) =>
  shape("polygon", { class: name, points: points.join(" ") });

export const drawShapes = (shapes) => marks.replaceChildren(...shapes);

export function pointOf({ clientX, clientY }) {
  const { left, top, width, height } = frame.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}
