import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Language } from '../../language/language.ts';
import { editDistance } from '../../language/text/distance.ts';
import type { Word } from '../../language/words.ts';

/** Shorter words are not corrected against the package's vocabulary: too many real words are one edit apart. */
const SHORTEST = 4;
/** A short word with one letter changed is usually another real word, so it takes this many letters to risk it. */
const SHORTEST_FOR_CHANGED_LETTER = 6;
const SHORTEST_FOR_TWO_EDITS = 8;

const sorted = (word: string): string => [...word].sort().join('');
const undoubled = (word: string): string => word.replace(/(.)\1+/gu, '$1');

/** Whether a small edit is likely to be a typo. Swapped and doubled letters always are. */
function isTypoOf(typed: string, word: string): boolean {
  if (sorted(typed) === sorted(word) || undoubled(typed) === undoubled(word)) return true;
  // Another last letter makes another word: "police" is not "policy".
  if (typed.slice(0, -1) === word.slice(0, -1)) return false;
  if (typed.length >= SHORTEST_FOR_CHANGED_LETTER) return true;
  // A letter lost from the end leaves a real word too often: "plan" is not "plant".
  return word.length > typed.length ? !word.startsWith(typed) : word.length < typed.length && word.length > SHORTEST;
}

/** The word with each pair of neighbouring letters swapped. */
function swaps(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2),
  );
}

/**
 * Only short stop words and question words are restored from a swap ("teh"). A longer one may be meant: "quiet",
 * "quite".
 */
function isGrammar(norm: string, language: Language): boolean {
  const isShort = norm.length > 2 && norm.length <= SHORTEST && language.is('stop', { norm });
  return isShort || language.is('questionWords', { norm });
}

function isKnown({ stem, norm, stop }: Word, { index, names, language, outline }: Knowledge): boolean {
  const inLanguage =
    outline.cueWords.has(norm) ||
    language.isLight(stem) ||
    language.isLinking(stem) ||
    language.related(stem).length + language.kinds(stem).length > 0;
  return (
    stop || inLanguage || language.days.has(norm) || language.numbers.has(norm) || index.has(stem) || names.has(stem)
  );
}

/** The package's word that this one is a typo of; else the word itself. What is written like a name is left alone. */
export function correct(word: Word, knowledge: Knowledge): Word {
  const typed = word.norm;
  if (word.name || !/^\p{L}+$/u.test(typed) || isKnown(word, knowledge)) return word;

  const { language, contents } = knowledge;
  const corrected = (text: string): Word => ({
    ...word,
    text,
    norm: text,
    stem: language.stem(text),
    stop: language.is('stop', { norm: text }),
    typed: word.text,
  });
  // Taking the last match prefers a swap that keeps the first letter, which is the least often mistyped.
  const grammar = swaps(typed).findLast((norm) => isGrammar(norm, language));
  if (grammar) return corrected(grammar);
  if (typed.length < SHORTEST) return word;
  // A double letter typed once, in any form of a known word.
  const doubled = [...typed].map((letter, at) => corrected(typed.slice(0, at) + letter + typed.slice(at))).slice(1, -1);
  const restored = doubled.find((each) => typed.length >= SHORTEST_FOR_CHANGED_LETTER && isKnown(each, knowledge));
  if (restored) return restored;

  let limit = typed.length >= SHORTEST_FOR_TWO_EDITS ? 2 : 1;
  let best: string | undefined;
  const aspects = Object.values(language.data.aspects).map(({ words }) => language.set(words));
  const longStops = typed.length > SHORTEST_FOR_CHANGED_LETTER ? [language.set(language.data.stop)] : [];
  const vocabulary = contents.wordsFrom(typed.charAt(0));
  for (const candidates of [
    vocabulary,
    language.days.keys(),
    language.set(language.data.light),
    ...aspects,
    knowledge.outline.cueWords,
    ...longStops,
  ]) {
    for (const candidate of candidates) {
      if (candidate[0] !== typed[0] || limit === 0) continue;
      const distance = editDistance(typed, candidate, limit);
      if (distance <= limit && isTypoOf(typed, candidate)) {
        best = candidate;
        limit = distance - 1;
      }
    }
  }
  return best ? corrected(best) : word;
}
