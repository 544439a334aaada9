// Taking a board away, and the things that are done only now and then.

import { useEffect, useState } from "preact/hooks";
import { viewOnShow } from "../board/stage.js";
import { html, icon } from "../html.js";
import { kindOf } from "../kinds/index.js";
import { downloadBoard } from "../picture/saving.js";
import { go } from "../routes.js";
import { askJson } from "../server/api.js";
import { showDialog, showNote } from "../status.js";
import { openBoard, openEntry, state, update } from "../store.js";
import { correct } from "../work/actions.js";
import { answerOf, inputOf } from "../work/answers.js";

/** @import { IconName } from "../html.js" */
/** @import { Board } from "../types.js" */
/** @typedef {[IconName, string, () => unknown]} Item */

export async function showMenu() {
  const [board, { type }] = [openBoard(), openEntry()];
  const kind = kindOf(board.read);
  const answer = state.task === "solve" ? answerOf(board, "solve") : null;
  /** @type {Item[]} */
  const items = [
    ["save", "Download picture", () => downloadBoard(viewOnShow())],
    ["copy", "Copy as text", () => copy(kind.asText(board.position), "the puzzle")],
  ];
  if (answer?.solution) {
    const solved = kind.asText(kind.solved(board.position, answer));
    items.push(["copy", "Copy the solution", () => copy(solved, "the solution")]);
  }
  const other = kind.otherReading?.(board.position);
  if (other) items.push(["solve", other.words, () => correct(other.to, null)]);
  if (type !== "text") {
    const place = type === "pdf" ? "All pages and boards" : "Add or choose a board";
    items.push(
      ["corners", "Adjust corners or kind", () => go("corners")],
      ["boards", place, showBoards],
    );
  }
  const body = html`<div class="menu">
    ${items.map(([name, words]) => html`<button value=${words}>${icon(name)}${words}</button>`)}
    <${PlayOnline} board=${board} />
  </div>`;
  const chosen = await showDialog("Save and more", body);
  items.find(([, words]) => words === chosen)?.[2]();
}

export function showBoards() {
  update({ page: openBoard().read.page ?? 1 });
  go("boards");
}

/** The site is sent nothing until the link is followed. @param {{board: Board}} props */
function PlayOnline({ board }) {
  const { online } = kindOf(board.read);
  const [{ href, words }, setLink] = useState({ href: "", words: "" });
  useEffect(() => {
    if (!online) return;
    const controller = new AbortController();
    const job = { signal: controller.signal, report() {} };
    askJson("read", inputOf(board), { to: online.format }, job).then(
      ({ boards, warnings }) => setLink({ href: boards[0].text, words: warnings.join(" ") }),
      ({ message }) => setLink({ href: "", words: message }),
    );
    return () => controller.abort();
  }, [board]);
  if (!online) return null;
  return html`
    <a class="button" href=${href || null} aria-disabled=${!href || null} target="_blank" rel="noopener noreferrer">
      ${icon("play")}Play online at ${online.site}
    </a>
    ${words && html`<p class="aside">${words}</p>`}`;
}

/**
 * Over plain HTTP there is no `navigator.clipboard`, so the older command is tried, and then the user.
 * @param {string} text @param {string} what
 */
async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByCommand(text)) {
      const box = html`<textarea rows="10" readonly wrap="off" aria-label=${what} value=${text} />`;
      return showDialog(`Copy ${what} from here`, box);
    }
  }
  showNote(`Copied ${what} as text.`);
}

/** @param {string} text */
function copyByCommand(text) {
  const box = document.body.appendChild(document.createElement("textarea"));
  Object.assign(box, { value: text, readOnly: true, className: "unseen" });
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  return isCopied;
}
