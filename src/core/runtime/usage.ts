import type { Runtime, Speed } from '../engine/types/runtime.ts';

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

export interface Phase {
  tokens: number;
  ms: number;
}

/** The weight that earlier measurements keep at each new one, so that the estimate follows a device that throttles. */
const DECAY = 0.5;
/** The estimate expires: one that is too low would block every call, and so never be corrected. */
const EXPIRY_MS = 30_000;

/** A moving average of tokens a second. Calls are weighted by size, so a short, noisy one changes it little. */
export class SpeedMeter {
  readonly #prefill: Phase = { tokens: 0, ms: 0 };
  readonly #decode: Phase = { tokens: 0, ms: 0 };
  #usedAt = 0;

  record(prefill: Phase, decode: Phase): void {
    const kept = this.speed ? DECAY : 0;
    blend(this.#prefill, prefill, kept);
    blend(this.#decode, decode, kept);
    this.renew();
  }

  /** Extends the estimate's expiry, after a call that was cut short and so gave no timing. */
  renew(): void {
    this.#usedAt = Date.now();
  }

  get speed(): Speed | undefined {
    if (!this.#prefill.ms || !this.#decode.ms || Date.now() - this.#usedAt > EXPIRY_MS) return undefined;
    return { prefill: perSecond(this.#prefill), decode: perSecond(this.#decode) };
  }
}

function blend(total: Phase, { tokens, ms }: Phase, kept: number): void {
  if (!(tokens > 0 && ms > 0)) return;
  total.tokens = total.tokens * kept + tokens;
  total.ms = total.ms * kept + ms;
}

function perSecond({ tokens, ms }: Phase): number {
  return (tokens / ms) * 1000;
}
