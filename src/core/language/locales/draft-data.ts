import type { PhraseList, WordList } from './language-data.ts';

/** The kinds of phrase that matter only where a model's draft is held against its sources. */
export type DraftCue =
  | 'paid'
  | 'reasoning'
  /** Opens a draft's sentence by saying who says it: "the text says that". */
  | 'attribution'
  /** A clause of a draft that names its source, and ends at a comma: "according to the terms". */
  | 'citation'
  | 'promptEcho'
  /** A polite closing phrase in a draft, which makes no claim. */
  | 'courtesy'
  /** Saying that something is not known. */
  | 'ignorance';

/** A locale's `drafts.ts`: what only the verifier reads, so that a visitor who loads no model need not fetch it. */
export interface DraftData {
  /** Each string is a scale, weakest first. `a/b` puts two words on the same step. */
  ranks: WordList[];
  /** Each string is a set of mutually exclusive words, such as "indoor" and "outdoor". */
  contrasts: WordList[];
  /** Words between a price and its unit: the "per" of "$5 per night". */
  per: WordList;
  paying: WordList;
  /** Words that make a claim stronger, and so need a source. */
  absolutes: WordList;
  /** A sentence that opens with one of these qualifies the sentence before it: "However". */
  contrasting: WordList;
  /** Each entry is one kind of condition, in its several wordings. The first is "only". */
  conditions: PhraseList[];
  cues: Record<DraftCue, PhraseList>;
}
