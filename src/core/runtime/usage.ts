import type { Runtime } from '../engine/types/runtime.ts';

export const NO_USAGE = {
  calls: 0,
  /** Time inside the model's library. */
  ms: 0,
  promptTokens: 0,
  completionTokens: 0,
  /** `read` is prefill: the prompt tokens that were not cached. `written` is decode: the tokens after the first. */
  readTokens: 0,
  readMs: 0,
  writtenTokens: 0,
  writtenMs: 0,
};

/** A runtime's own count of its work, kept apart from the engine's traces so that one can check the other. */
export type Usage = typeof NO_USAGE;

/** `total` with `more` added, or for a `sign` of -1 taken away. */
export function addUsage(total: Usage, more: Partial<Usage>, sign = 1): Usage {
  const keys = Object.keys(total) as (keyof Usage)[];
  return Object.fromEntries(keys.map((key) => [key, total[key] + sign * (more[key] ?? 0)])) as Usage;
}

export interface CountingRuntime extends Runtime {
  /** The totals since the model was loaded. Waits for any call in progress. */
  usage(): Promise<Usage>;
}
