import type { Done, ResearchStatus, Step } from '../../core/gateway/research-protocol.ts';
import type { ResearchStrings } from '../ui/strings.ts';

/** One question's search of the web, from the offer to the answer. */
export interface Inquiry {
  offer: ResearchStatus;
  host: string;
  state: 'offered' | 'entering-code' | 'running' | 'ended';
  steps: Step[];
  totals?: Done['totals'];
  /** Why the code or the search came to nothing. */
  trouble?: keyof ResearchStrings;
  isSignedIn: () => boolean;
  start: () => void;
  /** Stops the search, or puts the offer aside. */
  close: (event: Event) => void;
  /** Goes back to the offer, or on to the access code. */
  show: (state: 'offered' | 'entering-code') => void;
  enterCode: (code: string) => void;
}
