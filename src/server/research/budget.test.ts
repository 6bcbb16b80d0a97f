import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { configSchema } from '../gateway/config.ts';
import { Ledger } from '../gateway/ledger/ledger.ts';
import { roomFor, type ResearchFund } from '../gateway/ledger/usage.ts';
import type { Refusal } from '../gateway/refusal.ts';
import { DAY, HOUR } from '../gateway/time.ts';
import { memoryStore } from '../node/sqlite.ts';
import { ResearchBudget } from './budget.ts';

const funds = fc.constantFrom<ResearchFund>('public', 'holders');

function budgetOf(limits: object = {}, search: object = { type: 'searxng', url: 'http://search.test' }) {
  const clock = { now: Date.UTC(2026, 3, 1) };
  const config = configSchema.parse({ format: 1, research: { search }, limits });
  const ledger = new Ledger(memoryStore(), () => clock.now);
  const budget = new ResearchBudget(ledger, config);
  const refusal = (fund: ResearchFund = 'public', visitor?: string): Refusal | undefined => {
    try {
      budget.admit(fund, visitor);
    } catch (error) {
      return error as Refusal;
    }
  };
  return { clock, config, ledger, budget, refusal };
}

describe('the reserve', () => {
  it('has room exactly when the rule says', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 40 }),
      fc.nat(40),
      fc.nat(45),
      fc.nat(45),
      (T, most, P, U) => {
        const [J, used] = [Math.min(most, T), { public: P, holders: U }];
        expect(roomFor('public', T, J / T, used) > 0).toBe(P + Math.max(0, U - J) < T - J);
        expect(roomFor('holders', T, J / T, used) > 0).toBe(P + U < T);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it('is there for holders in whatever order runs come, and the day’s total is never passed', () => {
    const property = fc.property(fc.nat(8), fc.array(funds, { maxLength: 16, size: 'max' }), (reserve, order) => {
      const { refusal } = budgetOf({ runsPerDay: 8, reserve: reserve / 8 });
      const admitted = order.filter((fund) => !refusal(fund));
      while (!refusal('holders')) admitted.push('holders');
      expect(admitted).toHaveLength(8);
      expect(admitted.filter((fund) => fund === 'holders').length).toBeGreaterThanOrEqual(reserve);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it('holds money too, apart from the answers’, and no refusal reveals it', () => {
    const [reserved, plain] = [budgetOf({ reserve: 0.5 }), budgetOf({ researchDollarsPerDay: 0 })];
    const { ledger, config } = reserved;
    const usageKey = { account: 'a', model: 'm', purpose: 'triage', fund: 'public' as const };
    expect(ledger.reserve(usageKey, { micros: 1_600_000, neurons: 0 }, config.limits)).toMatchObject({
      denied: 'quota',
    });
    const hold = ledger.reserve(usageKey, { micros: 1_400_000, neurons: 0 }, config.limits) as string;
    ledger.settle(hold, { micros: 1_500_000, neurons: 0, input: 1, output: 1, failed: false, estimated: false });
    expect(reserved.refusal('public')).toMatchObject({ code: 'quota', retryAfter: 86_400 });
    expect(reserved.refusal('public')).toEqual(plain.refusal('public'));
    expect(reserved.refusal('holders')).toBeUndefined();
    expect(ledger.left(config.limits).micros).toBeGreaterThan(999_990);
  });
});

it('allows $3 and 30 runs a day, 6 runs an hour to a visitor, and 10 tries at the code', () => {
  const { clock, budget, refusal } = budgetOf();
  expect(budget.status).toMatchObject({ microDollars: { today: 3_000_000 }, runs: { today: 30 } });
  for (let run = 0; run < 6; run++) budget.admit('public', 'ann');
  for (let guess = 0; guess < 10; guess++) budget.admitAttempt('ann');
  expect(refusal('holders', 'ann')).toMatchObject({ code: 'busy', retryAfter: 3600 });
  expect(() => budget.admitAttempt('ann')).toThrow('too many');
  expect([refusal('public', 'bob'), budget.status.runs.left.public]).toEqual([undefined, 23]);
  clock.now += HOUR;
  budget.admitAttempt('ann');
  expect(refusal('public', 'ann')).toBeUndefined();
});

it('counts a run as one of the gateway’s questions', () => {
  const { refusal } = budgetOf({ visitorPer10Minutes: 1 });
  expect([refusal('public', 'ann'), refusal('public', 'ann')?.code]).toEqual([undefined, 'busy']);
});

it('reserves search credits, gives back the unused, and spreads a month’s over its days', () => {
  const { clock, budget, refusal } = budgetOf({}, { type: 'tavily', monthlyCredits: 120 });
  const [first, second] = [budget.admit('public'), budget.admit('public')];
  expect([first.credits, second.credits, refusal()?.code]).toEqual([3, 1, 'quota']);
  budget.settle(first, 1);
  expect(budget.status.credits).toMatchObject({ today: 4, usedThisMonth: 2, left: { public: 2 } });
  for (let day = 2; day <= 30; day++) {
    clock.now += DAY;
    expect(budget.status.credits?.today).toBeOneOf([4, 5]);
    while (!refusal());
  }
  expect(budget.status.credits?.usedThisMonth).toBe(120);
  clock.now += DAY;
  expect(budget.status.credits).toMatchObject({ usedThisMonth: 0, today: 4 });
});
