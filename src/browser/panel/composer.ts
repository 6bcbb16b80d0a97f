import { html, type TemplateResult } from 'lit';
import { icon } from '../ui/icons.ts';
import type { View } from './view.ts';

/** Safari ends a composition before the keydown of the Enter that confirms it, and marks that key with this code. */
const IME_KEY_CODE = 229;
/** A press of Stop this soon after Send is the second half of a double click, or of a double tap. */
const DOUBLE_PRESS_MS = 500;

let sentAt = -Infinity;

export function composer(view: View): TemplateResult {
  const { session, words } = view;

  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const box = (event.target as HTMLFormElement).querySelector('textarea');
    const question = box?.value.trim();
    if (!box || !question) return;
    box.value = '';
    if (event.submitter) sentAt = event.timeStamp;
    view.focus();
    view.send(question);
  };

  const sendOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === IME_KEY_CODE) return;
    event.preventDefault();
    (event.target as HTMLTextAreaElement).form?.requestSubmit();
  };

  // One button does both, so that it keeps the focus when an answer ends.
  const action = session.busy ? 'stop' : 'send';
  const stopIfBusy = (event: Event): void => {
    if (action !== 'stop') return;
    event.preventDefault();
    if (event.timeStamp - sentAt > DOUBLE_PRESS_MS) session.stop();
  };

  return html`<form class="composer" part="composer" @submit=${submit}>
    <textarea
      part="input"
      name="question"
      rows="1"
      dir="auto"
      maxlength="2000"
      enterkeyhint="send"
      aria-label=${words.question}
      placeholder=${words.placeholder}
      ?disabled=${session.broken}
      @keydown=${sendOnEnter}
    ></textarea>
    <button
      class="round ${action}"
      part="send"
      aria-label=${words[action]}
      title=${words[action]}
      ?disabled=${session.broken}
      @click=${stopIfBusy}
    >
      ${icon(action)}
    </button>
  </form>`;
}
