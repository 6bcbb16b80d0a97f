import type { Block } from '../../knowledge/blocks.ts';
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
  /** The excerpt, in plain words. */
  text: string;
  /** The passage's path of headings, or the entity's name. */
  title?: string;
  url?: string;
  /** The same address, with a text fragment that opens the page at the sentence that answers. */
  link?: string;
  /** The excerpt as it is laid out, with that sentence marked. */
  blocks?: Block[];
  /** The section around it, if there is more of that. */
  section?: Block[];
}

/** A section that may help, where Scout is not sure of any. */
export interface Related extends CitedSource {
  title: string;
  /** Its closest sentence, cut short. */
  line: string;
}

/** A sentence, or a line of a list, with the ids of the sources that support it. */
export interface AnswerPart {
  text: string;
  kind: Kind;
  sources: string[];
  /** Set on the lines of a list. Other parts run on as a paragraph. */
  item?: boolean;
  /** Set if `text` is the plain-text form of its source's heading and `blocks`. */
  excerpt?: boolean;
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

/** What a model was called for: a step of the ladder, or the second reading of a draft. */
export type Rung = 'draft' | 'repair' | 'recovery' | 'boundary' | 'second reading';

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

/** Why a question got its answer, for the owner. */
export interface Explanation {
  /** The question, with the earlier words that it needs. Absent if there was no search, or if the message held several questions. */
  asked?: string;
  isFollowUp: boolean;
  /** How the question was interpreted, in sentences for the owner. */
  reading: string[];
  /** Best first. A score that is higher by 1 is about three times as likely. */
  candidates: { id: string; title: string; url?: string; score: number; isShown: boolean }[];
  reason: string;
}

export interface Trace {
  /** Under `scout dev` only. */
  explanation?: Explanation;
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
  /** The answer in plain words: the excerpt or, once there is one, the short answer. */
  text: string;
  stance: Stance;
  kind: Kind;
  /** Where the model that worded it ran; `none` if no model's words are in it. */
  runtime: RuntimeName | 'none';
  /** Only the sources that the text rests on. */
  sources: CitedSource[];
  /** Up to three other sections that may help, where Scout or the model was unsure. Absent from an answer that an earlier release stored. */
  related?: Related[];
  /** Model calls. */
  attempts: number;
  ms: number;
  /** The same text, piece by piece, with citations. */
  parts: AnswerPart[];
  /** Under a model's short answer: the owner's words that it was written from, as they are shown with no model. */
  quoted?: AnswerPart[];
  /** A comparison's facts side by side. The parts of kind `quoted` say the same in words. */
  table?: Table;
  /** Messages to tap: the entities on `clarify`, and on `unknown` the owner’s questions that come close. */
  choices?: string[];
  /** The visitor has asked for a person, has complained, or has a part of their message unanswered. */
  handover?: boolean;
  /** The language of the package that answered, where that is not the one that the page chose. */
  language?: string;
  trace: Trace;
}
