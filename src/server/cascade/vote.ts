import { Refusal } from '../gateway/refusal.ts';
import type { CallBudget } from './call-budget.ts';
import type { ChatModel, ModelReply, ChatRequest } from './chat-model.ts';
import type { Reading, Task } from './task.ts';

export const SAMPLES = 3;
const SHARE_WEIGHT = 0.6;

export interface Vote<Value> {
  confidence: number;
  /** The majority's likeliest sample. Absent if no two agree, which no threshold makes fit to serve. */
  winner?: ModelReply & Reading<Value>;
}

/** A sample that is invalid, cut off or missing has no vote, and still counts in the whole. */
export function countVotes<Value>(samples: ModelReply[], task: Task<Value>): Vote<Value> {
  const valid = samples
    .flatMap((sample) => {
      const reading = sample.cut ? undefined : task.read(sample.text);
      return reading ? [{ ...sample, ...reading }] : [];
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
 * Samples one after another, so that a server can reuse the prompt and a Worker keeps within its six connections.
 * Rejects if the student gave no reply at all.
 */
export async function poll<Value>(
  student: ChatModel,
  turn: ChatRequest,
  task: Task<Value>,
  tab: CallBudget,
): Promise<Vote<Value>> {
  const sample = (): Promise<ModelReply> => student.speak({ ...turn, isSample: true }, tab);
  try {
    const samples = [await sample()];
    while (samples.length < SAMPLES) {
      const next = await sample().catch(unlessRefused);
      if (!next) break;
      samples.push(next);
    }
    return countVotes(samples, task);
  } finally {
    tab.close();
  }
}
