import type { Kind, Reason, Related, Stance, Trace } from '../engine/types/answer.ts';
import type { Case, Draft } from './schema.ts';

export interface Planned {
  id: Case['id'];
  stance: Stance;
  entities: string[];
  retrieved: string[];
  sources: string[];
  ms: number;
}

export interface Answered extends Planned {
  text: string;
  kind: Kind;
  links: string[];
  /** Under a short answer: the text of each source, as it is shown. */
  excerpts?: string[];
  related: Pick<Related, 'id' | 'title' | 'text' | 'url'>[];
  attempts: number;
  promptTokens: number | null;
  trace: Trace;
}

export interface Verified {
  id: Draft['id'];
  ok: boolean;
  reasons: Reason[];
}
