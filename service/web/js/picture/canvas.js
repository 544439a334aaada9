// Pictures in and out of a canvas.

const QUALITY = 0.92;

/** @typedef {CanvasRenderingContext2D} Pen */

/** A white canvas, as the pen that draws on it. @param {number} width @param {number} height */
export function blankCanvas(width, height, canvas = document.createElement("canvas")) {
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side)));
  if (canvas.width !== across || canvas.height !== down)
    [canvas.width, canvas.height] = [across, down];
  const pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  return pen;
}

/**
 * @param {CanvasImageSource} image @param {number} width @param {number} height
 * @param {HTMLCanvasElement} [canvas] One to use again.
 */
export function resized(image, width, height, canvas) {
  const pen = blankCanvas(width, height, canvas);
  pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
  return pen.canvas;
}

/** iOS limits the memory of all canvases together, and is slow to collect those that are not used.
 * @param {HTMLCanvasElement} canvas */
export function release(canvas) {
  [canvas.width, canvas.height] = [0, 0];
}

/** @param {HTMLCanvasElement} canvas @returns {Promise<Blob>} */
export const encode = (canvas, type = "image/jpeg") =>
  new Promise((resolve, reject) => {
    const failed = () => reject(new Error("the picture is too large for this browser"));
    canvas.toBlob((blob) => (blob ? resolve(blob) : failed()), type, QUALITY);
  });

/** @param {HTMLCanvasElement} canvas @param {string} [type] */
export const encodeAndRelease = (canvas, type) =>
  encode(canvas, type).finally(() => release(canvas));

/** @param {Blob} blob */
export async function decode(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  try {
    await new Promise((resolve, reject) =>
      Object.assign(image, { onload: resolve, onerror: reject }),
    );
  } finally {
    URL.revokeObjectURL(image.src);
  }
  return image;
}
