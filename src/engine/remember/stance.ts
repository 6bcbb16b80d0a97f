import type { Knowledge } from '../../knowledge/knowledge.ts';
import { readClauses } from '../../language/clauses.ts';
import { readWords, type Word } from '../../language/words.ts';
import type { Stance } from '../answer.ts';
import { keyWords } from '../understand/question.ts';
import type { Turn } from './memory.ts';

/** A verdict that was given on the same sources still holds when the question comes back in other words. */
export function heldStance(
  topic: Word[],
  sources: string[],
  turns: Turn[],
  { language }: Knowledge,
): Stance | undefined {
  const isNegated = (words: Word[]): boolean => readClauses(words, language).some(({ negated }) => negated);
  return turns.findLast((turn) => {
    if ((turn.stance !== 'yes' && turn.stance !== 'no') || sources[0] !== turn.sources[0]) return false;
    const earlier = readWords(turn.topic, language);
    const said = new Set(earlier.flatMap(({ stem }) => [stem, ...language.synonyms(stem)]));
    const now = new Set(topic.flatMap(({ stem }) => [stem, ...language.synonyms(stem)]));
    const keepsAll = keyWords(earlier, language).every(({ stem }) => now.has(stem));
    // A narrower question keeps a no, but could lose a yes.
    const addsNothing = keyWords(topic, language).every(({ stem }) => said.has(stem));
    return keepsAll && (addsNothing || turn.stance === 'no') && isNegated(topic) === isNegated(earlier);
  })?.stance;
}
