import type { Language } from '../../language/language.ts';
import { sentenceEnds } from '../../language/sentences.ts';
import { aborted } from '../abort/timeout.ts';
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
  checkDraft: DraftChecker;
  language: Language;
}

/** One model call, checked sentence by sentence as it streams. It is recorded in `drafts` however it ends. */
export async function callModel(
  { rung, prompt, runtime, signal, checkDraft, language }: ModelCall,
  drafts: DraftTrace[],
): Promise<DraftTrace> {
  const draft: DraftTrace = { rung, prompt: prompt.text, text: '', reasons: [], ms: 0 };
  drafts.push(draft);
  const startedAt = performance.now();
  const early = new AbortController();
  const stop = AbortSignal.any([signal, early.signal]);
  let lastChecked = '';
  let settled = false;
  let pendingCheck = Promise.resolve();

  const consider = (text: string, cut: boolean): void => {
    if (text === lastChecked && !cut && text !== '') return;
    lastChecked = text;
    pendingCheck = pendingCheck.then(async () => {
      if (settled || signal.aborted) return;
      const { reasons, final } = await checkDraft(text, cut);
      [draft.reasons, settled] = [reasons, final];
      // A hosted call is left to finish: a server reports token usage only at the end, and few tokens would be saved.
      if (final && runtime.name !== 'hosted') early.abort();
    });
    // If the check throws, stop the model. The error is rethrown by the `await` below.
    pendingCheck.catch(() => early.abort());
  };
  const onText = (text: string): void => {
    if (signal.aborted) return;
    draft.text = text;
    const bare = text.trimStart();
    for (const end of sentenceEnds(bare, language))
      if (bare.slice(0, end).trim().length > lastChecked.length) consider(bare.slice(0, end).trim(), false);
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
    await pendingCheck;
  } finally {
    settled = true;
    draft.ms = Math.round(performance.now() - startedAt);
  }
  return draft;
}
