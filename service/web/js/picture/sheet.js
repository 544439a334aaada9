// The pages of the open entry as pictures, and its boards cut out and straightened.

import { useEffect, useState } from "preact/hooks";
import { SIDE, upTo } from "../cells.js";
import { ask } from "../server/api.js";
import { showError } from "../status.js";
import { update } from "../store.js";
import { blankCanvas, decode, encodeAndRelease, release, resized } from "./canvas.js";
import { boxAround, cellMatrix, meshOf } from "./mesh.js";

/** @import { BoardJson, Entry } from "../types.js" */

/**
 * @typedef {object} Original One page, upright.
 * @property {HTMLImageElement} image At full size.
 * @property {number} width In the units of a board's `corners`.
 * @property {number} height
 * @property {number} pages How many the file has.
 */

/** @typedef {Omit<Original, "image"> & {url: string}} Sheet A copy for the screen. */
/** @typedef {{file: Blob, url: string}} Cutout */

const SCREEN_SIDE_PX = 2048;
const MOST_CELL_PX = 112;
/** The server obeys this, and no browser does. */
const TURNED_BY_XMP = /tiff:Orientation\W{1,3}[2-8]/;
const MOST_KEPT = 8;

/** The latest few, since each takes megabytes. @type {Map<unknown, Promise<object>>} */
const kept = new Map();

/** @template {object} T @param {unknown} key @param {() => Promise<T>} make */
function once(key, make) {
  const made = /** @type {Promise<T>} */ (kept.get(key) ?? make());
  made.catch(() => kept.delete(key));
  kept.delete(key);
  kept.set(key, made);
  for (const [oldKey, old] of [...kept].slice(0, -MOST_KEPT)) {
    kept.delete(oldKey);
    old.then((value) => "url" in value && URL.revokeObjectURL(`${value.url}`), Boolean);
  }
  return made;
}

/** @param {Entry} entry @param {number} page @returns {Promise<Original>} */
export const originalOf = (entry, page) =>
  once(
    `original/${entry.id}/${page}`,
    async () => (await inBrowser(entry)) ?? fromServer(entry, page),
  );

/** @param {Entry} entry @param {number} page @returns {Promise<Sheet>} */
export const sheetOf = (entry, page) =>
  once(`sheet/${entry.id}/${page}`, async () => {
    const { image, ...measures } = await originalOf(entry, page);
    const scale = Math.min(1, SCREEN_SIDE_PX / Math.max(image.width, image.height));
    const copy = await encodeAndRelease(resized(image, image.width * scale, image.height * scale));
    return { ...measures, url: URL.createObjectURL(copy) };
  });

/** @param {Entry} entry */
async function inBrowser({ type, file }) {
  const isShown = (type === "jpg" || type === "png") && !TURNED_BY_XMP.test(await file.text());
  const image = isShown && (await decode(file).catch(() => null));
  return image ? { image, width: image.width, height: image.height, pages: 1 } : null;
}

/** @param {Entry} entry @param {number} page */
async function fromServer({ file }, page) {
  const reply = await ask("page", file, { page: `${page}` });
  const [width, height] = `${reply.getResponseHeader("Akari-Page-Size")}`.split(",").map(Number);
  const pages = Number(reply.getResponseHeader("Akari-Pages"));
  return { image: await decode(reply.response), width, height, pages };
}

/**
 * It is made here and not by the server's `view=board`, so that a photo is sent only once.
 * @param {Entry} entry @param {BoardJson} read @returns {Promise<Cutout>}
 */
export const cutoutOf = (entry, read) =>
  once(read, async () => {
    const [page, mesh] = [await originalOf(entry, read.page ?? 1), meshOf(read)];
    const [rows, cols] = [mesh.crossings.length - 1, mesh.crossings[0].length - 1];
    const side = Math.min(MOST_CELL_PX, Math.floor(SCREEN_SIDE_PX / Math.max(rows, cols)));
    // The page is shrunk once, with care, so that each cell need only be copied.
    const box = boxAround(mesh.crossings.flat());
    const scale = Math.min(
      page.image.width / page.width,
      side * Math.sqrt((2 * rows * cols) / (box.width * box.height)),
    );
    const part = blankCanvas(box.width * scale + 1, box.height * scale + 1);
    part.drawImage(
      page.image,
      -box.x * scale,
      -box.y * scale,
      page.width * scale,
      page.height * scale,
    );
    const pen = blankCanvas(cols * side, rows * side);
    pen.imageSmoothingQuality = "low";
    for (const row of upTo(rows)) {
      for (const col of upTo(cols)) {
        const place = new DOMMatrix().translate(col * side, row * side).scale(side / SIDE);
        pen.save();
        pen.beginPath();
        pen.rect(col * side, row * side, side, side);
        pen.clip();
        pen.setTransform(place.multiply(new DOMMatrix(cellMatrix(mesh, row, col)).inverse()));
        pen.drawImage(
          part.canvas,
          box.x,
          box.y,
          part.canvas.width / scale,
          part.canvas.height / scale,
        );
        pen.restore();
      }
    }
    release(part.canvas);
    const file = await encodeAndRelease(pen.canvas);
    return { file, url: URL.createObjectURL(file) };
  });

/**
 * What `load` gives: undefined while it loads, and null if it fails or there is nothing to load.
 * @template T @param {unknown} key It is loaded again when this changes.
 * @param {(() => Promise<T>) | null} load
 */
export function useLoaded(key, load) {
  const [loaded, setLoaded] = useState(
    /** @type {{key: unknown, value: T | null} | null} */ (null),
  );
  useEffect(() => {
    let isWanted = true;
    /** @returns {unknown} */
    const run = () =>
      load?.().then(
        (value) => isWanted && setLoaded({ key, value }),
        (error) => {
          if (!isWanted) return;
          setLoaded({ key, value: null });
          showError(error, () => {
            update({ error: null });
            run();
          });
        },
      );
    run();
    return () => {
      isWanted = false;
      setLoaded(null);
    };
  }, [key]);
  if (!load) return null;
  return loaded && loaded.key === key ? loaded.value : undefined;
}
