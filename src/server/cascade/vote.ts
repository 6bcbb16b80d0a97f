import { Refusal } from '../gateway/refusal.ts';
import type { CallBudget } from './call-budget.ts';
import type { ChatModel, ModelReply, ChatRequest } from './chat-model.ts';
import type { ParsedReply, Task } from './task.ts';

export const SAMPLES = 3;
const SHARE_WEIGHT = 0.6;

export interface Vote<Value> {
  confidence: number;
  /** The majority's most probable sample. Absent if no two samples agree, so nothing is served at any threshold. */
  winner?: ModelReply & ParsedReply<Value>;
}

/** Takes a majority vote. An invalid, truncated or missing sample has no vote, but counts in the denominator. */
export function countVotes<Value>(samples: ModelReply[], task: Task<Value>): Vote<Value> {
  const valid = samples
    .flatMap((sample) => {
      const parsed = sample.cut ? undefined : task.read(sample.text);
      return parsed ? [{ ...sample, ...parsed }] : [];
    })
    .sort((a, b) => (b.logProbability ?? 0) - (a.logProbability ?? 0));
  const [majority = []] = valid
    .map(({ label }) => valid.filter((other) => other.label === label))
    .sort((a, b) => b.length - a.length);
  const share = majority.length / SAMPLES;
  const scores = majority.flatMap(({ logProbability }) => logProbability ?? []);
  const likelihood = Math.exp(scores.reduce((sum, score) => sum + score, 0) / scores.length);
  const confidence = scores.length > 0 ? SHARE_WEIGHT * share + (1 - SHARE_WEIGHT) * likelihood : share;
  return { confidence, winner: share > 0.5 ? majority[0] : undefined };
}

export function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

/**
 * Samples in sequence, so that the server can reuse its prompt cache and a Worker stays within six connections. Rejects
 * if the student gave no reply at all.
 */
export async function sampleAndVote<Value>(
  student: ChatModel,
  request: ChatRequest,
  task: Task<Value>,
  budget: CallBudget,
): Promise<Vote<Value>> {
  const sample = (): Promise<ModelReply> => student.complete({ ...request, isSample: true }, budget);
  try {
    const samples = [await sample()];
    while (samples.length < SAMPLES) {
      const next = await sample().catch(unlessRefused);
      if (!next) break;
      samples.push(next);
    }
    return countVotes(samples, task);
  } finally {
    budget.close();
  }
}
