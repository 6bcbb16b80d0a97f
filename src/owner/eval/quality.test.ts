import { readFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { openTalksSite } from '../../../test/support/packages.ts';
import { Scout } from '../../core/engine/scout.ts';
import { openHead } from '../../core/knowledge/shard-reader.ts';
import { shardBundle } from '../build/shards.ts';
import { readPackage } from '../package/load-package.ts';
import { openScout } from '../package/open-scout.ts';
import { measure, missedGates } from './figures.ts';
import { readCases, runCases, type Row } from './owner-cases.ts';
import { planCase } from './run-case.ts';

async function casesOf(name: string, { knowledge }: Scout) {
  const text = await readFile(new URL(`../../../fixtures/talks/${name}.yaml`, import.meta.url), 'utf8');
  return readCases({ path: name, text }, knowledge);
}

async function rowsOf(...parameters: Parameters<typeof runCases>): Promise<Row[]> {
  const rows = [];
  for await (const row of runCases(...parameters)) rows.push(row);
  return rows;
}

it.each([
  ['engineer', true, 0.73],
  ['engineer', false, 0.76],
  ['studio', true, 0.62],
  ['studio', false, 0.66],
] as const)(
  'holds conversations on the %s’s site (lexical: %s), at least %d of them right',
  { timeout: 120_000 },
  async (name, lexical, floor) => {
    const { scout } = await openTalksSite(name, { lexical });
    expect(measure(await rowsOf(await casesOf(name, scout), scout)).correct!.value).toBeGreaterThanOrEqual(floor);
  },
);

it.each(['engineer', 'studio'] as const)('holds the same conversations on the %s’s site in shards', async (name) => {
  const { scout, folder } = await openTalksSite(name);
  const { head, shards } = shardBundle(await readPackage(folder), scout.knowledge, { text: 1, index: 1 });
  const said = (rows: Row[]) => rows.map(({ question, result }) => [question, result.text, result.related]);
  for (const conversation of await casesOf(name, scout)) {
    const cold = new Scout(await openHead(structuredClone(head), async (shard) => JSON.parse(shards.get(shard)!)));
    expect(said(await rowsOf([conversation], cold))).toEqual(said(await rowsOf([conversation], scout)));
  }
});

it.each([
  [true, 'answered=0.46,declined=0.8,misanswered=0.07'],
  [false, 'answered=0.56,declined=0.76,misanswered=0.045'],
])('answers the questions on six packages (lexical: %s) within %s', { timeout: 240_000 }, async (lexical, gates) => {
  const rows = [];
  for (const name of ['shop', 'dentist', 'guesthouse', 'portfolio', 'software', 'webshop']) {
    const scout = await openScout(name === 'shop' ? 'knowledge' : `fixtures/${name}`, { lexical });
    for (const line of (await readFile(`fixtures/questions/${name}.jsonl`, 'utf8')).trim().split('\n')) {
      const item = JSON.parse(line);
      rows.push({ labels: item, result: await planCase(item, scout) });
    }
  }
  expect(missedGates([...gates.split(','), 'verdict_precision=1', 'reversed=0'], measure(rows))).toEqual([]);
});
