import { beforeAll, describe, expect, it } from 'vitest';
import { openExample, openContent, type Example } from '../../eval/testing.ts';
import type { Scout } from '../scout.ts';

const SETTLED: [Example, string, string][] = [
  ['guesthouse', 'is parking free', 'yes'],
  ['guesthouse', 'is late checkout free', 'no'],
  ['guesthouse', 'can i bring a cat', 'no'],
  ['guesthouse', 'does the attic have a sea view', 'yes'],
  ['guesthouse', 'does the attic room have a private bathroom', 'no'],
  ['guesthouse', 'does the garden suite have a bath', 'no'],
  ['guesthouse', 'is the attic room £100?', 'no'],
  ['guesthouse', 'are the attic room and the garden suite under £100?', 'mixed'],
  ['shop', 'is the alignment free', 'no'],
  ['shop', 'do you sell used tires', 'no'],
  ['shop', 'can I pay with Visa? I don’t have any cash.', 'yes'],
  ['shop', 'do you align lifted trucks', 'no'],
  ['guesthouse', 'When we are out in the evening, can we smoke on the terrace?', 'yes'],
  ['guesthouse', 'what about the parking, is it free?', 'yes'],
  ['guesthouse', 'can i swap my room', 'no'],
];

/** The source is on the matter, and says yes or no to something else. */
const NEAR_MISSES: [string, Example, string][] = [
  ['another time', 'guesthouse', 'is check out at noon'],
  ['another count', 'guesthouse', 'do you have ten parking spaces'],
  ['another figure, in an aside', 'guesthouse', 'can i get a refund if i cancel 2 days before'],
  ['another length of time', 'shop', 'is the alignment guaranteed for a year'],
  ['other days', 'shop', 'does the shuttle run on sundays'],
  ['another entity', 'guesthouse', 'can i bring my dog to the attic room'],
  ['a second entity', 'shop', 'does installation include alignment'],
  ['other items of a list', 'shop', 'do teachers get a discount'],
  ['other items of a denied list', 'shop', 'do you repair windshields'],
  ['another sort of the thing', 'shop', 'do you have cheap tires'],
  ['another thing that is sold', 'shop', 'do you sell michelin'],
  ['another of a kind', 'shop', 'can i pay with amex'],
  ['a word that no source has', 'guesthouse', 'do you do gift wrapping'],
  ['both free and paid', 'guesthouse', 'is breakfast included'],
  ['a question in the negative', 'shop', 'so you don’t take checks?'],
  ['a list that may be incomplete', 'shop', 'does marcus speak french'],
];

describe.each([
  ['without the encoder', true],
  ['with the encoder', false],
])('%s', (_, lexical) => {
  const scouts: Partial<Record<Example, Scout>> = {};
  beforeAll(async () => {
    for (const example of ['guesthouse', 'shop'] as const) scouts[example] = await openExample(example, { lexical });
  });

  it.each(SETTLED)('answers the %s’s "%s" with %s', async (example, question, stance) => {
    expect((await scouts[example]!.ask(question)).answer.stance).toBe(stance);
  });

  it.each(NEAR_MISSES)('gives no verdict from %s', async (_, example, question) => {
    expect(['stated', 'unknown']).toContain((await scouts[example]!.ask(question)).answer.stance);
  });

  it('gives the true value to a question that tries out another', async () => {
    const { answer } = await scouts.shop!.ask('is the ridgeback a winter tire');
    expect(answer.text).toContain('all-season');
  });

  it('adds the boundary to a yes', async () => {
    const { answer } = await scouts.shop!.ask('do u fix flats');
    expect(answer).toMatchObject({ stance: 'yes', text: expect.stringContaining('do not repair sidewall damage') });
  });
});

it('gives no yes from prose that also denies something of the matter', async () => {
  const text = 'A locker is emptied 3 days after the end of a hire. Opening a single locker early is not possible.';
  const scout = await openContent([{ id: 'lockers', text }]);
  expect((await scout.ask('can I get into my locker after the hire')).answer).toMatchObject({ stance: 'stated', text });
});

it.each([
  ['can I extend my hire?', 'How is my hire confirmed?', 'You get a text message about your hire.'],
  ['is there a charge for lockers?', 'Are there lockers?', 'There are lockers by the gate.'],
  ['do you have lockers?', 'What do lockers cost?', 'Lockers are not free.'],
  ['do you have lockers?', 'What heated storage is there?', 'We do not have heated lockers.'],
])('gives no verdict on "%s" from "%s"', async (question, title, text) => {
  const scout = await openContent([{ id: 'near', title, text }]);
  expect(['stated', 'unknown']).toContain((await scout.ask(question)).answer.stance);
});
