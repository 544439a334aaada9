// What floats over any screen: progress, a note, an error and a dialog.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, html } from "../html.js";
import { state, update } from "../store.js";

export function Notices() {
  const { busy, note, error, dialog } = state;
  const job = busy.opening ?? busy.saving ?? busy.answer;
  return html`<aside class="notices" aria-label="Notices">
      <div role="alert">
        ${
          error &&
          html`<div class="error">
            <p>${error.words}</p>
            <${Button} class="quiet" icon="close" label="Dismiss" onClick=${() => update({ error: null })} />
            ${error.action && html`<${Button} onClick=${error.action.run}>${error.action.label}<//>`}
          </div>`
        }
      </div>
      <div role="status">
        ${job && html`<p class="toast late">${job.words}<progress key=${job.share === undefined} aria-label="Progress" value=${job.share} /></p>`}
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
  const onClick = ({ target, detail }) => target === dialog.current && detail < 2 && closeWith("");

  return html`<dialog ref=${dialog} aria-labelledby="dialog-title" onClose=${() => close("")} onClick=${onClick}>
    <form onSubmit=${onSubmit}>
      <h2 id="dialog-title">${title}</h2>
      ${body}
      <${Button} class="quiet" onClick=${() => closeWith("")}>Cancel<//>
    </form>
  </dialog>`;
}
