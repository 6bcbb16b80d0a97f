import type { Language } from '../language/language.ts';
import type { Bundle, CompiledPassage } from './bundle.ts';

/** A bundle of this format is a head: it names the shards that hold the rest. */
export const HEAD_FORMAT = 3;

/** What is known of a passage before its shard has come. */
export interface PassageOutline extends Pick<CompiledPassage, 'about' | 'strength' | 'cuts'> {
  phrasings?: number;
}

/** For each term, how many units hold it. */
export type Counts = [terms: string[], counts: number[]];

/** A shard is named by the digest of its content. */
export interface Head extends Pick<Bundle, 'settings' | 'entities'> {
  format: typeof HEAD_FORMAT;
  isMostlyEntries: boolean;
  outlines: PassageOutline[];
  /** Of each unit, in terms. */
  lengths: number[];
  /** The common terms, those of the entities' facts, and those that `isLexical`. */
  counts: Counts;
  /** Each with its number of passages. */
  text: [shard: string, passages: number][];
  /** The terms are in order, so a word and its compounds are mostly in one shard. Each is listed with its first. */
  index: [shard: string, first: string][];
  vocabulary: Record<string, string | undefined>;
}

export interface TextShard {
  passages: CompiledPassage[];
  /** Of its terms that the head lacks, so that scoring a passage needs no more of the index. */
  counts: Counts;
}

export type IndexShard = Pick<Bundle['index'], 'terms' | 'postings'>;
export type VocabularyShard = string[];

/**
 * A question is widened with the language's synonyms, most of which no package has. The head lists all that this one
 * does have, so that the others cost no request.
 */
export function isLexical(term: string, language: Language): boolean {
  return (
    term.startsWith('#') || language.isLight(term) || language.related(term).length + language.kinds(term).length > 0
  );
}
