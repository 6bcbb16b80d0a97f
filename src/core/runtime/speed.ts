import type { Speed } from '../engine/types/runtime.ts';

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
