import type { Language } from '../../language/language.ts';
import { sentenceEnds } from '../../language/sentences.ts';
import { aborted } from '../abort/timeout.ts';
import type { DraftTrace, Rung } from '../types/answer.ts';
import type { Runtime } from '../types/runtime.ts';
import { estimateTokens, type Prompt } from './prompt.ts';

/** What the calls for one question share. */
export interface Calls {
  runtime: Runtime;
  signal: AbortSignal;
  /** When the signal will fire, on the clock of `performance.now`. */
  deadline: number;
  /** Each call is recorded here, however it ends. */
  drafts: DraftTrace[];
}

export interface ModelReply {
  /** Its finished sentences, up to as many as the prompt allows. */
  text: string;
  /** Holds all that the model wrote. */
  trace: DraftTrace;
}

/** What a chat template adds to each message. */
const TEMPLATE_TOKENS = 5;

/** Whether the runtime's measured speed says that the call would end in time. */
export function canFinish(
  { messages, maxTokens, cached }: Prompt,
  { runtime: { speed }, deadline, signal }: Calls,
): boolean {
  const tokens = messages
    .slice(cached)
    .reduce((sum, { content }) => sum + estimateTokens(content) + TEMPLATE_TOKENS, 0);
  // Replies run to about a third of what they are allowed.
  const seconds = speed ? tokens / speed.prefill + maxTokens / 3 / speed.decode : 0;
  return !signal.aborted && performance.now() + seconds * 1000 < deadline;
}

/** One model call. Undefined if it could not finish in time, or was stopped. */
export async function callModel(
  rung: Rung,
  prompt: Prompt,
  calls: Calls,
  language: Language,
): Promise<ModelReply | undefined> {
  if (!canFinish(prompt, calls)) return undefined;
  const { runtime, signal, drafts } = calls;
  const { messages, opening, maxTokens, sentences, cached } = prompt;
  const asked = messages.slice(cached).map(({ content }) => content);
  const trace: DraftTrace = { rung, prompt: asked.join('\n\n'), text: '', reasons: [], ms: 0 };
  drafts.push(trace);
  const startedAt = performance.now();
  const early = new AbortController();
  // A line break inside a list ends no sentence, and nor does the number of its item, or an opening "Yes."
  const endsIn = (text: string): number[] =>
    sentenceEnds(text.replace(/\n|(?<=^\s*\d+)\.|(?<=(?<![^])\s*\p{L}+)\./gmu, ' '), language);
  const onText = (text: string): void => {
    if (signal.aborted) return;
    trace.text = text;
    // A server reports its usage only at the end, so its call is left to finish.
    if (runtime.name !== 'hosted' && endsIn(text).length >= sentences) early.abort();
  };
  try {
    const request = { messages, opening, maxTokens, onText, signal: AbortSignal.any([signal, early.signal]) };
    const reply = await Promise.race([runtime.complete(request), aborted(signal)]);
    if (!reply || signal.aborted) return undefined;
    const { text, promptTokens, completionTokens, finish } = reply;
    Object.assign(trace, { text, promptTokens, completionTokens });
    const ends = [...endsIn(`${text} `), ...(finish === 'stop' ? [text.length] : [])];
    return { text: text.slice(0, ends.slice(0, sentences).at(-1) ?? 0).trim(), trace };
  } finally {
    trace.ms = Math.round(performance.now() - startedAt);
  }
}
