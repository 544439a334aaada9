// Pictures in and out of a canvas.

const QUALITY = 0.92;

/** A white canvas, as the pen that draws on it. @param {number} width @param {number} height */
export function blankCanvas(width, height) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((side) => Math.max(1, Math.round(side)));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  return pen;
}

/** @param {CanvasImageSource} image @param {number} width @param {number} height */
export function resized(image, width, height) {
  const pen = blankCanvas(width, height);
  pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
  return pen.canvas;
}

/** @param {HTMLCanvasElement} canvas @returns {Promise<Blob>} */
export const encode = (canvas, type = "image/jpeg") =>
  new Promise((resolve, reject) => {
    const failed = () => reject(new Error("the picture is too large for this browser"));
    canvas.toBlob((blob) => (blob ? resolve(blob) : failed()), type, QUALITY);
  });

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
