// Undo and Redo. Snapshots share whatever an edit did not change.

/** @import { Board, History, Snapshot } from "../types.js" */

const MOST_UNDOS = 1000;

/** @param {Board[]} boards @returns {History} */
export const begun = (boards) => ({
  past: [],
  present: { boards, edit: "", index: 0 },
  future: [],
});

/** @param {History} history @param {Snapshot} next @returns {History} */
export const extended = ({ past, present }, next) => ({
  past: [...past, present].slice(-MOST_UNDOS),
  present: next,
  future: [],
});

/** @param {History} history @returns {History} */
export const undone = ({ past, present, future }) => ({
  past: past.slice(0, -1),
  present: past[past.length - 1],
  future: [present, ...future],
});

/** @param {History} history @returns {History} */
export const redone = ({ past, present, future: [next, ...future] }) => ({
  past: [...past, present],
  present: next,
  future,
});
