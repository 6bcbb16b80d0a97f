import type { Reason } from '../../../core/engine/types/answer.ts';
import type { Sentence } from '../../../core/gateway/research-protocol.ts';
import { fill, unique } from '../../../core/language/text/text.ts';
import type { Prompt } from '../../cascade/chat-model.ts';
import { readCited } from '../../gateway/answer/writers.ts';
import type { Checker, Evidence } from './checker.ts';
import prompts from './prompts.ts';
import { oneLine } from './results.ts';

export const SENTENCES = { least: 2, most: 4 };
const MAX_TOKENS = 300;

/** The verified part of the writer's reply. Sentences cite facts by position, counted from 1. */
export interface Draft {
  reply: string;
  sentences: Sentence[];
  reasons: Reason[];
  /** The writer says that the facts do not answer. */
  declines: boolean;
}

export function writerPrompt(question: string, facts: Evidence[], rejected?: Draft): Prompt {
  const numbered = facts.map(({ text }, at) => `[${at + 1}] ${text}`).join('\n');
  const messages: Prompt['messages'] = [
    { role: 'system', content: fill(prompts.writer.join('\n'), { none: prompts.none }) },
    { role: 'user', content: fill(prompts.writing, { facts: numbered, question }) },
  ];
  if (rejected) {
    const reasons = unique(rejected.reasons.map(({ message }) => message)).join(' ');
    messages.push(
      { role: 'assistant', content: rejected.reply },
      { role: 'user', content: fill(prompts.retry, { reasons }) },
    );
  }
  return { messages, maxTokens: MAX_TOKENS };
}

/**
 * Verifies a sentence and corrects its citations: it keeps the facts that each support it alone, and tries all facts if
 * the model cited none. A sentence may combine several facts only if the model cited them.
 */
function checkSentence(
  text: string,
  numbers: number[],
  facts: Evidence[],
  checker: Checker,
): { cites: number[]; reasons: Reason[] } {
  const uncited = { cites: [], reasons: [{ code: 'citation', message: prompts.uncited }] };
  const against = (some: number[]): Reason[] =>
    checker.check(
      text,
      some.flatMap((number) => facts[number - 1] ?? []),
    );
  if (numbers.some((number) => !facts[number - 1])) return uncited;
  const candidates = numbers.length > 0 ? numbers : facts.map((_, at) => at + 1);
  const alone = candidates.map((number) => against([number]));
  const cites = candidates.filter((_, at) => alone[at]?.length === 0);
  if (cites.length > 0) return { cites, reasons: [] };
  const reasons = against(candidates);
  return numbers.length === 0 && reasons.length === 0 ? uncited : { cites: numbers, reasons };
}

/** Keeps the sentences up to the first that fails, since an "it" after that would point at the wrong thing. */
export function checkDraft(reply: string, facts: Evidence[], checker: Checker): Draft {
  const draft: Draft = { reply, sentences: [], reasons: [], declines: reply.startsWith(prompts.none) };
  if (draft.declines) return draft;
  const lines = reply.split('\n').map(oneLine).join('\n');
  for (const { text, numbers } of readCited(lines, checker.language).slice(0, SENTENCES.most)) {
    const { cites, reasons } = checkSentence(text, numbers, facts, checker);
    draft.reasons = reasons;
    if (reasons.length > 0) break;
    if (!draft.sentences.some((earlier) => earlier.text === text)) draft.sentences.push({ text, cites });
  }
  if (draft.reasons.length === 0 && !isEnough(draft, facts))
    draft.reasons = [{ code: 'length', message: prompts.tooShort }];
  return draft;
}

/** Whether a draft is long enough: two sentences, or one if there is only one fact. */
export function isEnough({ sentences }: Draft, facts: Evidence[]): boolean {
  return sentences.length >= Math.min(SENTENCES.least, facts.length);
}
