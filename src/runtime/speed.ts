import type { Speed } from '../engine/runtime.ts';

export interface Phase {
  tokens: number;
  ms: number;
}

/** How much of the earlier measurements each new one keeps, so that the figure follows a device that heats up. */
const MEMORY = 0.5;

/** Tokens over time across recent calls. A call counts by its size, so a short, noisy one moves the figure little. */
export class SpeedMeter {
  readonly #prefill: Phase = { tokens: 0, ms: 0 };
  readonly #decode: Phase = { tokens: 0, ms: 0 };

  record(prefill: Phase, decode: Phase): void {
    blend(this.#prefill, prefill);
    blend(this.#decode, decode);
  }

  get speed(): Speed | undefined {
    if (!this.#prefill.ms || !this.#decode.ms) return undefined;
    return { prefill: perSecond(this.#prefill), decode: perSecond(this.#decode) };
  }
}

function blend(total: Phase, { tokens, ms }: Phase): void {
  if (!(tokens > 0 && ms > 0)) return;
  total.tokens = total.tokens * MEMORY + tokens;
  total.ms = total.ms * MEMORY + ms;
}

function perSecond({ tokens, ms }: Phase): number {
  return (tokens / ms) * 1000;
}
