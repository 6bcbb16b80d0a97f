import type { Language } from '../../language/language.ts';
import type { ReasonCode } from '../../language/locales/language-data.ts';
import { fill } from '../../language/text/text.ts';
import type { Reason } from '../types/answer.ts';

/** What a check found, and the words that it concerns. */
export interface Violation {
  code: ReasonCode;
  words?: string;
  /** Set on a plain word that the source lacks: how far it is from all that the source says, from 0 to 1. */
  novelty?: number;
}

export function violation(code: ReasonCode, marks: readonly { text: string }[] = []): Violation {
  return { code, words: [...new Set(marks.map(({ text }) => text))].join(', ') };
}

export function explain(faults: readonly Violation[], language: Language): Reason[] {
  return faults
    .map(({ code, words = '' }) => ({ code, message: fill(language.data.prompts.reasons[code], { words }) }))
    .filter(({ message }, at, all) => all.findIndex((other) => other.message === message) === at);
}
