// The keyboard's focus, which a browser drops when the focused element goes.

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("input, textarea");

/**
 * It goes back to where it was outside any dialog, or else to the nearest thing round that place
 * that has a `tabindex`, or else to the heading.
 * @param {HTMLElement} app
 */
export function keepFocus(app) {
  /** @type {HTMLElement | null} */
  let focused = null;
  /** @type {HTMLElement[]} */
  let homes = [];
  addEventListener("focusin", (event) => {
    focused = /** @type {HTMLElement} */ (event.target);
    if (!app.contains(focused) || focused.closest("dialog")) return;
    const around = event.composedPath().filter((each) => each instanceof HTMLElement);
    homes = [focused, ...around.filter((each) => each.hasAttribute("tabindex"))];
  });
  new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    const home = homes.find((each) => each.isConnected) ?? document.querySelector("h1");
    home?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
