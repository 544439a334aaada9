// The end of a review: what the folder now holds.

import { html } from "../html.js";
import { state } from "../store.js";
import { counted } from "../words.js";
import { acceptAndGoOn, previous, undo } from "./actions.js";
import { command } from "./desk.js";
import { List } from "./list.js";
import { review } from "./state.js";

export function End() {
  const { rows, counts, folder, isPublished } = review;
  const left = rows.filter(({ outcome }) => outcome === "unsure").length;
  const done = rows.length ? "That was the last" : "Nothing needs a look";
  return html`<div class="desk review">
    <main>
      <section class="end">
        <h1 tabindex="-1">${left ? `${counted(left, "board")} still unsure` : done}</h1>
        ${
          isPublished
            ? html`<table aria-label="The whole folder">
                ${counts.map(([words, count]) => html`<tr><td>${count.toLocaleString("en")}</td><th scope="row">${words}</th></tr>`)}
              </table>
              <p>The tables and the gallery in <b>${folder}</b> are up to date.</p>`
            : html`<p>Every change is saved, but the tables are not written yet.</p>
              ${state.error && command("Enter", "Try again", acceptAndGoOn, { class: "primary" })}`
        }
        <p class="aside">To stop, close this tab and press Ctrl-C in the terminal.</p>
        ${rows.length > 0 && html`<p class="spread">${command("P", "Previous", previous)}${command("U", "Undo", undo)}</p>`}
      </section>
      <div class="side"><${List} /></div>
    </main>
  </div>`;
}
