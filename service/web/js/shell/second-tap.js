// A second tap is meant for what the first one hit. When something else takes that place, however
// late, an unseen shield lies over it for a moment.

const CONTROL = "button, a, summary, dialog, [data-cell], [data-board]";
const SHIELD_MS = 500; // the longest usual gap within a double click

/** @type {{x: number, y: number, control?: Element | null, meaning?: string | null} | null} */
let finger = null;

/** @param {number} x @param {number} y */
function fingerAt(x, y) {
  const hit = document.elementsFromPoint(x, y).find((each) => !each.matches(".shield"));
  const control = hit?.closest(CONTROL);
  const meaning =
    control?.getAttribute("data-cell") ??
    control?.getAttribute("aria-label") ??
    (control?.matches("dialog") ? "" : control?.textContent);
  return { x, y, control, meaning };
}

/** For a control that is about to go by itself, while a finger may be on its way. @param {Element} control */
export function expectTapOn(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  finger = fingerAt(x + width / 2, y + height / 2);
}

/** @param {HTMLElement} app */
export function guardSecondTaps(app) {
  const shield = Object.assign(document.createElement("div"), { className: "shield" });
  let timer = 0;
  shield.onmousedown = (event) => event.preventDefault(); // or it would take the focus away

  /** @param {Event} event */
  function onUse(event) {
    if (event.target === shield) return;
    const isTap = event instanceof MouseEvent && event.type === "click" && event.detail > 0;
    finger = isTap ? fingerAt(event.clientX, event.clientY) : null;
  }
  for (const type of ["click", "pointerdown", "wheel", "keydown"]) {
    addEventListener(type, onUse, { capture: true, passive: true });
  }

  new MutationObserver(() => {
    const was = finger;
    if (!was) return;
    finger = fingerAt(was.x, was.y);
    const { control, meaning } = finger;
    if (!control || (control === was.control && meaning === was.meaning)) return;
    Object.assign(shield.style, { left: `${was.x}px`, top: `${was.y}px` });
    (document.querySelector("dialog") ?? document.body).append(shield); // a dialog is over all else
    clearTimeout(timer);
    timer = setTimeout(() => shield.remove(), SHIELD_MS);
  }).observe(app, { attributes: true, characterData: true, childList: true, subtree: true });
}
