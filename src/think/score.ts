import { endsSentence } from '../import/text.ts';
import type { Language } from '../language/language.ts';
import { splitSentences } from '../language/sentences.ts';
import { readWords } from '../language/words.ts';

const EASY_SENTENCE_WORDS = 20;
const EASY_LENGTH = 160;
/** What each fault takes off a score of 1. */
const COST = { notASentence: 0.15, mark: 0.1, leansBack: 0.15, longSentenceWord: 0.01, longTextCharacter: 0.001 };

/** How well a text reads as an answer, from 0 to 1. Whether it is true is the verifier's matter. */
export function readability(text: string, language: Language): number {
  const sentences = splitSentences(text, language).map((sentence) => readWords(sentence, language));
  const cost =
    COST.notASentence * Number(!endsSentence(text)) +
    COST.mark * Math.min(3, text.match(/ – |[:;] |[()*#|]/g)?.length ?? 0) +
    COST.leansBack *
      Number(language.is('thingPronouns', sentences[0]?.[0]) || language.is('clauseBreaks', sentences[0]?.[0])) +
    COST.longSentenceWord * Math.max(0, ...sentences.map((words) => words.length - EASY_SENTENCE_WORDS)) +
    COST.longTextCharacter * Math.max(0, text.length - EASY_LENGTH);
  return Math.max(0, Math.round((1 - cost) * 100) / 100);
}
