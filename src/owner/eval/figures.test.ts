import { expect, it } from 'vitest';
import type { Outcome } from '../../core/cases/expectations.ts';
import { fails, measure, missedGates } from './figures.ts';

const outcome = (expected: object, result: object) => ({ labels: { expect: expected }, result }) as Outcome;

const OUTCOMES = [
  outcome({ sources: ['a'], stance: 'yes' }, { stance: 'yes', retrieved: ['a'], sources: ['a'] }),
  outcome({ sources: ['a'], stance: 'yes' }, { stance: 'no', retrieved: ['b', 'a'], sources: ['b', 'c'] }),
  outcome({ sources: ['a'] }, { stance: 'unknown', retrieved: ['a'], sources: ['a'] }),
  outcome({ sources: ['a'] }, { stance: 'stated', retrieved: [...'bcdefga'], sources: ['b'] }),
  outcome({ stance: 'unknown', entities: ['x', 'y'] }, { stance: 'clarify', entities: ['y', 'x'] }),
];

it('measures each figure over the cases that count towards it', () => {
  const values = Object.entries(measure(OUTCOMES)).map(([name, { value }]) => [name, value]);
  expect(Object.fromEntries(values)).toEqual({
    ...{ r1: 0.5, r6: 0.75, mrr: 0.625, answered: 0.25, misanswered: 0.5, sources_used: 1.25 },
    ...{ declined: 1, accuracy: 0.4, entity: 1, verdict: 0.5, verdict_precision: 0.5, reversed: 0.5, refused: 0 },
  });
});

it('tells an answer that is shown from one that is only reached, and from one that is astray', () => {
  const wanted = { shows: [['14 days', 'a fortnight'], ['receipt']] };
  const whole = 'Bring the RECEIPT within 14 days.';
  const figures = measure([
    outcome(wanted, { stance: 'stated', text: whole }),
    outcome({ ...wanted, stance: 'yes' }, { stance: 'no', text: whole }),
    outcome(wanted, { stance: 'stated', text: 'Bring the receipt.' }),
    outcome(wanted, { stance: 'unknown', text: '', related: [{ text: 'Other.' }, { text: whole }] }),
    outcome(wanted, { stance: 'unknown', text: '', related: [{ text: 'x'.repeat(1500) + whole }] }),
  ]);
  expect(figures).toMatchObject({
    right: { value: 0.2 },
    astray: { value: 0.4 },
    reached: { value: 0.4 },
    characters: { value: (whole.length * 2 + 18) / 5 },
  });
});

it('meets a gate on verdicts by giving none, but not by giving one where nothing is known', () => {
  const gated = (stance: string) =>
    missedGates(['verdict_precision=0.97'], measure([outcome({ stance: 'unknown' }, { stance })]));
  expect([gated('stated'), gated('yes')]).toEqual([[], ['verdict_precision: 0.000 is below 0.97']]);
});

it('lists the cases that pull a figure the wrong way', () => {
  expect(OUTCOMES.map((each) => fails('r1', each))).toEqual([false, true, false, true, false]);
  expect(OUTCOMES.map((each) => fails('reversed', each))).toEqual([false, true, false, false, false]);
});

it('gates on floors and ceilings, and on a figure that no case measured', () => {
  expect(missedGates(['r1=0.5', 'r6=0.8', 'reversed=0.1', 'misanswered=0.5', 'caught=0'], measure(OUTCOMES))).toEqual([
    'r6: 0.750 is below 0.8',
    'reversed: 0.500 is above 0.1',
    'caught: no case counts towards it',
  ]);
  expect(() => missedGates(['r9=1'], {})).toThrow(/no figure "r9"/);
});
