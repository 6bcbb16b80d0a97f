import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { converse, openTalksSite } from '../../../../test/support/packages.ts';
import { openScout } from '../../../owner/package/open-scout.ts';
import { explain } from '../plan/explain.ts';

const OWN = `entities:
  - { id: apron, name: Apron, facts: { fabric: canvas } }
passages:
  - { id: tariff, title: Pennies, text: Each session is a tenner. }
  - { id: motto, title: Motto, text: Mud is good for you. }
`;

async function corrected(corrections: string, lexical = true) {
  const { folder } = await openTalksSite('studio');
  await writeFile(join(folder, 'own.yaml'), OWN);
  await appendFile(join(folder, 'corrections.yaml'), `corrections:\n${corrections}`);
  return openScout(folder, { lexical });
}

it('carries a correction to most rewordings, and not to a narrower question', { timeout: 60_000 }, async () => {
  const scout = await corrected('  - { question: prices, source: tariff }', false);
  const rewordings = [
    ...['price list', 'pricing', 'what are your prices', 'how much do you charge', 'fees', 'what does it cost'],
    ...['rates?', 'PRICES', 'prcies', 'is it expensive', 'cost', 'where can i see the prices'],
  ];
  const isMended = async (question: string) => (await scout.ask(question)).answer.sources[0]?.id === 'tariff';
  const mended = [];
  for (const question of rewordings) if (await isMended(question)) mended.push(question);
  expect(mended.length).toBeGreaterThanOrEqual(9);
  for (const question of ['price of the wheel course', 'how much is an apron', 'opening hours'])
    expect(await isMended(question)).toBe(false);
});

it('lets a fact be chosen, and corrects a question that has no keywords', async () => {
  const scout = await corrected(
    '  - { question: is it washable, source: apron.fabric }\n  - { question: What is this?, source: motto }',
  );
  const answers = await converse(scout, ['what is this', 'Is it washable?']);
  expect(answers.map(({ sources }) => sources[0]?.id)).toEqual(['motto', 'apron.fabric']);
});

it('saves the earlier turn’s words only with a question that needs them', async () => {
  const { scout } = await openTalksSite('studio');
  const { memory } = await scout.ask('gift vouchers');
  const asked = async (question: string) => explain(await scout.plan(question, { memory })).asked;
  expect([await asked('months'), await asked('do they expire')]).toEqual(['months', 'do they expire gift vouchers']);
});
