"use strict";
// Only one page of cards exists at a time, so the size of the batch does not matter.
const CARDS_A_PAGE = 120;
const SHOWN_BY_BROWSERS = /\.(png|jpe?g|webp|gif|bmp|avif)$/i;

const byId = (id) => document.getElementById(id);
const counted = (number) => number.toLocaleString("en");
const folded = (text) => text.normalize("NFKC").toLowerCase();

const { task, total, outcomes } = JSON.parse(byId("batch").textContent);
const groups = new Map(Object.keys(outcomes).map((outcome) => [outcome, []]));
for (const row of JSON.parse(byId("rows").textContent)) {
  row.words = folded(`${row.name} ${row.message ?? ""}`);
  groups.get(row.outcome).push(row);
}
const rows = [...groups.values()].flat();
const view = { rows, first: 0 };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function link(className, href, ...children) {
  return element("a", href ? { className, href } : { className }, ...children);
}

function picture(row) {
  const frame = link("picture", row.overlay ?? row.input, "No picture");
  const src = row.preview ?? row.overlay ?? row.input;
  if (SHOWN_BY_BROWSERS.test(src ?? "")) {
    const alt = `${row.overlay ? "The answer to" : "The input"} ${row.name}`;
    const onerror = () => frame.replaceChildren("No picture");
    frame.replaceChildren(element("img", { loading: "lazy", decoding: "async", alt, onerror, src }));
  }
  return frame;
}

function card(row) {
  const outcome = element("b", {}, outcomes[row.outcome]);
  const words = element(
    "div",
    { className: "words" },
    element("p", { className: "facts" }, outcome, (row.size ?? "").replace("x", "×")),
    link("name", row.input, row.name),
    element("p", { className: "message" }, row.message ?? ""),
  );
  return element("li", { className: row.outcome }, picture(row), words);
}

function show(first) {
  const last = Math.min(first + CARDS_A_PAGE, view.rows.length);
  view.first = first;
  byId("cards").replaceChildren(...view.rows.slice(first, last).map(card));
  byId("range").textContent = last
    ? `${counted(first + 1)}–${counted(last)} of ${counted(view.rows.length)}`
    : "Nothing matches.";
  byId("previous").disabled = first === 0;
  byId("next").disabled = last === view.rows.length;
  scrollTo(0, 0);
}

function filter() {
  const chosen = groups.get(document.querySelector("[aria-pressed=true]").value) ?? rows;
  const words = folded(byId("search").value).split(/\s+/);
  view.rows = chosen.filter((row) => words.every((word) => row.words.includes(word)));
  show(0);
}

function choose(button) {
  for (const other of byId("outcomes").children) {
    other.setAttribute("aria-pressed", other === button);
  }
  filter();
}

function addChoice(value, words, count) {
  const label = words[0].toUpperCase() + words.slice(1);
  const button = element("button", { className: value, value }, label, element("b", {}, counted(count)));
  button.onclick = () => choose(button);
  byId("outcomes").append(button);
  return button;
}

const inputs = `${counted(total)} input${total === 1 ? "" : "s"}`;
byId("about").textContent =
  rows.length < total
    ? `Stopped after ${counted(rows.length)} of ${inputs}. The same command goes on from here.`
    : `${task === "check" ? "Checks of" : "Answers to"} ${inputs}`;
const all = addChoice("all", "all", rows.length);
for (const [outcome, { length }] of groups) {
  if (!length) continue;
  addChoice(outcome, outcomes[outcome], length);
  byId("shares").append(element("span", { className: outcome, style: `flex: ${length}` }));
}
byId("search").oninput = filter;
byId("previous").onclick = () => show(view.first - CARDS_A_PAGE);
byId("next").onclick = () => show(view.first + CARDS_A_PAGE);
choose(all);
