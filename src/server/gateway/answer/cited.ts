import type { Language } from '../../../core/language/language.ts';
import { splitSentences } from '../../../core/language/sentences.ts';
import { unique } from '../../../core/language/text/text.ts';

const CITATION = /\s?\[(\d+(?:\s?,\s?\d+)*)\]/g;
const AFTER_STOP = /([.!?…。！？])((?:\s?\[[\d, ]+\])+)[.。]?/g;

/** Splits a text into sentences and extracts their citations: "It is red. [2]" gives "It is red." and `[2]`. */
export function readCited(text: string, language: Language): { text: string; numbers: number[] }[] {
  return splitSentences(text.replace(AFTER_STOP, '$2$1'), language).map((sentence) => ({
    text: sentence.replace(CITATION, '').trim(),
    numbers: unique([...sentence.matchAll(CITATION)].flatMap(([, list = '']) => list.split(',').map(Number))),
  }));
}
