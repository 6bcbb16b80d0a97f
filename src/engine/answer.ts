import type { RuntimeName } from './runtime.ts';

export type Stance =
  'yes' | 'no' | 'mixed' | 'fit' | 'partial-fit' | 'not-fit' | 'stated' | 'unknown' | 'clarify' | 'refused' | 'chat';

/**
 * Who wrote the text: a model (and code verified it, or the owner approved it too), the owner, or the interface.
 * `translated` is a model's, in another language than its sources, so only its names and numbers were verified.
 * `web` was checked against search results, and not against the owner's facts.
 */
export type Kind = 'generated' | 'reviewed' | 'quoted' | 'notice' | 'translated' | 'web';

export interface CitedSource {
  id: string;
  text: string;
  /** A short heading: the entity's name, or the passage's title. */
  title?: string;
  url?: string;
}

/** A sentence, or a line of a list, with the ids of the sources that support it. */
export interface AnswerPart {
  text: string;
  kind: Kind;
  sources: string[];
  /** Set on the lines of a list. Other parts run on as a paragraph. */
  item?: boolean;
}

export interface Table {
  head: string[];
  rows: string[][];
}

/** Why a draft was rejected: a stable code, and words that a small model can act on. */
export interface Reason {
  code: string;
  message: string;
}

export type Rung = 'draft' | 'repair' | 'strict' | 'boundary';

/** One model call. Its text is unverified: it is for the owner's eyes, never the visitor's. */
export interface DraftTrace {
  rung: Rung;
  prompt: string;
  text: string;
  reasons: Reason[];
  ms: number;
  promptTokens?: number;
  completionTokens?: number;
}

export interface Trace {
  stages: { name: string; ms: number }[];
  drafts: DraftTrace[];
  runtime: RuntimeName | 'none';
  model?: string;
  /** What cut the ladder short, if anything did. The last two are a gateway's limits. */
  ended?: 'deadline' | 'stopped' | 'error' | 'busy' | 'quota';
  /** The runtime's failure, when `ended` is `error`. */
  error?: string;
}

export interface Answer {
  /** The whole answer as plain text. */
  text: string;
  stance: Stance;
  kind: Kind;
  /** Where the model that worded it ran; `none` if no model's words are in it. */
  runtime: RuntimeName | 'none';
  /** Only the sources that the text rests on. */
  sources: CitedSource[];
  /** Model calls. */
  attempts: number;
  ms: number;
  /** The same text, piece by piece, with citations. */
  parts: AnswerPart[];
  /** A comparison's facts side by side. The parts of kind `quoted` say the same in words. */
  table?: Table;
  /** Messages to tap: the entities on `clarify`, and on `unknown` the owner’s questions that come close. */
  choices?: string[];
  trace: Trace;
}
