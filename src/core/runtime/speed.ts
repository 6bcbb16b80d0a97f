import type { Speed } from '../engine/types/runtime.ts';

export interface Phase {
  tokens: number;
  ms: number;
}

/** How much of the earlier measurements each new one keeps, so that the figure follows a device that heats up. */
const MEMORY = 0.5;
/** A figure that is too low to start a call would never be corrected by one, so it lapses. */
const FRESH_MS = 30_000;

/** Tokens over time across recent calls. A call counts by its size, so a short, noisy one moves the figure little. */
export class SpeedMeter {
  readonly #prefill: Phase = { tokens: 0, ms: 0 };
  readonly #decode: Phase = { tokens: 0, ms: 0 };
  #usedAt = 0;

  record(prefill: Phase, decode: Phase): void {
    const kept = this.speed ? MEMORY : 0;
    blend(this.#prefill, prefill, kept);
    blend(this.#decode, decode, kept);
    this.renew();
  }

  /** Keeps the figure for a while longer, after a call that was cut short and so gave no new one. */
  renew(): void {
    this.#usedAt = Date.now();
  }

  get speed(): Speed | undefined {
    if (!this.#prefill.ms || !this.#decode.ms || Date.now() - this.#usedAt > FRESH_MS) return undefined;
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
