import type { Service } from '../config.ts';
import type { Sql } from './sql.ts';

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

/** Which budget pays: that of hosted answers, of public research, or of research by holders of the access code. */
export type Fund = 'answers' | 'public' | 'holders';

/** The key that usage is recorded under. An account is a set of models that share one quota. */
export interface UsageKey {
  account: string;
  model: string;
  purpose: string;
  /** By default, `answers`. */
  fund?: Fund;
}

export const STORAGE: UsageKey = { account: 'storage', model: 'ledger', purpose: 'write' };

export interface Totals extends Cost, Tokens {
  /** Under `STORAGE`, rows written. */
  calls: number;
  failed: number;
  /** Calls whose tokens the provider did not report. */
  estimated: number;
  /** Answers that reached a visitor in this model's words. */
  shown: number;
}

export interface UsageRow extends UsageKey, Totals {
  day: string;
}

export const TOTALS = ['calls', 'failed', 'estimated', 'input', 'output', 'micros', 'neurons', 'shown'] as const;

const ADD = `INSERT INTO usage (day, account, model, purpose, fund, ${TOTALS.join()})
  VALUES (?, ?, ?, ?, ?, ${TOTALS.map(() => '?').join()})
  ON CONFLICT DO UPDATE SET ${TOTALS.map((name) => `${name} = ${name} + excluded.${name}`).join()}`;

/** Returns the number of rows written. */
export function addUsage(sql: Sql, day: string, usageKey: UsageKey, totals: Partial<Totals>): number {
  const { account, model, purpose, fund = 'answers' } = usageKey;
  return sql.run(ADD, day, account, model, purpose, fund, ...TOTALS.map((name) => totals[name] ?? 0));
}

/** A day's spending plus open holds: micro-dollars for each fund, and neurons for all funds together. */
export function committed(sql: Sql, day: string): Record<Fund | 'neurons', number> {
  const funds = sql.all<Cost & { fund: Fund }>(
    `SELECT fund, total(micros) AS micros, total(neurons) AS neurons
     FROM (SELECT fund, micros, neurons FROM usage WHERE day = ? UNION ALL SELECT fund, micros, neurons FROM holds)
     GROUP BY fund`,
    day,
  );
  const used = { answers: 0, public: 0, holders: 0, neurons: 0 };
  for (const { fund, micros, neurons } of funds) {
    used[fund] = micros;
    used.neurons += neurons;
  }
  return used;
}

export type ResearchFund = Exclude<Fund, 'answers'>;

/**
 * How much of a day's total a fund may still use, where `share` of it is reserved for the holders of the access code.
 * Holders use the reserve first, and only what they use beyond it is lost to the public.
 */
export function roomFor(fund: ResearchFund, total: number, share: number, used: Record<ResearchFund, number>): number {
  const reserve = Math.round(total * share);
  const room =
    fund === 'holders'
      ? total - used.public - used.holders
      : total - reserve - used.public - Math.max(0, used.holders - reserve);
  return Math.max(0, room);
}
