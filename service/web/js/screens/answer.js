// The answer in words, with the next thing to do.

import { useRef } from "preact/hooks";
import { CELL_NAME } from "../cells.js";
import { Button, html } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { state, update } from "../store.js";
import { move, showTask, takeHint, vouch } from "../work/actions.js";
import { answerOf } from "../work/answers.js";
import { doubtsOf } from "../work/board.js";
import { cautionsOf, isCause } from "../work/report.js";

/** @import { Board } from "../types.js" */
/** @import { Report } from "../work/report.js" */

/** A cell's name with the stop after it, which must not start a line. */
const NAME_AND_STOP = new RegExp(`${CELL_NAME.source}([.,:;?)]*)`);

/** @param {{board: Board, report: Report}} props */
export function Answer({ board, report }) {
  const { headline, tone, lines, folded, links = 1 } = report;
  const { doubts, whole } = cautionsOf(board);
  // The button stays while the answer is awaited, and so does the keyboard's focus.
  const last = useRef(/** @type {ReturnType<typeof nextOf>} */ (undefined));
  const next = report.isAwaited && state.busy.answer ? last.current : nextOf(board, report);
  last.current = next;
  const link = Math.min(state.link, links - 1);
  const hasFailed = report.isAwaited && !state.busy.answer;
  const [seen, other] = (doubtsOf(board).get(state.selected ?? "") ?? []).map((symbol) =>
    kindOf(board.read).nameOf(symbol),
  );
  const subject = doubtsOf(board).size > 1 ? state.selected : "It";
  const how =
    seen && `${subject} was read as “${seen}”, but may be ${other ? `“${other}”` : "hidden"}.`;
  const cautions = html`
    ${doubts && html`<p class="caution">${withCells(doubts)} ${how || "Tap a cell to settle it."}</p>`}
    ${
      whole &&
      html`<p class="caution">${whole} Compare it with the grid.${" "}
        <${Button} class="inline" onClick=${vouch}>It is read right<//></p>`
    }`;

  return html`<section class="answer" data-tone=${tone} aria-label="Answer" tabindex="-1">
    <div class="spread">
      <h2 aria-live="polite">${hasFailed ? "No answer" : headline}${links > 1 && html` <small>${link + 1} of ${links}</small>`}</h2>
      ${link > 0 && html`<${Button} class="quiet" icon="back" label="Previous link" onClick=${() => update({ link: link - 1 })} />`}
      ${next && html`<${Button} key="next" class="primary next" off=${report.isAwaited} onClick=${next.run}>${next.label}<//>`}
    </div>
    <div class="told" tabindex="0" role="group" aria-label="Details">
      <div aria-live="polite">
        ${state.task === "read" && cautions}
        ${lines.map((line) => html`<p key=${line} class="line">${withCells(line)}</p>`)}
        ${state.task !== "read" && cautions}
        ${state.mode === "correct" && !state.selected && html`<p class="aside">${kindOf(board.read).howToCorrect}</p>`}
        ${board.warnings.map((warning) => html`<p class="aside">${warning}</p>`)}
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

/** @param {Board} board @param {Report} report */
function nextOf(board, { next }) {
  const clear = () => {
    const { mistakes = [] } = answerOf(board, state.task) ?? {};
    const wrong = mistakes.filter((mistake) => mistake.sure && isCause(mistake));
    update({ task: "check" });
    move(kindOf(board.read).without(board.position, wrong));
  };
  const actions = {
    check: { label: "Check it", run: () => showTask("check") },
    clear: { label: "Take out", run: clear },
    hide: { label: "Hide it", run: () => showTask("read") },
    hint: { label: state.task === "hint" ? "Next hint" : "Get a hint", run: takeHint },
    link: { label: "Go on", run: () => update({ link: state.link + 1 }) },
  };
  return next && actions[next];
}

/** Each cell's name is a button that shows the cell. @param {string} sentence */
const withCells = (sentence) =>
  sentence.split(NAME_AND_STOP).map((part, index, parts) => {
    if (index % 3 === 0) return part;
    return index % 3 === 1 && html`<${Name} cell=${part} stop=${parts[index + 1]} />`;
  });

/** @param {{cell: string, stop: string}} props */
const Name = ({ cell, stop }) => html`<span class="unbroken">
  <${Button} class="inline" aria-current=${state.selected === cell} onClick=${() => update({ selected: cell })}>${cell}<//>${stop}
</span>`;
