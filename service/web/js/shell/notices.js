// What any screen may show: progress, a note, an error and a dialog.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, html } from "../html.js";
import { giveUp } from "../status.js";
import { state, update } from "../store.js";

/** An error takes room of its own above the screen. Progress and notes lie over the title. */
export function Notices() {
  const { busy, note, error, dialog } = state;
  const job = busy.opening ?? busy.saving ?? busy.answer;
  return html`<aside class="notices" aria-label="Notices">
      <div role="alert">
        ${
          error &&
          html`<div class="error">
            <p tabindex="0">${error.words}</p>
            ${error.action && html`<${Button} onClick=${error.action.run}>${error.action.label}<//>`}
            <${Button} class="quiet" icon="close" label="Dismiss" onClick=${() => update({ error: null })} />
          </div>`
        }
      </div>
      <div role="status">
        ${
          job &&
          html`<div class="toast late">
            <p>${job.words}<progress key=${job.share === undefined} aria-label="Progress" value=${job.share} /></p>
            <${Button} class="quiet" onClick=${giveUp}>Stop<//>
          </div>`
        }
        ${!job && note && html`<p class="toast">${note}</p>`}
      </div>
    </aside>
    ${dialog && html`<${Dialog} key=${dialog.close} ...${dialog} />`}`;
}

/** @param {NonNullable<typeof state.dialog>} props */
function Dialog({ title, body, close }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  /** It closes at once, while the browser still counts a copy or a download as the user's doing.
   * @param {string} value */
  function closeWith(value) {
    dialog.current?.close();
    close(value);
  }
  /** @param {SubmitEvent & {submitter: HTMLButtonElement}} event */
  function onSubmit(event) {
    event.preventDefault();
    closeWith(event.submitter.value);
  }
  /** @param {MouseEvent} event */
  const onClick = ({ target }) => target === dialog.current && closeWith("");

  return html`<dialog ref=${dialog} aria-labelledby="dialog-title" onClose=${() => close("")} onClick=${onClick}>
    <form onSubmit=${onSubmit}>
      <h2 id="dialog-title">${title}</h2>
      ${body}
      <${Button} class="quiet" onClick=${() => closeWith("")}>Cancel<//>
    </form>
  </dialog>`;
}
