import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seeded } from '../research/simulated/days.ts';
import {
  calibrate,
  hasRegressed,
  lowerBound,
  measureCertificate,
  MIN_TO_CERTIFY,
  NO_AUDITS,
  passes,
  withAudit,
  type Outcome,
} from './certificate.ts';

const rows = (count: number, agrees = true, confidence = 1): Outcome[] => Array(count).fill({ confidence, agrees });

/** The chance of each number of successes, built up trial by trial. */
function chances(trials: number, rate: number): number[] {
  let row = [1];
  while (row.length <= trials) row = [...row, 0].map((chance, at) => chance * (1 - rate) + (row[at - 1] ?? 0) * rate);
  return row;
}
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

describe('the certificate', () => {
  it('takes 59 rows with no error, and 93 with one', () => {
    const isEarned = (right: number, wrong: number) =>
      passes(measureCertificate(rows(20), [...rows(right), ...rows(wrong, false)]));
    expect([isEarned(58, 0), isEarned(59, 0), isEarned(91, 1), isEarned(92, 1)]).toEqual([false, true, false, true]);
    expect([MIN_TO_CERTIFY, lowerBound(0, 0), lowerBound(0, 9)]).toEqual([59, 0, 0]);
  });

  it('is the rate at which so good a result has a chance of 5%', () => {
    const property = fc.property(fc.integer({ min: 1, max: 150 }), fc.nat(40), (agreed, wrong) => {
      expect(sum(chances(agreed + wrong, lowerBound(agreed, agreed + wrong)).slice(agreed))).toBeCloseTo(0.05, 5);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
    expect(lowerBound(9600, 10_000)).toBeCloseTo(0.9566, 3);
  });

  it('goes to a student below 95% at most one time in twenty', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 200 }),
      fc.integer({ min: 900, max: 949 }),
      (served, rate) => {
        const certified = chances(served, rate / 1000).filter(
          (_, agreed) => agreed > served * 0.9 && lowerBound(agreed, served) >= 0.95,
        );
        expect(sum(certified)).toBeLessThanOrEqual(0.05);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('has the lowest threshold with 97% agreement, and is measured on the other rows alone', () => {
    const outcome = fc.record({ confidence: fc.constantFrom(0, 0.3, 0.6, 0.9, 1), agrees: fc.nat(25).map(Boolean) });
    const half = fc.array(outcome, { minLength: 20, maxLength: 100, size: 'max' });
    const property = fc.property(half, half, (choosing, measuring) => {
      const above = (some: Outcome[], least: number) => some.filter(({ confidence }) => confidence >= least);
      const lowest = [0.3, 0.6, 0.9, 1].find((least) => {
        const served = above(choosing, least);
        const isReached = served.some(({ confidence }) => confidence === least);
        return isReached && served.filter(({ agrees }) => agrees).length * 100 >= served.length * 97;
      });
      const certificate = measureCertificate(choosing, measuring);
      expect([certificate?.threshold, certificate?.served]).toEqual([
        lowest,
        lowest && above(measuring, lowest).length,
      ]);
    });
    fc.assert(property, { seed: 1 });
    expect([calibrate(rows(19)), calibrate(rows(20)), calibrate(rows(99, false))]).toEqual([undefined, 1, undefined]);
  });
});

describe('audits', () => {
  /** How many audits it takes to roll back a student with this rate of error at each. */
  function auditsUntilRollback(errorAt: (audit: number) => number, seed: number): number {
    const random = seeded(seed);
    let audits = NO_AUDITS;
    while (audits.count < 2000 && !hasRegressed(audits)) audits = withAudit(audits, random() >= errorAt(audits.count));
    return audits.count;
  }
  const students = (errorAt: (audit: number) => number) =>
    Array.from({ length: 200 }, (_, seed) => auditsUntilRollback(errorAt, seed));

  it('roll back fewer than one in twenty students that are just good enough', () => {
    expect(students(() => 0.05).filter((count) => count < 2000).length).toBeLessThan(10);
  });

  it('catch a student that regresses, however long it was good', () => {
    expect(Math.max(...students(() => 0.15))).toBeLessThan(500);
    expect(Math.max(...students((audit) => (audit < 1500 ? 0.01 : 0.5)))).toBeLessThan(1560);
  });
});
