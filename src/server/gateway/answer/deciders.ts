import { withTimeout } from '../../../core/engine/abort/timeout.ts';
import type { AnswerRequest } from '../../../core/engine/hosted/protocol.ts';
import type { Knowledge } from '../../../core/knowledge/knowledge.ts';
import { fill, shorten, unique } from '../../../core/language/text/text.ts';
import type { Decider } from '../config.ts';
import { decide, type Decision } from '../providers/decide.ts';
import type { MeteredClient } from '../providers/metered.ts';
import english from '../providers/prompts.ts';
import { ProviderError } from '../providers/provider-error.ts';
import type { WriterOutput } from './writers.ts';

/** A decision takes a fraction of a second, and the visitor is waiting. */
const MAX_MS = 5000;
const TOPICS_LENGTH = 600;

export interface DeciderContext {
  client: MeteredClient;
  signal: AbortSignal;
  /** Verdicts, for the log and the `X-Scout-Checks` header. */
  checks: string[];
}

/** Fails open: if the decision model fails, the text passes. */
async function passes(
  purpose: string,
  decision: Decision,
  decider: Decider,
  context: DeciderContext,
): Promise<boolean> {
  const { provider, threshold } = decider;
  try {
    const probability = await withTimeout(context.signal, Math.min(MAX_MS, provider.timeout * 1000), (signal) =>
      decide(decision, { provider, purpose, signal }, context.client),
    );
    context.checks.push(`${purpose}=${probability >= threshold ? 'pass' : 'reject'};p=${probability.toFixed(2)}`);
    return probability >= threshold;
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    context.checks.push(`${purpose}=error`);
    return true;
  }
}

export function isOnTopic(
  request: AnswerRequest,
  knowledge: Knowledge,
  gate: Decider,
  context: DeciderContext,
): Promise<boolean> {
  const topics = unique(knowledge.sources.flatMap(({ entity, title }) => entity?.name ?? title ?? []));
  const state = fill(english.gate.state, {
    name: knowledge.settings.name,
    topics: shorten(topics.join(', '), TOPICS_LENGTH),
    earlier: (request.earlier ?? []).join('\n'),
    question: request.question,
  });
  return passes('gate', { ...english.gate, state }, gate, context);
}

export function isFinished(
  question: string,
  output: WriterOutput,
  judge: Decider,
  context: DeciderContext,
): Promise<boolean> {
  const parts = output.whole?.parts ?? output.wordings.flatMap((wording) => wording.parts);
  const state = fill(english.judge.state, { question, reply: parts.map(({ text }) => text).join(' ') });
  return passes('judge', { ...english.judge, state }, judge, context);
}
