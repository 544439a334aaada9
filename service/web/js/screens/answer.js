// The answer in words, with the next thing to do.

import { useLayoutEffect, useRef } from "preact/hooks";
import { CELL_NAME } from "../cells.js";
import { Button, html } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { state, update } from "../store.js";
import { counted, listed } from "../words.js";
import { showTask, takeHint, takeOut, vouch } from "../work/actions.js";
import { hasChain } from "../work/mistakes.js";

/** @import { Board } from "../types.js" */
/** @import { Item } from "../work/mistakes.js" */
/** @import { Report } from "../work/report.js" */

/** A cell's name with the stop after it, which must not start a line. */
const NAME_AND_STOP = new RegExp(`${CELL_NAME.source}([.,:;?)]*)`);

/** @param {{board: Board, report: Report}} props */
export function Answer({ board, report }) {
  const { headline, tone, lines, items, folded, asides, links = 1 } = report;
  // The button stays while the answer is awaited, and so does the keyboard's focus.
  const last = useRef(/** @type {ReturnType<typeof nextOf>} */ (undefined));
  const next = report.isAwaited && state.busy.answer ? last.current : nextOf(report);
  last.current = next;
  const told = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => told.current?.scrollTo(0, 0), [headline, lines[0]]);
  const link = Math.min(state.link, links - 1);
  const hasFailed = report.isAwaited && !state.busy.answer;
  const cautions = html`<${Cautions} ...${{ board, report }}>
    <${Button} class="inline accept" onClick=${vouch}>It is read right<//><//>`;
  const areFirst =
    state.task === "read" || report.isSuspect || report.doubts.has(state.selected ?? "");

  return html`<section class="answer" data-tone=${tone} aria-label="Answer" tabindex="-1">
    <div class="spread">
      <h2 aria-live="polite">${hasFailed ? "No answer" : headline}${links > 1 && html` <small>${link + 1} of ${links}</small>`}</h2>
      ${links > 1 && html`<${Button} class="quiet" icon="back" label="Previous link" off=${!link} onClick=${() => update({ link: link - 1 })} />`}
      ${report.canTakeOut && html`<${Button} class="take-out" onClick=${takeOut}>Take out<//>`}
      ${next && html`<${Button} key="next" class="primary next" off=${report.isAwaited} onClick=${next.run}>${next.label}<//>`}
    </div>
    <div class="told" ref=${told} tabindex="0" role="group" aria-label="Details">
      <div aria-live="polite">
        ${areFirst && cautions}
        ${lines.map((line) => html`<p key=${line}>${withCells(line)}</p>`)}
        ${items?.map((item, index) => html`<${Mistake} ...${{ item, index }} isAlone=${items.length === 1} />`)}
        ${!areFirst && cautions}
        ${state.mode === "correct" && !state.selected && html`<p class="aside">${kindOf(board.read).howToCorrect}</p>`}
        ${asides.map((aside) => html`<p class="aside">${aside}</p>`)}
      </div>
      ${
        folded &&
        html`<details key=${folded.title}><summary>${folded.title}</summary>
          ${folded.lines.map((line) => html`<p>${withCells(line)}</p>`)}
        </details>`
      }
    </div>
  </section>`;
}

/** @param {number} index */
const explain = (index) => update({ detail: { index, part: "why" }, link: 0, selected: null });

/** @param {Report} report */
function nextOf({ next, items = [] }) {
  const actions = {
    check: { label: "Check it", run: () => showTask("check") },
    done: { label: "Done", run: () => update({ detail: null, link: 0 }) },
    hide: { label: "Hide it", run: () => showTask("read") },
    hint: { label: state.task === "hint" ? "Next hint" : "Get a hint", run: takeHint },
    link: { label: "Go on", run: () => update({ link: state.link + 1 }) },
    why: { label: "Why?", run: () => explain(items.findIndex(hasChain)) },
  };
  return next && actions[next];
}

/** @param {{item: Item, index: number, isAlone: boolean}} props */
function Mistake({ item, index, isAlone }) {
  const { message, rules } = item;
  const isOpen = state.detail?.index === index;
  const toggle = () => update({ detail: isOpen ? null : { index, part: "rules" } });
  return html`<p class="mistake">${withCells(message)}${" "}
      ${hasChain(item) && !isAlone && html`<${Button} class="inline" onClick=${() => explain(index)}>Why?<//>${" "}`}
      ${rules.length > 0 && html`<${Button} class="inline fold" aria-expanded=${isOpen} onClick=${toggle}>Breaks ${counted(rules.length, "rule")}<//>`}
    </p>
    ${isOpen && rules.map((rule) => html`<p class="rule">${withCells(rule.message)}</p>`)}`;
}

/** Why the reading needs a look. It goes as the user settles things.
 * @param {{board: Board, report: Report, children?: import("../html.js").Markup}} props */
export function Cautions({ board, report: { doubts, caution }, children }) {
  const choices = doubts.get(state.selected ?? "") ?? [];
  const [seen, other] = choices.map((symbol) => `“${kindOf(board.read).nameOf(symbol)}”`);
  const subject = doubts.size > 1 ? state.selected : "It";
  const how = seen
    ? `${subject} was read as ${seen}, but may be ${other ?? "hidden"}.`
    : "Tap a cell to settle it.";
  const where = doubts.size ? `The reading is unsure at ${listed([...doubts.keys()])}. ${how}` : "";
  if (!caution && !where) return null;
  return html`<p class="caution">${withCells(`${caution} ${where}`.trim())} ${children}</p>`;
}

/** Each cell's name is a button that shows the cell. @param {string} sentence */
export const withCells = (sentence) =>
  sentence.split(NAME_AND_STOP).map((part, index, parts) => {
    if (index % 3 === 0) return part;
    return index % 3 === 1 && html`<${Name} cell=${part} stop=${parts[index + 1]} />`;
  });

/** @param {{cell: string, stop: string}} props */
const Name = ({ cell, stop }) => html`<span class="unbroken">
  <${Button} class="inline" aria-current=${state.selected === cell} onClick=${() => update({ selected: cell })}>${cell}<//>${stop}
</span>`;
