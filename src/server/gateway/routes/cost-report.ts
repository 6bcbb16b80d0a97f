import { MILLION, STORAGE, TOTALS, type Totals, type UsageRow } from '../ledger/usage.ts';
import { DAY, dayOf } from '../time.ts';
import type { Allowance, UsageReport } from './status.ts';

const WARN_AT = 0.8;
/** Projections assume that at least this share of the day has passed, so that a few early calls raise no warning. */
const MIN_DAY_SHARE = 0.125;
const RECENT_DAYS = 7;

export interface CostLine extends Totals {
  model: string;
  purpose: string;
  /** Micro-dollars per answer shown, including failed and rejected calls. Absent if no answer was shown. */
  perShown?: number;
}

export interface CostReport {
  lines: CostLine[];
  /** Includes the decision models and storage. Research counts in `micros`, but not in `perShown`. */
  total: Pick<CostLine, 'micros' | 'shown' | 'perShown'>;
  warnings: string[];
}

const sum = (rows: Totals[], name: keyof Totals): number => rows.reduce((total, row) => total + row[name], 0);

function withRate<Line extends Pick<Totals, 'micros' | 'shown'>>(line: Line): Line & { perShown?: number } {
  return { ...line, perShown: line.shown > 0 ? Math.ceil(line.micros / line.shown) : undefined };
}

function warningFor({ account, unit, amount }: Allowance, usage: UsageRow[], now: number): string | undefined {
  const usedOn = (day: string): number => {
    const rows = usage.filter((row) => row.account === account && row.day === day);
    return unit === 'neurons' ? Math.ceil(sum(rows, 'neurons') / MILLION) : sum(rows, 'calls');
  };
  const share = (day: string): string => `${account} used ${usedOn(day)} of its ${amount} free ${unit}`;
  const today = dayOf(now);
  const elapsed = (now % DAY) / DAY;
  if (usedOn(today) >= amount * WARN_AT) return `Today ${share(today)}.`;
  if (usedOn(today) / Math.max(elapsed, MIN_DAY_SHARE) > amount)
    return `Today ${share(today)}, a pace that spends them all.`;
  const recent = Array.from({ length: RECENT_DAYS }, (_, ago) => dayOf(now - (ago + 1) * DAY));
  const heavy = recent.find((day) => usedOn(day) >= amount * WARN_AT);
  return heavy && `On ${heavy} ${share(heavy)}.`;
}

export function costReport({ usage, allowances }: UsageReport, now = Date.now()): CostReport {
  const groups = new Map<string, UsageRow[]>();
  for (const row of usage) {
    const key = JSON.stringify([row.model, row.purpose]);
    groups.set(key, [...(groups.get(key) ?? []), row]);
  }
  const lines = [...groups].map(([key, rows]) => {
    const [model, purpose] = JSON.parse(key) as [string, string];
    const totals = Object.fromEntries(TOTALS.map((name) => [name, sum(rows, name)])) as Record<keyof Totals, number>;
    return withRate({ model, purpose, ...totals });
  });
  const ofAnswers = usage.filter(({ fund = 'answers' }) => fund === 'answers');
  return {
    lines: lines.sort((a, b) => b.shown - a.shown || b.micros - a.micros),
    total: {
      ...withRate({ micros: sum(ofAnswers, 'micros'), shown: sum(usage, 'shown') }),
      micros: sum(usage, 'micros'),
    },
    warnings: allowances.flatMap((allowance) => warningFor(allowance, usage, now) ?? []),
  };
}

export const dollars = (micros: number): string => `$${(micros / MILLION).toFixed(6)}`;

function describeCost({ micros, shown, perShown }: CostReport['total']): string {
  return perShown === undefined
    ? dollars(micros)
    : `${dollars(micros)}, ${shown} shown, ${dollars(perShown)} per answer`;
}

export function describeCosts({ lines, total, warnings }: CostReport): string[] {
  const describe = (line: CostLine): string =>
    line.purpose === STORAGE.purpose
      ? `  Storage: ${dollars(line.micros)} for ${line.calls} rows`
      : `  ${line.model} (${line.purpose}): ${describeCost(line)}; ` +
        `calls: ${line.calls}, failed: ${line.failed}, with estimated usage: ${line.estimated}`;
  return [
    'The gateway’s costs, at paid prices even where it was free',
    ...lines.map(describe),
    `  In all: ${describeCost(total)}`,
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}
