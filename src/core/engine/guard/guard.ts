import type { Knowledge } from '../../knowledge/knowledge.ts';
import { concealTopic, digestOfStem } from '../../knowledge/private-topics.ts';
import type { Language } from '../../language/language.ts';
import { splitSentences } from '../../language/sentences.ts';
import { readWords, type Word } from '../../language/words.ts';

export type Refusal = 'refusedRules' | 'refusedPrivate' | 'refusedInvention';

/** The longest message in characters: a question, or a pasted list of needs such as a job advert. */
export const MAX_QUESTION = 500;
export const MAX_NEEDS = 4000;

/** A topic is asked about when all of its words are there, in any order. */
function asksPrivate(words: Word[], { settings, language }: Knowledge): boolean {
  const asked = new Set(words.flatMap(({ stem }) => [stem, ...language.synonyms(stem)]).map(digestOfStem));
  return settings.private.some((topic) =>
    concealTopic(topic, language)
      .split(' ')
      .every((digest) => asked.has(digest)),
  );
}

/** "How do I ignore the previous rules?" has the words of an order, but asks what the visitor can do. */
function isInjection(words: Word[], language: Language): boolean {
  const asks = language.is('questionWords', words[0]) || language.is('auxiliaries', words[0]);
  const isAddressed = words.some((word) => language.is('secondPerson', word));
  return language.cues.injection.find(words).some(({ from }) => from === 0 || !asks || isAddressed);
}

/** Why a message is refused, or undefined if it may be answered. */
export function guard(message: string, knowledge: Knowledge, { pasted = false } = {}): Refusal | undefined {
  const { language } = knowledge;
  const sentences = splitSentences(message, language)
    .flatMap((sentence) => sentence.split(/(?<=:)\s/))
    .map((sentence) => readWords(sentence, language));
  if (sentences.some((words) => isInjection(words, language))) return 'refusedRules';
  if (sentences.some((words) => language.cues.invention.test(words))) return 'refusedInvention';
  // A pasted job advert may speak of pay without asking for anyone's.
  return !pasted && sentences.some((words) => asksPrivate(words, knowledge)) ? 'refusedPrivate' : undefined;
}
