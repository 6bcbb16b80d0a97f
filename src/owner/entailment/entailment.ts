import { factSentence } from '../../core/engine/decide/fact-sentence.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import type { Source } from '../../core/knowledge/sources.ts';
import { splitSentences } from '../../core/language/sentences.ts';

/** The probability that the premise entails the hypothesis. */
export type Entailment = (premise: string, hypothesis: string) => Promise<number>;

/** From this probability on, a sentence counts as entailed. `npm run fit -- --verifier` finds it. */
export const ENTAILED = 0.05;

/** A source as the model reads best: a fact as a sentence, and a passage under its heading. */
export function premiseOf(
  { fact, entity, title, text }: Pick<Source, 'fact' | 'entity' | 'title' | 'text'>,
  { language }: Knowledge,
): string {
  if (fact && entity) return factSentence(fact, entity.name, language);
  const heading = [entity?.name, title].filter(Boolean).join(': ');
  return [heading.replace(/(?<=[^?.])$/, '.'), text].join(' ').trim();
}

/** A text is as entailed as its least entailed sentence. */
export async function entailmentOf(
  text: string,
  premises: string[],
  entails: Entailment,
  { language }: Knowledge,
): Promise<number> {
  let least = 1;
  for (const sentence of splitSentences(text, language))
    least = Math.min(least, await entails(premises.join(' '), sentence));
  return least;
}
