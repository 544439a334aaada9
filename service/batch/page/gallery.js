// Only one page of cards exists at a time, so the size of the batch does not matter.

/**
 * A board, or an input that gave none. gallery.py writes these.
 * @typedef {object} Card
 * @property {string} name
 * @property {string} outcome
 * @property {string} summary
 * @property {string} [place] Its page and number, in an input with several.
 * @property {string} [size]
 * @property {string} [warnings]
 * @property {string} [grid]
 * @property {number} [puzzle] The same for all the boards that have the same walls and clues.
 * @property {boolean} [corrected]
 * @property {string} [command]
 * @property {string} [picture]
 * @property {string} [overlay]
 * @property {string} [input]
 * @property {string} [play]
 */

const CARDS_A_PAGE = 120;
const MAX_NAMED_REPEATS = 3;
const SHOWN_BY_BROWSERS = /\.(png|jpe?g|webp|gif|bmp|avif)$/i;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {number} number */
const counted = (number) => number.toLocaleString("en");
/** @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase();
/** @param {Card} card */
const label = (card) => [card.name, card.place].filter(Boolean).join(", ");

/** @type {{about: string, outcomes: Record<string, string>}} */
const { about, outcomes } = JSON.parse(byId("batch").textContent ?? "");
/** @type {Card[]} */
const inOrder = JSON.parse(byId("rows").textContent ?? "");
/** @type {Map<string, Card[]>} */
const byOutcome = new Map(Object.keys(outcomes).map((outcome) => [outcome, []]));
/** @type {Map<number, Card[]>} */
const byPuzzle = new Map();
for (const card of inOrder) {
  byOutcome.get(card.outcome)?.push(card);
  if (card.puzzle === undefined) continue;
  if (!byPuzzle.has(card.puzzle)) byPuzzle.set(card.puzzle, []);
  byPuzzle.get(card.puzzle)?.push(card);
}
const cards = [...byOutcome.values()].flat();
const wordsOf = new Map(cards.map((card) => [card, folded(`${label(card)} ${card.summary}`)]));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const view = { chosen: cards, matching: cards, first: 0 };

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
  if (SHOWN_BY_BROWSERS.test(src)) {
    const onerror = () => frame.replaceChildren("No picture");
    const image = { loading: "lazy", decoding: "async", alt: label(card), onerror, src };
    frame.replaceChildren(element("img", image));
  }
  return frame;
}

/** @param {Card} card */
function repeats(card) {
  const all = byPuzzle.get(card.puzzle ?? -1) ?? [];
  if (all.length < 2) return undefined;
  const others = all.slice(0, MAX_NAMED_REPEATS + 1).filter((other) => other !== card);
  const named = others.slice(0, MAX_NAMED_REPEATS).map(label);
  const more = all.length - 1 - named.length;
  const onclick = () => {
    search.value = "";
    choose(all, `The ${counted(all.length)} boards with the walls and clues of ${label(card)}.`);
  };
  return element(
    "p",
    { className: "repeats" },
    `Same as ${named.join("; ")}${more ? ` and ${counted(more)} more` : ""}. `,
    element("button", { type: "button", onclick }, `Show all ${counted(all.length)}`),
  );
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
  if (!card.grid && !card.command) return undefined;
  const title = card.grid
    ? `Grid${card.command ? ", and how to correct it" : ""}`
    : "Place it by hand";
  return element(
    "details",
    { open: card.outcome === "unsure" },
    element("summary", {}, title),
    copyable("grid", card.grid),
    copyable("command", card.command),
  );
}

/** @param {Card} card */
function drawn(card) {
  const facts = [card.corrected && "corrected", card.size?.replace("x", "×")].filter(Boolean);
  const play = { className: "play", href: card.play, target: "_blank", rel: "noreferrer" };
  const words = element(
    "div",
    { className: "words" },
    element("p", { className: "facts" }, element("b", {}, card.outcome), facts.join(" · ")),
    element("p", {}, link("name", card.input, card.name), card.place && ` ${card.place}`),
    element("p", { className: "summary" }, card.summary),
    card.warnings && element("details", {}, element("summary", {}, "Warnings"), card.warnings),
    repeats(card),
    card.play && element("a", play, "Play it"),
    details(card),
  );
  return element("li", { className: card.outcome }, picture(card), words);
}

/** @param {number} first */
function show(first) {
  const total = view.matching.length;
  const last = Math.min(first + CARDS_A_PAGE, total);
  view.first = first;
  byId("cards").replaceChildren(...view.matching.slice(first, last).map(drawn));
  byId("range").textContent = last
    ? `${counted(first + 1)}–${counted(last)} of ${counted(total)}`
    : "Nothing matches.";
  byId("previous").toggleAttribute("disabled", first === 0);
  byId("next").toggleAttribute("disabled", last === total);
  scrollTo(0, 0);
}

function filter() {
  const words = folded(search.value).split(/\s+/);
  view.matching = view.chosen.filter((card) => words.every((w) => wordsOf.get(card)?.includes(w)));
  show(0);
}

/**
 * @param {Card[]} chosen
 * @param {string} meaning
 * @param {Element} [pressed]
 */
function choose(chosen, meaning, pressed) {
  for (const button of byId("outcomes").children) {
    button.setAttribute("aria-pressed", String(button === pressed));
  }
  byId("meaning").textContent = meaning;
  view.chosen = chosen;
  filter();
}

/**
 * @param {string} word
 * @param {Card[]} chosen
 * @param {string} meaning
 */
function addChoice(word, chosen, meaning) {
  const count = element("b", {}, counted(chosen.length));
  const button = element("button", { className: word, title: meaning }, word, count);
  button.onclick = () => choose(chosen, meaning && `${word}: ${meaning}`, button);
  byId("outcomes").append(button);
  return button;
}

byId("about").textContent = about;
const everything = addChoice("all", cards, "");
for (const [outcome, group] of byOutcome) {
  if (!group.length) continue;
  addChoice(outcome, group, outcomes[outcome] ?? "");
  byId("shares").append(element("span", { className: outcome, style: `flex: ${group.length}` }));
}
search.oninput = filter;
byId("previous").onclick = () => show(view.first - CARDS_A_PAGE);
byId("next").onclick = () => show(view.first + CARDS_A_PAGE);
everything.click();
