import type { Language } from '../../language/language.ts';
import type { ReasonCode } from '../../language/locales/language-data.ts';
import { fill } from '../../language/text/text.ts';
import type { Reason } from '../types/answer.ts';

/** What a check found, and the words that it concerns. */
export interface Violation {
  code: ReasonCode;
  words?: string;
  /** On an ordinary word that the source lacks: its distance in meaning from the nearest source word, from 0 to 1. */
  novelty?: number;
}

export function violation(code: ReasonCode, tokens: readonly { text: string }[] = []): Violation {
  return { code, words: [...new Set(tokens.map(({ text }) => text))].join(', ') };
}

/** Turns violations into the messages of a repair prompt, without duplicates. */
export function explain(violations: readonly Violation[], language: Language): Reason[] {
  return violations
    .map(({ code, words = '' }) => ({ code, message: fill(language.data.prompts.reasons[code], { words }) }))
    .filter(({ message }, at, all) => all.findIndex((other) => other.message === message) === at);
}
