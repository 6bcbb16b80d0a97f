import { factSentence } from '../../core/engine/decide/fact-sentence.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import type { Source } from '../../core/knowledge/sources.ts';
import { splitSentences } from '../../core/language/sentences.ts';

/** The probability that the premise entails the hypothesis. */
export type Entailment = (premise: string, hypothesis: string) => Promise<number>;

/** The lowest probability at which a sentence counts as entailed. Fitted by `npm run fit -- --verifier`. */
export const ENTAILMENT_THRESHOLD = 0.05;

/** Writes a source as a premise for the entailment model: a fact as a sentence, and a passage after its heading. */
export function premiseOf(
  { fact, entity, title, text }: Pick<Source, 'fact' | 'entity' | 'title' | 'text'>,
  { language }: Knowledge,
): string {
  if (fact && entity) return factSentence(fact, entity.name, language);
  const heading = [entity?.name, title].filter(Boolean).join(': ');
  return [heading.replace(/(?<=[^?.])$/, '.'), text].join(' ').trim();
}

/** The lowest entailment probability among the text's sentences, so that one unsupported sentence fails the text. */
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
