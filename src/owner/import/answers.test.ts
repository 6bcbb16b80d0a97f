import { expect, it } from 'vitest';
import { folderOf, SETTINGS, type Files } from '../../../test/support/documents.ts';
import { explain } from '../../core/engine/plan/explain.ts';
import { Scout } from '../../core/engine/scout.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { readPackage } from '../package/load-package.ts';
import { startPackage } from './start-package.ts';

async function open(files: Files): Promise<Scout> {
  return new Scout(await openKnowledge(await readPackage(await folderOf({ 'scout.yaml': SETTINGS, ...files }))));
}

const SIZES = { 'a.csv': 'Dish,Size,Price\nLeek soup,cup,$4\nLeek soup,bowl,$7\nToast,slice,$2' };
const TRIPS = {
  'a.md': '# Trips\n|To|Seat|Day|Night|\n|-|-|-|-|\n|Ayr|Deck|$1|$2|\n|Ayr|Cabin|$3|$4|\n|Oban|Cabin|$5|$6|',
};
const ENTRY = {
  'a.md': '# Visit\n## Boat trip\n|||\n|-|-|\n|Adult|$9|\n|Child|$4|\n## Dogs\nAn adult must hold each dog.',
};

it.each([
  [SIZES, 'How much is a bowl of leek soup?', 'Leek soup (bowl) costs $7.'],
  [TRIPS, 'What is a cabin to Ayr at night?', 'Trips\nAyr – Seat: Cabin; Day: $3; Night: $4'],
  [ENTRY, 'How much is the boat trip for a child?', 'Visit › Boat trip\nChild: $4'],
  [ENTRY, 'How much is the boat trip?', 'Visit › Boat trip\nAdult: $9\nChild: $4'],
])('answers from just what is named (%#)', async (files, question, text) =>
  expect((await (await open(files)).ask(question)).answer.text).toBe(text),
);

it('follows the owner’s corrections, and says so', async () => {
  const corrections = `corrections:
    - { question: Is Rex welcome?, source: a/dogs }
    - { question: How much is the boat trip?, decline: true }`;
  const scout = await open({ ...ENTRY, 'corrections.yaml': corrections });
  const reasons = await Promise.all(
    ['is Rex welcome', 'how much is the boat trip', 'Do you sell maps?'].map(async (each) =>
      explain(await scout.plan(each)),
    ),
  );
  expect(reasons).toMatchObject([
    {
      reason: expect.stringContaining('one of its phrasings'),
      candidates: [{ id: 'a/dogs', url: '/a#dogs', isShown: true }],
    },
    { reason: expect.stringContaining('you have said') },
    {
      reason: expect.stringMatching(/^Declined/),
      reading: expect.arrayContaining([expect.stringMatching(/No page has .*“maps”/)]),
    },
  ]);
});

it('claims no count and no cheapest for hand-written entities beside a site', async () => {
  const site = await folderOf({ 'index.md': '# Yard\nWe hire out many boats, from dinghies to barges.' });
  const boats = ['Otter, facts: { price: $9 }', 'Heron, facts: { price: $7 }'];
  const own = `entities:\n${boats.map((each, at) => `  - { id: b${at}, type: boat, name: ${each} }`).join('\n')}`;
  const folder = await folderOf({ 'scout.yaml': SETTINGS, 'own.yaml': own });
  await startPackage(folder, { from: [site] }, () => undefined);
  const scout = new Scout(await openKnowledge(await readPackage(folder)));
  for (const question of ['what boats do you have', 'which boat is cheapest'])
    expect((await scout.ask(question)).answer.text).toBe('- Otter: $9\n- Heron: $7');
});
