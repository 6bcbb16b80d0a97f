import type { Done, ResearchStatus, Step } from '../../core/gateway/research-protocol.ts';
import type { ResearchStrings } from '../ui/strings.ts';

/** The state and actions of one question's web search, from the consent prompt to the answer. */
export interface Inquiry {
  offer: ResearchStatus;
  host: string;
  state: 'offered' | 'entering-code' | 'running' | 'ended';
  steps: Step[];
  totals?: Done['totals'];
  /** The key of the error message, if the access code or the search failed. */
  errorKey?: keyof ResearchStrings;
  isSignedIn: () => boolean;
  start: () => void;
  /** Stops the search, or dismisses the offer. */
  close: (event: Event) => void;
  /** Goes back to the offer, or on to the access code. */
  show: (state: 'offered' | 'entering-code') => void;
  enterCode: (code: string) => void;
}
