import type { Cost, Tokens } from './price.ts';
import type { Sql } from './sql.ts';

/** What a cost is booked under. An account is whatever has one quota. */
export interface Heading {
  account: string;
  model: string;
  purpose: string;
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

const ADD = `INSERT INTO usage (day, account, model, purpose, ${TOTALS.join()})
  VALUES (?, ?, ?, ?, ${TOTALS.map(() => '?').join()})
  ON CONFLICT DO UPDATE SET ${TOTALS.map((name) => `${name} = ${name} + excluded.${name}`).join()}`;

/** Returns the number of rows written. */
export function addUsage(sql: Sql, day: string, { account, model, purpose }: Heading, totals: Partial<Totals>): number {
  return sql.run(ADD, day, account, model, purpose, ...TOTALS.map((name) => totals[name] ?? 0));
}

/** What a day has cost, with what is reserved for calls under way. */
export function committed(sql: Sql, day: string): Cost {
  const [cost] = sql.all<Cost>(
    `SELECT total(micros) AS micros, total(neurons) AS neurons
     FROM (SELECT micros, neurons FROM usage WHERE day = ? UNION ALL SELECT micros, neurons FROM holds)`,
    day,
  );
  return cost ?? { micros: 0, neurons: 0 };
}
