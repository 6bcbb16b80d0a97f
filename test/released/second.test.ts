import { cp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import sirv from 'sirv';
import { expect, it } from 'vitest';
import { hostedFile, hostedFolder, readManifest } from '../../src/browser/downloads/model-files.ts';
import { openKnowledge, Scout } from '../../src/core/engine/index.ts';
import type { Knowledge } from '../../src/core/knowledge/knowledge.ts';
import { openHead } from '../../src/core/knowledge/shard-reader.ts';
import { SiteFolder } from '../../src/owner/build/folder.ts';
import { findUnsettled } from '../../src/owner/check/publishing.ts';
import { loadPackage } from '../../src/owner/package/load-package.ts';
import { converse } from '../support/packages.ts';
import { folderOf, serve, writeFiles } from '../support/documents.ts';

const readJson = async (...path: string[]) => JSON.parse(await readFile(join(...path), 'utf8'));

async function copy(): Promise<string> {
  const folder = await folderOf();
  await cp(new URL('../../fixtures/released-a3a754a', import.meta.url), folder, { recursive: true });
  return folder;
}

async function expectWhole(knowledge: Knowledge): Promise<void> {
  const scout = new Scout(knowledge);
  const questions = [
    'How much is the wheel taster?',
    'How much is glazing?',
    'Can you bake my mug?',
    'Do you fire staff?',
    'What are staff wages?',
  ];
  const answers = await Promise.all(questions.map((question) => converse(scout, [question])));
  expect(answers.flat()).toMatchObject([
    ...['$35', '$25', 'after ten days'].map((words) => ({ text: expect.stringContaining(words) })),
    { stance: 'unknown' },
    { stance: 'refused' },
  ]);
}

it('opens the package whole, with the sheet that no page links to, and keeps it after a change', async () => {
  const folder = await copy();
  for (const files of [{}, { 'site/parking.md': 'Park in the yard.' }] as Record<string, string>[]) {
    await writeFiles(folder, files);
    const loaded = await loadPackage(join(folder, 'package'));
    expect([...findUnsettled(loaded), ...loaded.lapsed]).toEqual([]);
    await expectWhole(await openKnowledge(loaded.bundle));
  }
});

it('notices a column and a price that have changed since', async () => {
  const folder = await copy();
  await writeFiles(folder, { 'site/classes.csv': 'Class,Price,Length,Margin\nWheel taster,$35,2 hours,40%' });
  expect(findUnsettled(await loadPackage(join(folder, 'package')))).toMatchObject([
    { cause: expect.stringContaining('build: "Margin".') },
  ]);
  await writeFiles(folder, { 'site/classes.csv': 'Class,Price,Length\nGlazing,$31,90 minutes' });
  expect(findUnsettled(await loadPackage(join(folder, 'package')))).toMatchObject([
    { cause: expect.stringMatching(/\$25.*\$31/) },
  ]);
});

it('opens the bundle, and knows it for a file that a build wrote', async () => {
  const built = join(await copy(), 'built');
  const [name] = await readdir(join(built, 'scout-assets'));
  await expectWhole(await openKnowledge(await readJson(built, 'scout-assets', name!)));
  await SiteFolder.use(built, (site) => site.remove((file) => file.endsWith(name!)));
  expect(await readdir(join(built, 'scout-assets'))).toEqual([]);
});

it('opens the head and its shards', async () => {
  const folder = join(await copy(), 'sharded');
  await expectWhole(await openHead(await readJson(folder, 'head.json'), (name) => readJson(folder, `${name}.json`)));
});

it('reads the manifest of a model in pieces', async () => {
  const folder = hostedFolder(await serve(sirv(join(await copy(), 'models'), { dev: true })), 'SmolLM2-360M');
  expect(hostedFile('SmolLM2-360M', folder, await readManifest(folder), 'model.gguf')).toMatchObject({
    bytes: 386_404_544,
    pieceBytes: 25 * 2 ** 20,
  });
});
