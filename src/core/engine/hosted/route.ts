import type { Knowledge } from '../../knowledge/knowledge.ts';
import { readWords } from '../../language/words.ts';
import type { Contract } from '../contract/contract.ts';
import { MAX_QUESTION } from '../guard/guard.ts';

/** Short words are shared between languages by chance, so a few known ones prove nothing. */
const LEAST_KNOWN = 0.5;

/** Most of its words are neither the language's grammar nor the package's. */
export function seemsForeign(text: string, { language, index }: Knowledge): boolean {
  const plain = readWords(text, language).filter(({ name, norm }) => !name && /^\p{L}/u.test(norm));
  const known = plain.filter(({ stop, stem }) => stop || index.has(stem) || language.isLight(stem));
  return known.length < plain.length * LEAST_KNOWN;
}

/** Whether the plan has nothing to offer, so that a gateway in whole-site mode should read every source. */
export function needsWholeSite({ stance, question }: Contract, knowledge: Knowledge): boolean {
  if (stance === 'refused' || stance === 'chat' || question.length > MAX_QUESTION) return false;
  return stance === 'unknown' || seemsForeign(question, knowledge);
}
