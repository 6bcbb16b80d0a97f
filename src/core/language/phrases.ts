import type { PhraseList } from './locales/language-data.ts';
import { fold, splitList } from './text/text.ts';

/** Words `from` up to, and not including, `to`. */
export interface Span {
  from: number;
  to: number;
}

type Words = readonly { norm: string }[];

function compileSlot(slot: string): string {
  if (slot === '^') return '^';
  if (slot === '$') return '$';
  if (slot === '*') return '(?:\\S+ ){0,3}?';
  if (slot === '+') return '\\S+ ';
  const optional = slot.endsWith('?');
  const words = (optional ? slot.slice(0, -1) : slot).replaceAll('-', '\\S{3,}').replace('@', '@(?: @)*');
  return `(?:(?:${words}) )${optional ? '?' : ''}`;
}

function compilePhrase(phrase: string): RegExp {
  const [body, context = ''] = fold(phrase)
    .split('>')
    .map((part) => splitList(part).map(compileSlot).join(''))
    .reverse();
  return new RegExp(`(?<=(?:^| )${context})${body}`, 'g');
}

/** Matches a list of phrase patterns (see `PhraseList`) against a sequence of words. */
export class Phrases {
  private readonly patterns: RegExp[];

  constructor(phrases: PhraseList) {
    this.patterns = phrases.map(compilePhrase);
  }

  /** Every match, by position. Of matches that start together, the longest comes first. */
  find(words: Words): Span[] {
    const line = words.reduce((text, word) => `${text}${word.norm} `, '');
    const wordAt = (offset: number): number => line.slice(0, offset).split(' ').length - 1;
    const spans: Span[] = [];
    // Not `matchAll`, which copies its pattern at each call.
    for (const pattern of this.patterns) {
      for (let match = pattern.exec(line); match; match = pattern.exec(line)) {
        if (match[0] === '') pattern.lastIndex++;
        else spans.push({ from: wordAt(match.index), to: wordAt(pattern.lastIndex) });
      }
    }
    return spans.sort((a, b) => a.from - b.from || b.to - a.to);
  }

  test(words: Words): boolean {
    return this.find(words).length > 0;
  }
}

/** The words that no span covers. */
export function outside<T>(words: readonly T[], spans: readonly Span[]): T[] {
  return words.filter((_, index) => !spans.some((span) => index >= span.from && index < span.to));
}
