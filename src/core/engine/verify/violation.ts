import prompts from '../../language/locales/en/prompts.ts';
import { fill, unique } from '../../language/text/text.ts';
import type { Reason } from '../types/answer.ts';

export type ReasonCode = keyof typeof prompts.reasons;

/** What a check found, and the words that it concerns. */
export interface Violation {
  code: ReasonCode;
  words: string[];
  /**
   * A `fault` rejects the draft. Of a `doubt`, code cannot tell whether it is a fault or a paraphrase, so a second reading
   * decides. A `liberty`, such as a word from the next sentence, is left to a model that reads and denied to any other.
   */
  level: 'fault' | 'doubt' | 'liberty';
}

type Words = readonly { text: string }[];

const violation =
  (level: Violation['level']) =>
  (code: ReasonCode, words: Words = []): Violation => ({ code, level, words: words.map(({ text }) => text) });

export const fault = violation('fault');
export const doubt = violation('doubt');
export const liberty = violation('liberty');

/** The messages of a repair prompt: one for each code. */
export function explain(violations: readonly Violation[]): Reason[] {
  return unique(violations.map(({ code }) => code)).map((code) => {
    const words = unique(violations.flatMap((each) => (each.code === code ? each.words : [])));
    return { code, message: fill(prompts.reasons[code], { words: words.join(', ') }) };
  });
}
