import type { AnswerRequest } from '../../../core/engine/hosted/protocol.ts';
import { withTimeout } from '../../../core/engine/hosted/timeout.ts';
import type { Knowledge } from '../../../core/knowledge/knowledge.ts';
import { fill, shorten, unique } from '../../../core/language/text/text.ts';
import type { Decider } from '../config.ts';
import { decide, type Decision } from '../providers/decide.ts';
import type { MeteredClient } from '../providers/metered.ts';
import english from '../providers/prompts.ts';
import { ProviderError } from '../providers/provider-error.ts';
import type { Written } from './writer.ts';

/** A decision takes a fraction of a second, and the visitor is waiting. */
const MOST_MS = 5000;
const TOPICS_LENGTH = 600;

export interface Asking {
  client: MeteredClient;
  signal: AbortSignal;
  /** Verdicts, for the log and the `X-Scout-Checks` header. */
  checks: string[];
}

/** A decision model that fails stops nothing. */
async function passes(purpose: string, decision: Decision, decider: Decider, asking: Asking): Promise<boolean> {
  const { provider, threshold } = decider;
  try {
    const probability = await withTimeout(asking.signal, Math.min(MOST_MS, provider.timeout * 1000), (signal) =>
      decide(decision, { provider, purpose, signal }, asking.client),
    );
    asking.checks.push(`${purpose}=${probability >= threshold ? 'pass' : 'reject'};p=${probability.toFixed(2)}`);
    return probability >= threshold;
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    asking.checks.push(`${purpose}=error`);
    return true;
  }
}

export function isOnTopic(ask: AnswerRequest, knowledge: Knowledge, gate: Decider, asking: Asking): Promise<boolean> {
  const topics = unique(knowledge.sources.flatMap(({ entity, title }) => entity?.name ?? title ?? []));
  const state = fill(english.gate.state, {
    name: knowledge.settings.name,
    topics: shorten(topics.join(', '), TOPICS_LENGTH),
    earlier: (ask.earlier ?? []).join('\n'),
    question: ask.question,
  });
  return passes('gate', { ...english.gate, state }, gate, asking);
}

export function isFinished(question: string, written: Written, judge: Decider, asking: Asking): Promise<boolean> {
  const parts = written.whole?.parts ?? written.wordings.flatMap((wording) => wording.parts);
  const state = fill(english.judge.state, { question, reply: parts.map(({ text }) => text).join(' ') });
  return passes('judge', { ...english.judge, state }, judge, asking);
}
