import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { converse, openTalksSite } from '../../../test/support/packages.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { unknownCardEntries, writeCard } from './card.ts';
import { loadPackage } from './load-package.ts';
import { openScout } from './open-scout.ts';

async function withCard(name: 'engineer' | 'studio') {
  const { folder } = await openTalksSite(name);
  const found = (await loadPackage(folder)).bundle.outline;
  await writeCard(folder);
  const path = join(folder, 'scout.yaml');
  return { folder, path, found, settings: parse(await readFile(path, 'utf8')) };
}

it.each([
  ['engineer', { kind: 'person', aliases: ['Mateo', 'Varnhagen'], projects: '/work/', links: 'site/profile-links' }],
  ['studio', { kind: 'organisation', offerings: '/classes/', prices: '/prices' }],
] as const)('writes the card of the %s, which changes nothing until it is edited', async (name, card) => {
  const { folder, found, settings } = await withCard(name);
  expect(settings.card).toMatchObject(card);
  const { subjects, card: written } = (await loadPackage(folder)).bundle.outline!;
  expect([subjects, written.facets]).toEqual([found!.subjects, found!.card.facets]);
  expect(settings.suggestions).toHaveLength(4);
  const scout = await openScout(folder, { lexical: true });
  for (const question of settings.suggestions) expect((await scout.ask(question)).answer.stance).toBe('stated');
});

it('follows the owner’s own words, their choice of a page, and none', async () => {
  const { folder } = await openTalksSite('studio');
  await appendFile(
    join(folder, 'scout.yaml'),
    'card:\n  description: We teach clay to anyone.\n  offerings: /prices\n  address: none\n',
  );
  const scout = await openScout(folder, { lexical: true });
  const [what, offer] = await converse(scout, ['what is this', 'what do you offer']);
  expect([what!.sources[0]!.text, offer!.sources[0]!.url]).toEqual(['We teach clay to anyone.', '/prices.html']);
  expect(scout.knowledge.outline.facet('address')).toBeUndefined();
});

it('warns of an entry that names nothing, and refuses a time zone that is none', async () => {
  const { folder, path } = await withCard('studio');
  const text = await readFile(path, 'utf8');
  await writeFile(path, text.replace('prices: /prices', 'prices: /tariff'));
  const loaded = await loadPackage(folder);
  expect(await unknownCardEntries(loaded, await openKnowledge(loaded.bundle))).toMatchObject([
    { cause: '"/tariff" is no passage, page or section, so "/prices" is used' },
  ]);
  await writeFile(path, text.replace(/^ *(# )?timezone.*/m, '  timezone: Narnia'));
  await expect(loadPackage(folder)).rejects.toThrow('must be a time zone');
});
