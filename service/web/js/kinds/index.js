// The kinds of board, by the JSON's `kind`. The rest of the page treats a puzzle as opaque.

import { Problem } from "../api.js";
import * as akari from "./akari/index.js";
import * as chaos from "./chaos/index.js";

export const KINDS = { akari, chaos };

export function kindOf({ kind }) {
  if (kind in KINDS) return KINDS[kind];
  throw new Problem(`This page cannot show a “${kind}” board. Use the command line.`);
}
