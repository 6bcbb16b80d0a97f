import { PROTOCOL } from '../../../core/engine/hosted/protocol.ts';
import type { Site } from '../answer/packages.ts';
import { providersOf, type Config } from '../config.ts';
import type { LedgerStatus } from '../ledger/ledger.ts';
import { LEDGER_FORMAT } from '../ledger/sql.ts';
import { MILLION, STORAGE, type UsageRow } from '../ledger/usage.ts';
import { accountOf } from '../providers/metered.ts';

export const REPORT_DAYS = 30;
/** The daily allowances of Cloudflare's free plan. */
const FREE = { neurons: 10_000, rows: 100_000 };
/** With less than this left, a model is reported as out of quota, since few calls could reserve their cost. */
const MIN_USABLE = { micros: 300, neurons: 10 * MILLION };

/** What an account gives free each day. */
export interface Allowance {
  account: string;
  unit: 'neurons' | 'requests' | 'rows';
  amount: number;
}

/** The ledger's recent usage, as `scout report` reads it. */
export interface UsageReport {
  format: typeof LEDGER_FORMAT;
  allowances: Allowance[];
  usage: UsageRow[];
}

export function usageReportOf(config: Config, usage: UsageRow[]): UsageReport {
  const allowances = new Map<string, Allowance>();
  for (const provider of providersOf(config)) {
    const account = accountOf(provider);
    if (provider.type === 'workers-ai') allowances.set(account, { account, unit: 'neurons', amount: FREE.neurons });
    else if (provider.freeRequests)
      allowances.set(account, { account, unit: 'requests', amount: provider.freeRequests });
  }
  const rows: Allowance = { account: STORAGE.account, unit: 'rows', amount: FREE.rows };
  return { format: LEDGER_FORMAT, allowances: [...allowances.values(), rows], usage };
}

/** The body of `GET /status`. The route is public, so providers' URLs are left out. */
export function statusOf({ config, builds }: Site, { left, paused, isWritable }: LedgerStatus): object {
  const models = config.providers.map((provider) => {
    const isSpent =
      left.micros < MIN_USABLE.micros || (provider.type === 'workers-ai' && left.neurons < MIN_USABLE.neurons);
    const pause = paused.find(({ account }) => account === accountOf(provider));
    return { model: provider.model, state: isSpent ? 'quota' : (pause?.denied ?? 'ready') };
  });
  const ready = models.filter(({ state }) => state === 'ready').length;
  const isQuoting = ready === 0 || left.questionsThisHour === 0 || !isWritable;
  return {
    health: isQuoting ? 'quoting' : ready < models.length ? 'degraded' : 'ok',
    ledger: isWritable ? 'ok' : 'unwritable',
    protocol: PROTOCOL,
    builds: builds.map(({ hash, language }) => ({ hash, language })),
    models,
    left: {
      microDollars: left.micros,
      neurons: Math.floor(left.neurons / MILLION),
      questionsThisHour: left.questionsThisHour,
    },
  };
}
