import type { Cost, Tokens } from './price.ts';
import type { Sql } from './sql.ts';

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
