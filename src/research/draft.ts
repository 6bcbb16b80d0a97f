import type { Prompt } from '../cascade/speaker.ts';
import type { Reason } from '../engine/answer.ts';
import { readCited } from '../gateway/answer/cited.ts';
import { fill, unique } from '../language/text.ts';
import type { Checker, Ground } from './checker.ts';
import prompts from './data/prompts.ts';
import type { Sentence } from './protocol.ts';

export const SENTENCES = { least: 2, most: 4 };
const MAX_TOKENS = 300;

/** What is left of the writer's reply once it has been verified. Its sentences cite the facts by their places. */
export interface Draft {
  reply: string;
  sentences: Sentence[];
  reasons: Reason[];
  /** The writer says that the facts do not answer. */
  declines: boolean;
}

export function writerPrompt(question: string, facts: Ground[], rejected?: Draft): Prompt {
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

/** Keeps the sentences up to the first that fails, since an "it" after that would point at the wrong thing. */
export async function checkDraft(reply: string, facts: Ground[], checker: Checker): Promise<Draft> {
  const draft: Draft = { reply, sentences: [], reasons: [], declines: reply.startsWith(prompts.none) };
  if (draft.declines) return draft;
  for (const { text, numbers } of readCited(reply, checker.language).slice(0, SENTENCES.most)) {
    const cited = numbers.flatMap((number) => facts[number - 1] ?? []);
    const isCited = cited.length > 0 && cited.length === numbers.length;
    draft.reasons = isCited ? await checker.check(text, cited) : [{ code: 'citation', message: prompts.uncited }];
    if (draft.reasons.length > 0) break;
    if (draft.sentences.some((earlier) => earlier.text === text)) continue;
    const supports = await Promise.all(cited.map(async (fact) => (await checker.check(text, [fact])).length === 0));
    // A fact that adds nothing to a sentence is not shown as its source.
    draft.sentences.push({ text, cites: supports.includes(true) ? numbers.filter((_, at) => supports[at]) : numbers });
  }
  if (draft.reasons.length === 0 && !isEnough(draft, facts))
    draft.reasons = [{ code: 'length', message: prompts.tooShort }];
  return draft;
}

/** One fact may have no second sentence in it. */
export function isEnough({ sentences }: Draft, facts: Ground[]): boolean {
  return sentences.length >= Math.min(SENTENCES.least, facts.length);
}
