// The page's own marks, laid on a picture that is to be saved.

import { byId, element, shape } from "./dom.js";
import { decode } from "./picture.js";

const MOST_PIXELS = 16_000_000; // the largest canvas that a phone allows
const QUALITY = 0.92;
const ON_SCREEN_PX = 700; // lines keep the weight that they have on a picture this long
const LOOKS = `fill stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin vector-effect
  font-family font-size font-weight text-anchor dominant-baseline`.split(/\s+/);

/** The shapes are in shares of the picture, as on the stage. */
export async function withMarks(picture, shapes) {
  const image = await decode(picture);
  const sides = [image.naturalWidth, image.naturalHeight];
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (sides[0] * sides[1])));
  const [width, height] = sides.map((side) => Math.floor(side * scale));
  const marks = await decode(await standingAlone(shapes, width, height));
  const canvas = element("canvas", { width, height });
  for (const layer of [image, marks]) canvas.getContext("2d").drawImage(layer, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, picture.type, QUALITY));
}

/** An SVG file sees neither the page's style sheets nor its files, so both are written into it. */
async function standingAlone(shapes, width, height) {
  const group = shape("g", {}, ...shapes);
  const weight = Math.max(width, height) / ON_SCREEN_PX;
  byId("marks").append(group);
  for (const node of group.querySelectorAll("*")) keepLook(node, weight);
  const frame = { width, height, viewBox: "0 0 1 1", preserveAspectRatio: "none" };
  const svg = shape("svg", frame, group);
  await Promise.all([...svg.querySelectorAll("image")].map(embed));
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

function keepLook(node, weight) {
  const style = getComputedStyle(node);
  const isInPixels = style.vectorEffect === "non-scaling-stroke";
  for (const name of LOOKS) {
    const factor = isInPixels && name.startsWith("stroke-") ? weight : 1;
    const value = style.getPropertyValue(name);
    node.setAttribute(name, value.replace(/[\d.]+(?=px)/g, (length) => length * factor));
  }
}

async function embed(image) {
  const svg = await (await fetch(image.getAttribute("href"))).text();
  image.setAttribute("href", `data:image/svg+xml,${encodeURIComponent(svg)}`);
}
