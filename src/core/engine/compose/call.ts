import type { Language } from '../../language/language.ts';
import { sentenceEnds } from '../../language/sentences.ts';
import type { DraftTrace, Reason, Rung } from '../types/answer.ts';
import type { Completion, Runtime } from '../types/runtime.ts';
import type { Prompt } from './prompt.ts';

/** What to do about the sentences that a model has finished so far. */
export interface DraftDecision {
  reasons: Reason[];
  /** Nothing that the model could add would change the outcome. */
  final: boolean;
}

export type DraftChecker = (text: string, cut: boolean) => Promise<DraftDecision>;

export interface ModelCall {
  rung: Rung;
  prompt: Prompt;
  runtime: Runtime;
  signal: AbortSignal;
  judge: DraftChecker;
  language: Language;
}

/** Resolves when the signal fires, so that a model which is slow to stop cannot hold up the answer. */
function aborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve(undefined), { once: true }));
}

/** One model call, judged sentence by sentence as it streams. It is recorded in `drafts` however it ends. */
export async function callModel(
  { rung, prompt, runtime, signal, judge, language }: ModelCall,
  drafts: DraftTrace[],
): Promise<DraftTrace> {
  const draft: DraftTrace = { rung, prompt: prompt.text, text: '', reasons: [], ms: 0 };
  drafts.push(draft);
  const startedAt = performance.now();
  const early = new AbortController();
  const stop = AbortSignal.any([signal, early.signal]);
  let judged = '';
  let settled = false;
  let judging = Promise.resolve();

  const consider = (text: string, cut: boolean): void => {
    if (text === judged && !cut && text !== '') return;
    judged = text;
    judging = judging.then(async () => {
      if (settled || signal.aborted) return;
      const { reasons, final } = await judge(text, cut);
      [draft.reasons, settled] = [reasons, final];
      // A server tells what a call used only at its end, and that is worth more than the last few tokens.
      if (final && runtime.name !== 'hosted') early.abort();
    });
    // A failure is met below, once the model has stopped.
    judging.catch(() => early.abort());
  };
  const onText = (text: string): void => {
    if (signal.aborted) return;
    draft.text = text;
    const bare = text.trimStart();
    for (const end of sentenceEnds(bare, language))
      if (bare.slice(0, end).trim().length > judged.length) consider(bare.slice(0, end).trim(), false);
  };

  try {
    const request = {
      messages: [{ role: 'user' as const, content: prompt.text }],
      opening: prompt.opening,
      maxTokens: prompt.maxTokens,
    };
    const reply: Completion | undefined = await Promise.race([
      runtime.complete({ ...request, signal: stop, onText }),
      aborted(signal),
    ]);
    if (reply)
      Object.assign(draft, {
        text: reply.text,
        promptTokens: reply.promptTokens,
        completionTokens: reply.completionTokens,
      });
    if (reply && reply.finish !== 'abort') {
      onText(reply.text);
      consider(reply.text.trim(), reply.finish === 'length');
    }
    await judging;
  } finally {
    settled = true;
    draft.ms = Math.round(performance.now() - startedAt);
  }
  return draft;
}
