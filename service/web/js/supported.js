// In a browser that cannot run the page, it shows the sentence that says so. It is no module, and
// keeps to old syntax.

if (
  !(
    "supports" in HTMLScriptElement &&
    HTMLScriptElement.supports("importmap") && // the newest need of Safari
    "toReversed" in Array.prototype && // of Firefox
    CSS.supports("color", "color-mix(in srgb, red, blue)") // of Chrome
  )
) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
  /** @type {HTMLElement} */ (document.getElementById("app")).hidden = true;
}
