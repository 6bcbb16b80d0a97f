import { humpsOf, readIdentifiers, spacedIdentifiers } from '../language/identifiers.ts';
import type { Language } from '../language/language.ts';
import { contentStems, joinedStem, type Word } from '../language/words.ts';
import type { Bundle, CompiledPassage } from './bundle.ts';

/** A bundle of this format is only a head: a small file that names the shards holding the rest of a large package. */
export const HEAD_FORMAT = 3;

/** What the head records of a passage, for use before its shard is fetched. */
export interface PassageOutline extends Pick<CompiledPassage, 'about' | 'strength' | 'cuts'> {
  phrasings?: number;
}

/** Document frequencies: for each term, how many units have it. */
export type Counts = [terms: string[], counts: number[]];

/** The part of a large package that is fetched first. Each shard is named by the digest of its content. */
export interface Head extends Pick<Bundle, 'settings' | 'entities' | 'outline'> {
  format: typeof HEAD_FORMAT;
  isMostlyEntries: boolean;
  commonWords?: string[];
  outlines: PassageOutline[];
  /** Each unit's length in terms. */
  lengths: number[];
  /** Counts for the common terms, the terms of the entities' facts, and the terms for which `isLexical` is true. */
  counts: Counts;
  /** The text shards in order, each with its number of passages. */
  text: [shard: string, passages: number][];
  /** The index shards, each with its first term. Terms are sorted, so a word and its compounds mostly share a shard. */
  index: [shard: string, first: string][];
  vocabulary: Record<string, string | undefined>;
}

export interface TextShard {
  passages: CompiledPassage[];
  /** Counts for the passages' terms that the head lacks, so that scoring a passage needs no index shard. */
  counts: Counts;
}

export type IndexShard = Pick<Bundle['index'], 'terms' | 'postings'>;
export type VocabularyShard = string[];

/**
 * Whether a term is an aspect (`#price`) or comes from the language's word lists. Query expansion adds many such terms
 * that a package lacks. The head counts all that it has, so the absent ones cost no request.
 */
export function isLexical(term: string, language: Language): boolean {
  return (
    term.startsWith('#') || language.isLight(term) || language.related(term).length + language.kinds(term).length > 0
  );
}

/** What a query will look up for these words, so that a sharded index can be fetched in one round trip. */
export function likelyTerms(words: Word[], language: Language): string[] {
  const formsOf = (stem: string): string[] => [
    stem,
    ...language.related(stem),
    ...language.derivatives(stem),
    ...language.kinds(stem),
  ];
  const cued = Object.values(language.aspects).flatMap(({ cues, stems }) => (cues.test(words) ? stems : []));
  const joined = words.flatMap((word, at) => joinedStem(word, words[at + 1], language) ?? []);
  const exact = [...readIdentifiers(words, language), ...spacedIdentifiers(words)].map(({ term }) => term);
  return [
    ...contentStems(words).flatMap(formsOf),
    ...words.flatMap(humpsOf).map((hump) => language.stem(hump)),
    ...joined,
    ...cued,
    ...exact,
  ];
}
