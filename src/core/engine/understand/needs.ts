import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Language } from '../../language/language.ts';
import { outside } from '../../language/phrases.ts';
import { splitSentences } from '../../language/sentences.ts';
import { readWords, type Word } from '../../language/words.ts';
import { lastAsked, type Memory } from '../remember/memory.ts';
import { keyWords } from './question.ts';

const BULLET = /^\s*(?:[-*•–·]|\d+[.)])\s+/;
const MAX_NEEDS = 30;
/** In characters, and in words. */
const SHORTEST_ADVERT = 200;
const LONGEST_TITLE = 5;

/** One need: any of its alternatives ("A or B") meets it. */
export type Need = Word[][];

function cut(words: Word[], startsPiece: (word: Word) => boolean): Word[][] {
  const pieces: Word[][] = [];
  for (const word of words) {
    if (pieces.length === 0 || startsPiece(word)) pieces.push([]);
    pieces.at(-1)?.push(word);
  }
  return pieces;
}

function trim(words: Word[], language: Language): Word[] {
  const rest = outside(words, [...language.cues.needs.find(words), ...language.cues.evidence.find(words)]);
  const key = keyWords(rest, language);
  const first = key[0];
  const last = key.at(-1);
  if (!first || !last) return [];
  const sign = /^-?$/.test(rest[rest.indexOf(last) + 1]?.before ?? ' ') ? 1 : 0;
  return rest.slice(rest.indexOf(first), rest.indexOf(last) + 1 + sign);
}

/** The needs in a pasted list or in "I need A, B and C"; none if the message is not such a list. */
function readNeeds(message: string, language: Language, isPerson: boolean): Need[] {
  const lines = message.split('\n').filter((line) => line.trim());
  const bullets = lines.filter((line) => BULLET.test(line)).map((line) => line.replace(BULLET, ''));
  const isList = bullets.length >= 2 || lines.length >= 3;
  const announced = (text: string): boolean => language.cues.needs.test(readWords(text, language));
  const afterCue = (sentence: string): string => {
    const words = readWords(sentence, language);
    const [cue] = language.cues.needs.find(words);
    return sentence.includes(':')
      ? sentence.slice(sentence.indexOf(':') + 1)
      : sentence.slice(words[(cue?.to ?? 0) - 1]?.end);
  };
  const sentences = splitSentences(message, language);
  // An advert in running text names what it needs: "You will build services in Go and PostgreSQL".
  const names = sentences.flatMap((sentence) => {
    const words = readWords(sentence, language);
    const runs = cut(words, (word) => !word.name || word.before !== ' ' || !words[words.indexOf(word) - 1]?.name);
    return words.some(({ stop }) => stop) && words.length > LONGEST_TITLE
      ? runs.filter(([first]) => first?.name).map((run) => [run])
      : [];
  });
  if (isPerson && !isList && message.length > SHORTEST_ADVERT && names.length > 2 && announced(message))
    return names.slice(0, MAX_NEEDS);
  const listed = bullets.length >= 2 ? bullets : lines.filter((line) => !/[:?]\s*$/.test(line));
  const texts = isList
    ? listed
    : sentences
        .filter((sentence) => announced(sentence) && !language.cues.request.test(readWords(sentence, language)))
        .map(afterCue);
  const needs = texts
    .flatMap((text) =>
      cut(readWords(text, language), (word) => /[,;]|\. /.test(word.before) || language.is('and', word)),
    )
    .map((words) =>
      cut(words, (word) => language.is('or', word))
        .map((option) => trim(option, language))
        .filter((option) => option.length > 0),
    )
    .filter((need) => need.length > 0);
  const asksAside =
    !isList &&
    sentences.some(
      (sentence) =>
        sentence.includes('?') && keyWords(readWords(sentence, language), language).length > 1 && !announced(sentence),
    );
  const turnsToAsk = (words: Word[]): boolean =>
    words.some(
      (word, at) =>
        (language.is('auxiliaries', word) && (language.is('subjects', words[at + 1]) || word.before.includes(','))) ||
        (language.is('questionWords', word) && word.before.includes(',')),
    );
  if (!isList && texts.some((text) => turnsToAsk(readWords(text, language)))) return [];
  // In running text, only short items count as needs. Longer ones are likely to be clauses of an ordinary question.
  const isShort = (need: Need): boolean => need.every((option) => keyWords(option, language).length <= 4);
  const isEnumeration = needs.length >= 2 && (isList || (needs.every(isShort) && !asksAside));
  return isEnumeration ? needs.slice(0, MAX_NEEDS) : [];
}

/** The needs that a message lists, or the unmet ones that it asks about. Only a person or records can meet needs. */
export function needsIn(message: string, memory: Memory, knowledge: Knowledge): Need[] {
  const { language, settings, outline, sources } = knowledge;
  // On a site of documents, "I need A and B" is an ordinary question.
  const canMatch = outline.card.isPerson || knowledge.sourcesOf().length * 2 <= sources.length;
  if (!canMatch || !settings.tools.includes('match')) return [];
  const { stance, absent = [] } = lastAsked(memory) ?? {};
  const needs = readNeeds(message, language, outline.card.isPerson);
  const asksUnmet =
    needs.length === 0 && stance?.endsWith('fit') && language.cues.missing.test(readWords(message, language));
  return asksUnmet ? absent.map((need) => [readWords(need, language)]) : needs;
}
