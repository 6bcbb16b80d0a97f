import type { Cost, Tokens } from './price.ts';
import type { Sql } from './sql.ts';

/** Whose money: the hosted answers', or research's as the public or the holders of the access code use it. */
export type Fund = 'answers' | 'public' | 'holders';

/** What a cost is booked under. An account is whatever has one quota. */
export interface Heading {
  account: string;
  model: string;
  purpose: string;
  /** By default, `answers`. */
  fund?: Fund;
}

export const STORAGE: Heading = { account: 'storage', model: 'ledger', purpose: 'write' };

export interface Totals extends Cost, Tokens {
  /** Under `STORAGE`, rows written. */
  calls: number;
  failed: number;
  /** Calls whose tokens the provider did not report. */
  estimated: number;
  /** Answers that reached a visitor in this model's words. */
  shown: number;
}

export interface UsageRow extends Heading, Totals {
  day: string;
}

export const TOTALS = ['calls', 'failed', 'estimated', 'input', 'output', 'micros', 'neurons', 'shown'] as const;

const ADD = `INSERT INTO usage (day, account, model, purpose, fund, ${TOTALS.join()})
  VALUES (?, ?, ?, ?, ?, ${TOTALS.map(() => '?').join()})
  ON CONFLICT DO UPDATE SET ${TOTALS.map((name) => `${name} = ${name} + excluded.${name}`).join()}`;

/** Returns the number of rows written. */
export function addUsage(sql: Sql, day: string, heading: Heading, totals: Partial<Totals>): number {
  const { account, model, purpose, fund = 'answers' } = heading;
  return sql.run(ADD, day, account, model, purpose, fund, ...TOTALS.map((name) => totals[name] ?? 0));
}

/** What a day has cost, with what is reserved for calls under way: each fund's money, and the neurons of all. */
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
