// Markup, and the small parts that every screen uses.

import htm from "htm";
import { h } from "preact";
import { state } from "./store.js";

/** @typedef {import("preact").ComponentChildren} Markup */

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => import("preact").VNode} */
export const html = /** @type {any} */ (htm.bind(h));

const ICONS = {
  add: "M12 5v14M5 12h14",
  back: "m15 5-7 7 7 7",
  boards: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  camera:
    "M3 9a2 2 0 0 1 2-2h2l2-3h6l2 3h2a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2zM8.5 13a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0",
  check: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0m5 0 3 3 5-6",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  corners: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  file: "M3 4h18v16H3zm0 13 5-5 4 4 3-3 6 6M16 9h.01",
  forward: "m9 5 7 7-7 7",
  hint: "m11 5 2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
  more: "M4 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0m7 0a1 1 0 1 0 2 0 1 1 0 1 0-2 0m7 0a1 1 0 1 0 2 0 1 1 0 1 0-2 0",
  play: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  redo: "m15 5 5 5-5 5m5-5H9a5 5 0 0 0 0 10h2",
  save: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  solve: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  undo: "m9 5-5 5 5 5m-5-5h11a5 5 0 0 1 0 10h-2",
  unzoom: "M3 10.5a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0m4.5 0h6M16 16l5 5",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/**
 * An `off` button is not `disabled`, which would take the keyboard's focus away.
 * @param {{icon?: IconName, label?: string, off?: boolean, onClick: () => unknown,
 *   children?: Markup}} props `label` names a button that shows no words.
 */
export function Button({ icon: name, label, off, onClick, children, ...rest }) {
  return html`<button type="button" aria-label=${label} title=${label} aria-disabled=${off || null}
    onClick=${() => off || onClick()} ...${rest}>${name && icon(name)}${children}</button>`;
}

/**
 * A row of buttons of which one is on.
 * @template {string} T
 * @param {{label: string, options: Record<T, string>, value: T, onChange: (value: T) => void}} props
 */
export function Switch({ label, options, value, onChange }) {
  const choices = /** @type {[T, string][]} */ (Object.entries(options));
  return html`<div class="switch" role="group" aria-label=${label}>
    ${choices.map(
      ([choice, words]) =>
        html`<${Button} aria-pressed=${choice === value} onClick=${() => onChange(choice)}>${words}<//>`,
    )}
  </div>`;
}

/**
 * The bar at the top of a screen. It holds the way out of a zoom, which would cover cells elsewhere.
 * @param {{title: string, back: string, onBack: () => void, children?: Markup}} props
 */
export function TopBar({ title, back, onBack, children }) {
  return html`<header class="bar">
    <${Button} class="quiet" icon="back" label=${back} onClick=${onBack} />
    <h1 tabindex="-1">${title}</h1>
    ${state.zoomOut && html`<${Button} class="quiet" icon="unzoom" label="Zoom out" onClick=${state.zoomOut} />`}
    ${children}
  </header>`;
}
