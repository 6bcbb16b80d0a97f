import type { Knowledge } from '../../knowledge/knowledge.ts';
import { readWords } from '../../language/words.ts';
import type { Contract } from '../contract/contract.ts';
import { MAX_QUESTION } from '../guard/guard.ts';

/**
 * A text with under this share of known words is taken for foreign. A few short words match by chance in any language.
 */
const MIN_KNOWN_SHARE = 0.5;

/** Whether most of the words are out-of-vocabulary, for both the language's word lists and the package. */
export function seemsForeign(text: string, { language, index }: Knowledge): boolean {
  const plain = readWords(text, language).filter(({ name, norm }) => !name && /^\p{L}/u.test(norm));
  const known = plain.filter(({ stop, stem }) => stop || index.has(stem) || language.isLight(stem));
  return known.length < plain.length * MIN_KNOWN_SHARE;
}

/** Whether the plan has nothing to offer, so that a gateway in whole-site mode should read every source. */
export function needsWholeSite({ stance, question }: Contract, knowledge: Knowledge): boolean {
  if (stance === 'refused' || stance === 'chat' || question.length > MAX_QUESTION) return false;
  return stance === 'unknown' || seemsForeign(question, knowledge);
}
