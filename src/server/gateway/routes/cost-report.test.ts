import { expect, it } from 'vitest';
import { configSchema } from '../config.ts';
import { STORAGE, type UsageRow } from '../ledger/usage.ts';
import { costReport, describeCosts } from './cost-report.ts';
import { usageReportOf } from './status.ts';

const granite = { type: 'workers-ai', model: 'granite', neurons: { input: 1 } };
const config = configSchema.parse({ format: 1, providers: [granite, { type: 'openrouter' }] });
const zero = { calls: 0, failed: 0, estimated: 0, input: 0, output: 0, micros: 0, neurons: 0, shown: 0 };

function report(rows: Partial<UsageRow>[], time = '23:00') {
  const usual = { ...zero, day: '2030-01-10', account: 'openrouter', model: 'free', purpose: 'answer' };
  const usage = rows.map((row) => ({ ...usual, ...row }));
  return costReport(usageReportOf(config, usage), Date.parse(`2030-01-10T${time}Z`));
}

it('divides all that a model cost by the answers that were shown', () => {
  const costs = report([
    { day: '2030-01-09', calls: 3, failed: 1, estimated: 1, micros: 60, shown: 1 },
    { calls: 2, micros: 40, shown: 2 },
    { model: 'clef', purpose: 'judge', calls: 3, micros: 9 },
    { ...STORAGE, calls: 30, micros: 30 },
  ]);
  expect(describeCosts(costs).slice(1)).toEqual([
    '  free (answer): $0.000100, 3 shown, $0.000034 per answer; calls: 5, failed: 1, with estimated usage: 1',
    '  Storage: $0.000030 for 30 rows',
    '  clef (judge): $0.000009; calls: 3, failed: 0, with estimated usage: 0',
    '  In all: $0.000139, 3 shown, $0.000047 per answer',
  ]);
});

it.each<[Partial<UsageRow>, string, RegExp?]>([
  [{ calls: 39 }, '23:00'],
  [{ calls: 2 }, '00:05'],
  [{ calls: 40 }, '23:00', /^Today openrouter used 40 of its 50 free requests\.$/],
  [{ calls: 20 }, '06:00', /a pace that/],
  [{ day: '2030-01-08', calls: 45 }, '06:00', /^On 2030-01-08/],
  [{ account: 'workers-ai', neurons: 9000e6 }, '23:00', /9000 of its 10000 free neurons/],
  [{ ...STORAGE, calls: 90_000 }, '23:00', /free rows/],
])('warns before an allowance runs out: %j at %s', (row, time, warning) => {
  expect(report([row], time).warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
});
