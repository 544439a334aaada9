/// <reference lib="es2024" />
// Only one page of cards exists at a time, so the size of the batch does not matter.
// What is shown follows from the address, so that Back and Reload keep it.

/**
 * A board, or a page or input that gave none. gallery.py writes these.
 * @typedef {object} Card
 * @property {string} name
 * @property {string} outcome
 * @property {string} summary
 * @property {string} [place] Its page and number, in an input with several.
 * @property {string} [size]
 * @property {string} [warnings]
 * @property {string} [grid]
 * @property {string} [puzzle] The same for all the boards that have the same walls and clues.
 * @property {string} [difficulty]
 * @property {string} [taken]
 * @property {{right: number, wrong: number, missing: number}} [score]
 * @property {boolean} [checked]
 * @property {boolean} [corrected]
 * @property {boolean} [gone]
 * @property {string} [correct] The arguments of `akari correct` after the folder.
 * @property {string} [picture]
 * @property {string} [strip]
 * @property {string} [overlay]
 * @property {string} [input]
 * @property {string} [play]
 */

const CARDS_A_PAGE = 120;
/**
 * In order, with each one's word and meaning.
 * @type {Record<string, [string, string]>}
 */
const GROUPS = {
  unsure: ["unsure", "The reading needs a look. Compare it with the picture."],
  failed: ["failed", "The input could not be read."],
  unmatched: ["not in the key", "The board is none of the key's puzzles."],
  timeout: ["out of time", "The solver ran out of time."],
  none: ["no solution", "The puzzle has no solution."],
  mistakes: ["wrong", "The player's work has mistakes."],
  multiple: ["several solutions", "The puzzle has several solutions."],
  incomplete: ["unfinished", "The player's work is right so far, but not finished."],
  right: ["right", "The player has solved it."],
  solved: ["solved", "The puzzle has one solution."],
  "no-board": ["not found", "No puzzle was found on the page."],
  "printed-answer": ["printed answer", "The publisher's own answer, which is not marked."],
};

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {number} number */
const counted = (number) => number.toLocaleString("en");
/** @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase();
/** @param {(string | false | undefined)[]} parts */
const joined = (...parts) => parts.filter(Boolean).join(" · ");
/** @param {Card} card */
const label = (card) => [card.name, card.place].filter(Boolean).join(", ");
/** @param {Card} card */
const groupOf = (card) => (card.checked && card.outcome === "solved" ? "right" : card.outcome);
/** @param {Card} card */
const wordsOf = (card) =>
  folded(joined(label(card), card.summary, card.taken, card.puzzle, card.difficulty));

/** @type {{about: string, folder: string}} */
const { about, folder } = JSON.parse(byId("batch").textContent ?? "");
/** @type {Card[]} */
const cards = JSON.parse(byId("rows").textContent ?? "");
const byGroup = Map.groupBy(cards, groupOf);
const byPuzzle = Map.groupBy(cards, (card) => card.puzzle);

/** @param {1 | -1} way Those with no date come last either way. */
const byDate = (way) =>
  cards
    .map((card) => ({ card, time: way * Date.parse(card.taken ?? "") || Number.MAX_VALUE }))
    .sort((one, other) => one.time - other.time)
    .map(({ card }) => card);
/** @type {Record<string, () => Card[]>} */
const ORDERS = {
  "": () => Object.keys(GROUPS).flatMap((group) => byGroup.get(group) ?? []),
  input: () => cards,
  newest: () => byDate(-1),
  oldest: () => byDate(1),
  puzzle: () => [...byPuzzle.values()].sort((one, other) => other.length - one.length).flat(),
};

/**
 * Children that are strings stay text, whatever they hold.
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string | false | undefined)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @param {string} className
 * @param {string | undefined} href
 * @param {string} text
 */
function link(className, href, text) {
  return element("a", href ? { className, href } : { className }, text);
}

/** @param {Card} card */
function picture(card) {
  const frame = link("picture", card.overlay ?? card.input, "No picture");
  const src = card.picture ?? card.input ?? "";
  if (/\.(png|jpe?g|webp|gif|bmp|avif)$/i.test(src)) {
    const onerror = () => frame.replaceChildren("No picture");
    const image = { loading: "lazy", decoding: "async", alt: label(card), onerror, src };
    frame.replaceChildren(element("img", image));
  }
  return frame;
}

/** @param {Card} card */
function score({ score }) {
  if (!score) return undefined;
  const marks = element("b", {}, `${score.right} of ${score.right + score.missing}`);
  return element("p", { className: "score" }, marks, ` right, ${score.wrong} wrong`);
}

/** @param {Card} card */
function repeats(card) {
  const all = (card.puzzle && byPuzzle.get(card.puzzle)) || [];
  const other = all.find((each) => each !== card);
  if (!other || card.checked) return undefined;
  const more = all.length > 2 ? ` and ${counted(all.length - 2)} more` : "";
  const onclick = () => go({ group: "", search: card.puzzle ?? "" }, true);
  const button = element("button", { type: "button", onclick }, `Show all ${counted(all.length)}`);
  return element("p", { className: "repeats" }, `Same as ${label(other)}${more}. `, button);
}

/**
 * One click selects all of it, and the button copies it.
 * @param {string} className
 * @param {string | undefined} text
 */
function copyable(className, text) {
  if (!text) return undefined;
  const block = element("pre", { className, tabIndex: 0 }, text);
  const button = element("button", { type: "button" }, `Copy the ${className}`);
  button.onclick = async () => {
    getSelection()?.selectAllChildren(block);
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: copy it with your keyboard";
    }
  };
  return element("div", {}, block, button);
}

/** @param {Card} card */
function details(card) {
  if (!card.grid && !card.correct) return undefined;
  const title = card.correct ? "Grid, and how to correct it" : "Grid";
  return element(
    "details",
    {},
    element("summary", {}, card.grid ? title : "Place it by hand"),
    copyable("grid", card.grid),
    copyable("command", card.correct && `akari correct ${folder} ${card.correct}`),
  );
}

/** @param {Card} card */
function drawn(card) {
  const facts = joined(card.corrected && "corrected", card.size?.replace("x", "×"));
  const history = joined(card.taken?.slice(0, 10), card.difficulty, card.gone && "file gone");
  const play = { className: "play", href: card.play, target: "_blank", rel: "noreferrer" };
  const strip = { className: "strip", loading: "lazy", alt: "Above the board", src: card.strip };
  const words = element(
    "div",
    { className: "words" },
    element("p", { className: "facts" }, element("b", {}, GROUPS[groupOf(card)]?.[0]), facts),
    score(card),
    element("p", {}, link("name", card.input, card.name), card.place && ` ${card.place}`),
    element("p", { className: "summary" }, card.summary),
    history && element("p", { className: "about" }, history),
    card.warnings && element("details", {}, element("summary", {}, "Warnings"), card.warnings),
    repeats(card),
    card.play && element("a", play, "Play it"),
    details(card),
  );
  const className = `card ${groupOf(card)}${card.checked ? " checked" : ""}`;
  return element("li", { className }, card.strip && element("img", strip), picture(card), words);
}

/** @param {Card} card */
function heading({ puzzle, size, difficulty }) {
  const count = byPuzzle.get(puzzle)?.length ?? 0;
  const boards = `${counted(count)} ${count === 1 ? "board" : "boards"}`;
  const title = puzzle ? joined(`Puzzle ${puzzle}`, size, difficulty, boards) : "No puzzle";
  return element("li", { className: "heading" }, element("h2", {}, title));
}

const viewed = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/**
 * @param {Record<string, string>} changes
 * @param {boolean} [isStep] Whether Back should undo it.
 */
function go(changes, isStep) {
  const view = Object.entries({ ...viewed(), first: "", ...changes }).filter(([, value]) => value);
  history[isStep ? "pushState" : "replaceState"](null, "", `#${new URLSearchParams(view)}`);
  show();
  scrollTo(0, 0);
}

function show() {
  const { group = "", search = "", order = "", ...view } = viewed();
  const words = folded(search).split(/\s+/).filter(Boolean);
  const matching = (ORDERS[order]?.() ?? cards)
    .filter((card) => !group || groupOf(card) === group)
    .filter((card) => words.every((word) => wordsOf(card).includes(word)));
  const first = Number(view.first) < matching.length ? Number(view.first) : 0;
  const shown = matching.slice(first, first + CARDS_A_PAGE);
  byId("cards").replaceChildren();
  for (const [index, card] of shown.entries()) {
    const startsGroup = index === 0 || card.puzzle !== shown[index - 1]?.puzzle;
    if (order === "puzzle" && startsGroup) byId("cards").append(heading(card));
    byId("cards").append(drawn(card));
  }
  byId("range").textContent = shown.length
    ? `${counted(first + 1)}–${counted(first + shown.length)} of ${counted(matching.length)}`
    : "Nothing matches.";
  byId("previous").disabled = first === 0;
  byId("previous").onclick = () => go({ first: String(first - CARDS_A_PAGE) }, true);
  byId("next").disabled = first + shown.length === matching.length;
  byId("next").onclick = () => go({ first: String(first + CARDS_A_PAGE) }, true);
  for (const button of byId("outcomes").children) {
    button.setAttribute("aria-pressed", String(button.className === group));
  }
  byId("meaning").textContent = GROUPS[group]?.[1] ?? "";
  byId("search").value = search;
  byId("order").value = order;
}

/**
 * @param {string} group
 * @param {string} word
 * @param {number} count
 */
function addChoice(group, word, count) {
  const choice = { className: group, onclick: () => go({ group }) };
  byId("outcomes").append(element("button", choice, word, element("b", {}, counted(count))));
}

byId("about").textContent = about;
byId("review").lastElementChild?.append(`akari review ${folder}`);
addChoice("", "all", cards.length);
for (const [group, [word]] of Object.entries(GROUPS)) {
  const count = byGroup.get(group)?.length;
  if (!count) continue;
  addChoice(group, word, count);
  byId("shares").append(element("span", { className: group, style: `flex: ${count}` }));
}
byId("search").oninput = () => go({ search: byId("search").value });
byId("order").onchange = () => go({ order: byId("order").value });
addEventListener("popstate", show);
show();
