import type { Service } from '../config.ts';

export const MILLION = 1_000_000;
/** Cloudflare's paid prices: $0.011 for 1,000 neurons, and $1 for a million rows written. */
const MICROS_PER_NEURON = 11;
export const MICROS_PER_ROW = 1;
/** Dollars for a million tokens, where the configuration has no price: about what a small paid model costs. */
const DEFAULT_PRICE = { input: 0.1, output: 0.4 };

export interface Tokens {
  input: number;
  output: number;
}

/** In millionths of a dollar, and of a neuron. */
export interface Cost {
  micros: number;
  neurons: number;
}

/** In whole millionths of the rate's unit, since 30 × 0.1 in floating point would round up to 4. */
function times(tokens: Tokens, rate: Tokens): number {
  const exact = (side: keyof Tokens): bigint => BigInt(tokens[side]) * BigInt(Math.round(rate[side] * MILLION));
  return Number((exact('input') + exact('output') + BigInt(MILLION - 1)) / BigInt(MILLION));
}

const microsOf = (dollars: number): number => Math.ceil(Math.round(dollars * MILLION * MILLION) / MILLION);

/** A call's cost, rounded up. `billed`, the dollars that the provider says it charged, is used if it is higher. */
export function costOf(provider: Service, tokens: Tokens, billed = 0): Cost {
  if (!('model' in provider)) return { micros: microsOf(provider.price), neurons: 0 };
  const neurons = provider.type === 'workers-ai' ? times(tokens, provider.neurons) : 0;
  const micros =
    provider.type === 'workers-ai' && !provider.price
      ? Math.ceil((neurons * MICROS_PER_NEURON) / MILLION)
      : times(tokens, provider.price ?? DEFAULT_PRICE);
  return { micros: Math.max(micros, microsOf(billed)), neurons };
}
