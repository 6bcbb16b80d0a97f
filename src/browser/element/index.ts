import { ScoutAssistant } from './scout-assistant.ts';

export { ScoutAssistant };
export type { Answer } from '../../core/engine/types/answer.ts';
export type { Report, ScoutEventMap } from '../ui/events.ts';
export type { ModelStatus } from '../worker/messages.ts';
export type { Strings } from '../ui/strings.ts';

declare global {
  interface HTMLElementTagNameMap {
    'scout-assistant': ScoutAssistant;
  }
}

// Server-side rendering has no `customElements`. A page may load the script twice, and a second definition throws.
if (typeof customElements !== 'undefined' && !customElements.get('scout-assistant')) {
  customElements.define('scout-assistant', ScoutAssistant);
}
