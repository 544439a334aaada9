// Work that version 0.1 stored, lifted to today's form as it is loaded.

/** @import { BoardJson, History } from "../types.js" */

/** A Chaos Construction's doubts were in words alone. @type {[RegExp, string][]} */
const TERMS = [
  [/no digit/g, "."],
  [/a printed (?=arrow|king)|on the |and /g, ""],
  [/a printed /g, "printed "],
  [/your /g, "own "],
  [/, /g, "+"],
  [/ /g, "-"],
];

/** It is changed in place, so that snapshots go on sharing their boards. @param {History} history */
export function lift({ past, present, future }) {
  for (const { boards } of [...past, present, ...future]) {
    for (const { read } of boards) liftReading(read);
  }
}

/** @param {BoardJson} read */
export function liftReading(read) {
  read.open_sides ??= [];
  if (read.puzzle && read.page) read.pictured ??= { puzzle: read.puzzle, progress: read.progress };
  for (const { cell, seen, used } of read.corrections) {
    if (read.doubts.some((doubt) => doubt.cell === cell)) continue;
    const chances = { [used]: 0.5, [seen]: 0.5 };
    read.doubts.push({ cell, read: used, or: seen, confidence: 0.5, matters: true, chances });
  }
  for (const doubt of read.doubts) {
    doubt.matters ??= true;
    if (doubt.chances) continue;
    const symbolOf = (/** @type {string} */ words) =>
      TERMS.reduce((text, [from, to]) => text.replace(from, to), words);
    doubt.chances = { [symbolOf(doubt.read)]: doubt.confidence };
    if (!doubt.or.includes("something hidden"))
      doubt.chances[symbolOf(doubt.or)] ??= 1 - doubt.confidence;
  }
}
