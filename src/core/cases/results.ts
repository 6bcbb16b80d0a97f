import type { Kind, Reason, Related, Stance, Trace } from '../engine/types/answer.ts';
import type { Case, Draft } from './schema.ts';

export interface PlanResult {
  id: Case['id'];
  stance: Stance;
  entities: string[];
  retrieved: string[];
  sources: string[];
  ms: number;
}

export interface AnswerResult extends PlanResult {
  text: string;
  kind: Kind;
  links: string[];
  /** The excerpt of each source, as shown under a short answer. */
  excerpts?: string[];
  related: Pick<Related, 'id' | 'title' | 'text' | 'url'>[];
  attempts: number;
  promptTokens: number | null;
  trace: Trace;
}

export interface VerifyResult {
  id: Draft['id'];
  ok: boolean;
  reasons: Reason[];
  /** Where the draft goes beyond its source's words. */
  doubts?: Reason[];
}
