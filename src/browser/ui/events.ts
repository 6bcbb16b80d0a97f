import type { Answer, Kind, Stance, Trace } from '../../core/engine/types/answer.ts';
import type { ModelStatus } from '../worker/messages.ts';

export type Vote = 'up' | 'down';

/** The detail of `scout-unanswered`, `scout-feedback` and `scout-withdrawal`, and the body of a post to the `report` URL. */
export interface Report {
  format: 1;
  type: 'unanswered' | 'feedback' | 'withdrawal';
  /** An ISO time. */
  at: string;
  question: string;
  stance: Stance;
  kind: Kind;
  /** Source ids. */
  sources: string[];
  vote?: Vote;
  about?: string;
}

export interface TraceDetail {
  question: string;
  answer: Answer;
  trace: Trace;
}

export interface ScoutEventMap {
  'scout-toggle': CustomEvent<{ open: boolean }>;
  'scout-question': CustomEvent<{ question: string }>;
  'scout-answer': CustomEvent<{ question: string; answer: Answer }>;
  'scout-unanswered': CustomEvent<Report>;
  'scout-feedback': CustomEvent<Report>;
  'scout-withdrawal': CustomEvent<Report>;
  'scout-decline': CustomEvent<null>;
  'scout-model': CustomEvent<ModelStatus>;
  'scout-trace': CustomEvent<TraceDetail>;
}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Merging is how a map of events is extended.
  interface GlobalEventHandlersEventMap extends ScoutEventMap {}
}

export function emit<Name extends keyof ScoutEventMap>(
  target: EventTarget,
  name: Name,
  detail: ScoutEventMap[Name]['detail'],
): void {
  // A copy, so that a listener cannot change what is shown, stored or posted.
  target.dispatchEvent(new CustomEvent(name, { detail: structuredClone(detail), bubbles: true, composed: true }));
}
