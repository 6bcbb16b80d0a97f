import type { Knowledge } from '../../knowledge/knowledge.ts';
import { outside } from '../../language/phrases.ts';
import { splitSentences } from '../../language/sentences.ts';
import { readWords } from '../../language/words.ts';
import type { Reason } from '../answer.ts';
import { explain, fault } from './fault.ts';

/** With no source there is one thing to say: that nothing is known of the topic. Any other word is a claim. */
export function checkBoundary(draft: string, topic: string, { language }: Knowledge): Reason[] {
  const words = readWords(draft, language);
  const [admission] = language.cues.ignorance.find(words);
  if (!admission || splitSentences(draft, language).length > 1)
    return explain([fault('stance', words.slice(0, 1))], language);

  const allowed = new Set(
    readWords(`${language.data.prompts.boundaryOpening} ${topic}`, language).map(({ norm }) => norm),
  );
  const rest = outside(words, [admission]);
  const isClaim = (word: (typeof words)[number], at: number): boolean =>
    !word.stop ||
    language.is('yes', word) ||
    language.is('negators', word) ||
    (at >= admission.from && language.is('auxiliaries', word));
  const added = rest.filter((word, at) => !allowed.has(word.norm) && isClaim(word, at));
  const missing = readWords(topic, language).filter(({ norm }) => !words.some((word) => word.norm === norm));
  return explain(
    [
      ...(added.length > 0 ? [fault('unsupported', added)] : []),
      ...(missing.length > 0 ? [fault('question', missing)] : []),
    ],
    language,
  );
}
