import type { Language } from './language.ts';
import { fold } from './text/text.ts';

// Intl.Segmenter would not split "it fits. it is red.", and people often type without capitals.
const SENTENCE_END = /[.!?…]+(?:["'”“’«)\]]|\s?»(?=\s))*(?=\s)|[。！？]+|\n/g;

function endsInAbbreviation(head: string, rest: string, language: Language): boolean {
  const last = /[\p{L}\p{N}.]*$/u.exec(head.slice(-20))?.[0] ?? '';
  const norm = fold(last).replace(/^\d\d?$/, '#');
  if (/^\p{Lu}$/u.test(last) || language.is('abbreviations', { norm })) return true;
  // The sentence continues in "6 p.m. on Fridays", but ends in "6 p.m. We close".
  return /^(\p{L}\.)+\p{L}$/u.test(last) && !/^\s*\p{Lu}/u.test(rest);
}

/** The offset at which each finished sentence ends. Any text after the last offset may be incomplete. */
export function sentenceEnds(text: string, language: Language): number[] {
  return [...text.matchAll(SENTENCE_END)]
    .filter(
      ({ 0: mark, index }) =>
        mark !== '.' || !endsInAbbreviation(text.slice(0, index), text.slice(index + 1, index + 9), language),
    )
    .map((match) => match.index + match[0].length);
}

export function splitSentences(text: string, language: Language): string[] {
  const ends = [...sentenceEnds(text, language), text.length];
  return ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end).trim()).filter(Boolean);
}
