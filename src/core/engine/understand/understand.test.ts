import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { openExample } from '../../../../test/support/packages.ts';
import { editDistance } from '../../language/text/distance.ts';
import { readWords } from '../../language/words.ts';
import type { Scout } from '../scout.ts';
import { correct } from './spelling.ts';
import { splitQuestions } from './split.ts';

let shop: Scout;
beforeAll(async () => void (shop = await openExample('shop')));

const corrected = (text: string) =>
  readWords(text, shop.knowledge.language)
    .map((word) => correct(word, shop.knowledge).text)
    .join(' ');

describe('spelling', () => {
  it.each([
    ['waranty', 'warranty'],
    ['shutle', 'shuttle'],
    ['apointmnet', 'appointment'],
    ['hwo mcuh is teh', 'how much is the'],
  ])('reads "%s" as "%s"', (typed, meant) => expect(corrected(typed)).toBe(meant));

  it.each(['with COBOL', 'for Shuttel', 'quiet', 'cask', 'coffer'])('leaves "%s" alone', (typed) =>
    expect(corrected(typed)).toBe(typed),
  );

  it('moves a word by two edits at most, and a corrected word no further', () => {
    const slip = fc.tuple(fc.constantFrom(...shop.knowledge.vocabulary), fc.nat(12), fc.stringMatching(/^[a-z]{0,2}$/));
    fc.assert(
      fc.property(slip, ([word, at, letters]) => {
        const [typed] = readWords(word.slice(0, at) + letters + word.slice(at + 1), shop.knowledge.language);
        fc.pre(typed !== undefined);
        const once = correct(typed, shop.knowledge);
        expect(editDistance(typed.norm, once.norm, 9)).toBeLessThanOrEqual(2);
        expect(correct(once, shop.knowledge).norm).toBe(once.norm);
      }),
      { seed: 4, numRuns: 400 },
    );
  });
});

it.each([
  ['how much is tracking', 'alignment.price'],
  ['how much to store my tyres', 'storage.price'],
  ['whats the cheapest winter tire', 'frostline.price'],
  ['how much is balancing on a 2015 hatchback', 'balancing.price'],
  ['how long does a rotation normally take', 'rotation.time'],
  ['where is your store?', 'address'],
  ['how do we get to the shop', 'address'],
  ['how much for 4 meridians', 'meridian.price'],
  ['price of the ridgebak', 'ridgeback.price'],
  ['how much is the frost line', 'frostline.price'],
  ['Hi there! Quick question, could you tell me how much an oil change is? Thanks!', 'oil-change.price'],
  ['um so like how long does the battery replacement take', 'battery.time'],
])('finds what "%s" asks', async (question, source) => {
  expect((await shop.ask(question)).answer.sources.map(({ id }) => id)).toEqual([source]);
});

it('answers both of two questions that run together', async () => {
  const { answer } = await shop.ask('how much is an aligment and do you take checks');
  expect(answer.sources.map(({ id }) => id)).toEqual(['alignment.price', 'payment']);
});

it('offers choices where a name fits several entities', async () => {
  const { answer } = await shop.ask('how much is the Larkspur');
  expect(answer).toMatchObject({ stance: 'clarify', choices: ['Larkspur Commuter', 'Larkspur Meridian'] });
});

const WORDS =
  'how much is it and do you open on sunday the other one not $5 7pm ? . , \n é 日本 🙂 C++ <b> or cheapest'.split(' ');
const message = fc.array(fc.constantFrom(...WORDS), { maxLength: 25 }).map((words) => words.join(' '));

it('takes a relative clause for no second question', () => {
  const question = 'Is there a room where coffee is served?';
  expect(splitQuestions(question, shop.knowledge.language)).toEqual([question]);
});

it('loses no word in splitting a message', () => {
  const bare = (text: string) => text.replace(/\s/g, '');
  fc.assert(
    fc.property(message, (text) => bare(splitQuestions(text, shop.knowledge.language).join('')) === bare(text)),
    { seed: 5, numRuns: 500 },
  );
});

it('has a reply to any run of messages, and cites only real sources', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(message, fc.string({ unit: 'binary' })), { maxLength: 4 }), async (messages) => {
      let answer, memory;
      for (const text of messages) {
        ({ answer, memory } = await shop.ask(text, { memory }));
        expect(answer.text).not.toBe('');
        for (const { id } of answer.sources) expect(shop.knowledge.source(id)).toBeDefined();
      }
    }),
    { seed: 6, numRuns: 150 },
  );
});
