import type { Language } from './language.ts';
import { fold } from './text/text.ts';

export interface Word {
  /** As written. */
  text: string;
  /** What the visitor typed, if `text` is a spelling correction. */
  typed?: string;
  /** Lower case, without accents, and with contractions expanded. */
  norm: string;
  stem: string;
  start: number;
  end: number;
  /** The spaces and punctuation between the previous word and this one. */
  before: string;
  stop: boolean;
  /** Written like a name: capitals inside it, or a capital that does not start a sentence. */
  name: boolean;
  /** Shortened before an apostrophe, like the "l" of "l'hôtel". */
  elided?: boolean;
}

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー';
const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{M}])`;
const WORD = `${LETTER}(?:${LETTER}|\\p{N})*`;
const TOKEN = new RegExp(
  // A run of a script without spaces; a number; a sign; a word, with any "n't", ".js", "++" or "#".
  `([${UNSPACED}]+)|\\p{Nd}+(?:[.,:]\\p{Nd}+)*|[\\p{Sc}%]|${WORD}(?:['’.]${WORD})*(?:\\+\\+|#)?`,
  'gu',
);
const LONGEST_DOTTED_SUFFIX = 3;
const SHORTEST_MODIFIER = 4;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

interface Piece {
  text: string;
  start: number;
  norm: string;
  elided?: boolean;
}

/** "Node.js" and "p.m" are one word each; "thanks.can" is two with a missing space. */
function isDottedName(parts: string[], language: Language): boolean {
  if (parts.every((part) => part.length === 1)) return true;
  return parts.slice(1).every((part) => part.length <= LONGEST_DOTTED_SUFFIX && !language.is('stop', { norm: part }));
}

function compoundParts(norm: string, language: Language): string[] {
  for (const head of language.set(language.data.compoundHeads)) {
    const length = norm.length - head.length;
    if (length >= SHORTEST_MODIFIER && norm.endsWith(head)) return [norm.slice(0, length), head];
  }
  return [norm];
}

function piecesOf(text: string, start: number, language: Language): Piece[] {
  const folded = fold(text);
  const expansion = language.expansions.get(folded.replace(/['’]/g, ''));
  if (expansion) return expansion.split(' ').map((norm) => ({ text, start, norm }));
  if (/^\p{Nd}/u.test(text) || !/['’.]/.test(text)) {
    return compoundParts(folded, language).map((norm) => ({ text, start, norm }));
  }
  if (!/['’]/.test(text) && isDottedName(folded.split('.'), language)) {
    return [{ text, start, norm: folded.replaceAll('.', '') }];
  }
  const parts = text.includes('.') ? /[^.]+/g : /[^'’]+/g;
  return [...text.matchAll(parts)].flatMap(({ 0: part, index }) => {
    const { elisions } = language.data;
    const isElided = /['’]/.test(text.charAt(index + part.length)) && Object.hasOwn(elisions, fold(part));
    const norm = isElided && elisions[fold(part)];
    return norm ? [{ text: part, start: start + index, norm, elided: true }] : piecesOf(part, start + index, language);
  });
}

/** The tokenizer: splits a text into words, each with its normal form, stem and position. */
export function readWords(text: string, language: Language): Word[] {
  const pieces: Piece[] = [];
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    if (!match[1]) pieces.push(...piecesOf(match[0], match.index, language));
    else {
      for (const { segment, index } of segmenter.segment(match[0]))
        pieces.push({ text: segment, start: match.index + index, norm: fold(segment) });
    }
  }
  // In a text that is all capitals, capitals do not mark names.
  const isAllCaps = pieces.length > 2 && !/\p{Ll}/u.test(text);
  let end = 0;
  return pieces.map((piece, index) => {
    // Typographers put a no-break space in "20 €" and "18 h".
    const before = text.slice(end, Math.max(end, piece.start)).replace(/[\u00a0\u2009\u202f]/g, ' ');
    end = piece.start + piece.text.length;
    const stop = language.is('stop', piece) || /^[\p{Sc}%]$/u.test(piece.norm);
    const opensSentence = index === 0 || /[.!?\n]/.test(before);
    const capital = language.data.capitalsMarkNames && !opensSentence && /^\p{Lu}/u.test(piece.text);
    const name = !stop && !isAllCaps && (capital || /^.+\p{Lu}|[+#]$/u.test(piece.text));
    const { text: written, start, norm, elided } = piece;
    // Spreading `piece` would take longer than all the rest of this function.
    return { text: written, start, norm, elided, stem: language.stem(norm), end, before, stop, name };
  });
}

export function contentStems(words: readonly Word[]): string[] {
  return words.filter((word) => !word.stop).map((word) => word.stem);
}

/** The stem of two neighbours written as one ("take out", "wi-fi"), if they could be one word. */
export function joinedStem(first: Word, second: Word | undefined, language: Language): string | undefined {
  if (!second || !/^[- ]$/.test(second.before) || second.norm.length < 2) return undefined;
  // The hyphen in "livrez-vous" marks a question, not a compound.
  if (second.before === '-' && language.is('subjects', second)) return undefined;
  if (first.stop && second.before !== '-' && second.stop) return undefined;
  return /^\p{L}{2,}$/u.test(first.norm) ? language.stem(first.norm + second.norm) : undefined;
}

/** Joins a selection of words into text, keeping the punctuation between words that were adjacent. */
export function writeWords(words: readonly Word[]): string {
  let text = '';
  words.forEach((word, index) => {
    const previous = words[index - 1];
    if (previous?.start === word.start) return;
    const adjacent = previous !== undefined && previous.end + word.before.length === word.start;
    const lacksNextWord = word.elided && words[index + 1]?.start !== word.end + 1;
    text += (adjacent ? word.before : previous ? ' ' : '') + (lacksNextWord ? word.norm : word.text);
  });
  return text;
}
