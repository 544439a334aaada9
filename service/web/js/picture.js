// The user's file, and an upright copy of each page that is small enough to send again and again.

import { ask, askJson } from "./api.js";

const COPY_SIDE_PX = 1600;
const COPY_QUALITY = 0.9;
// With a grid and its corners given, the server spends no time looking for a board.
const NO_SEARCH = { grid: ".", corners: "0,0,9,0,9,9,0,9" };
const SIGNATURES = { jpg: "\xff\xd8\xff", png: "\x89PNG", pdf: "%PDF" };

export class Picture {
  #sheets = new Map();

  constructor(file, format) {
    this.file = file;
    this.isPdf = format === "pdf";
    this.isPng = format === "png";
    this.opensInBrowser = format === "jpg" || format === "png";
  }

  static async of(file) {
    const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 4).arrayBuffer()));
    const format = Object.keys(SIGNATURES).find((name) => start.startsWith(SIGNATURES[name]));
    return new Picture(file, format);
  }

  /** One page. It is made once, unless that fails. */
  sheet(page) {
    if (!this.#sheets.has(page)) {
      const sheet = this.#upright(page).then(Sheet.of);
      sheet.catch(() => this.#sheets.delete(page));
      this.#sheets.set(page, sheet);
    }
    return this.#sheets.get(page);
  }

  async #upright(page) {
    const image = this.opensInBrowser && (await decode(this.file).catch(() => null));
    if (image) return [this.file, image];
    const upright = await ask("read", this.file, { ...NO_SEARCH, format: "jpg", page });
    return [upright, await decode(upright)];
  }
}

/** A page: `upright` at its full `width` and `height`, and a `copy` that is `scale` times that. */
class Sheet {
  #boards = null;

  static async of([upright, image]) {
    const { naturalWidth: width, naturalHeight: height } = image;
    const scale = Math.min(1, COPY_SIDE_PX / Math.max(width, height));
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [width, height].map((side) => Math.ceil(side * scale));
    const pen = canvas.getContext("2d");
    Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    const encode = (resolve) => canvas.toBlob(resolve, "image/jpeg", COPY_QUALITY);
    const copy = scale < 1 ? await new Promise(encode) : upright;
    return Object.assign(new Sheet(), { upright, width, height, scale, canvas, copy });
  }

  /** The boards that the server finds in the copy, which may be fewer than in the original. */
  boardsInCopy() {
    this.#boards ??= askJson("read", this.copy, {}).then(
      (result) => result.boards,
      () => [],
    );
    return this.#boards;
  }
}

export async function decode(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  try {
    await image.decode();
  } finally {
    URL.revokeObjectURL(image.src);
  }
  return image;
}
