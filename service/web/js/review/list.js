// The rows of a review. Of thousands, only those near the open one are drawn.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, html, Switch } from "../html.js";
import { goTo, list } from "./actions.js";
import { keyOf, position, review, titleOf } from "./state.js";

/** @import { Row } from "./state.js" */

const REACH = 100;
const LISTS = { some: "Need a look", all: "All" };

export function List() {
  const [{ rows, all }, at] = [review, position()];
  const start = Math.max(0, Math.min(at, rows.length - REACH) - REACH);
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    element.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [at]);

  /** @param {Row} row @param {number} index */
  const item = (row, index) => html`<li key=${keyOf(row)}>
    <${Button} class="item" data-outcome=${row.outcome} aria-current=${index === at}
      tabindex=${index === at || at === rows.length ? 0 : -1} onClick=${() => goTo(() => index)}>
      <span>
        <b>${titleOf(row)}</b>
        <small><em>${row.label}</em>${row.score && html` · <${Score} score=${row.score} />`}</small>
      </span>
    <//>
  </li>`;

  return html`<${Switch} label="Which boards" options=${LISTS} value=${all ? "all" : "some"}
      onChange=${(/** @type {string} */ which) => list(which === "all")} />
    <ul class="rows" aria-label="Boards" ref=${element}>
      ${rows.slice(start, start + 2 * REACH).map((row, index) => item(row, start + index))}
    </ul>`;
}

/** @param {{score: NonNullable<Row["score"]>}} props */
export const Score = ({ score: { right, wrong, missing } }) =>
  `${right}\xa0right, ${wrong}\xa0wrong, ${missing}\xa0missing`;
