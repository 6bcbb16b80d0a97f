import { expect, it } from 'vitest';
import { scripted } from '../../../../test/support/packages.ts';
import { takeReadingTest } from './reading-test.ts';

const RIGHT = [
  'No, fins may only be used in club sessions.',
  'The excerpts do not say whether towels are rented.',
  '£6.',
];

const take = (replies: string[]) =>
  takeReadingTest(
    scripted((call) => replies[call] ?? ''),
    new AbortController().signal,
  );

it('passes a model that gives a no, admits silence and finds a fact', async () =>
  expect(await take(RIGHT)).toMatchObject({ passed: true, replies: Array(3).fill({ isRight: true }) }));

it.each<[number, string]>([
  [0, 'Yes, but only in club sessions.'],
  [0, 'The excerpts do not mention fins.'],
  [1, 'No, we do not rent towels.'],
  [1, 'Towels can be borrowed from the lifeguards.'],
  [2, 'A new pass costs £95.'],
  [2, 'The excerpts do not say.'],
])('fails one whose reply %i is "%s", and asks no more', async (at, reply) => {
  const { passed, replies } = await take(RIGHT.with(at, reply));
  expect([passed, replies.length]).toEqual([false, at + 1]);
});
