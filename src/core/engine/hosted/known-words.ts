import type { Knowledge } from '../../knowledge/knowledge.ts';
import { readWords } from '../../language/words.ts';

/**
 * A text with under this share of known words is taken for foreign. A few short words match by chance in any language.
 */
export const MIN_KNOWN_SHARE = 0.5;

/** The share of a text's words that the language's word lists or the package have. Names and numbers do not count. */
export function knownShare(text: string, { language, index }: Knowledge): number {
  const plain = readWords(text, language).filter(({ name, norm }) => !name && /^\p{L}/u.test(norm));
  return plain.filter(({ stop, stem }) => stop || index.has(stem) || language.isLight(stem)).length / plain.length;
}

/** Whether most of the words are out-of-vocabulary. A text with none to count has no share, and is not foreign. */
export function seemsForeign(text: string, knowledge: Knowledge): boolean {
  return knownShare(text, knowledge) < MIN_KNOWN_SHARE;
}
