import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { folderOf, SETTINGS } from '../../../test/support/documents.ts';
import { startPackage } from '../import/start-package.ts';
import { openPackage } from './load-package.ts';
import { cachedPackage } from './package-cache.ts';

vi.mock('./load-package.ts', { spy: true });
vi.spyOn(console, 'error').mockImplementation(() => {});

it('compiles again exactly when the package, or what it was imported from, has changed', async () => {
  vi.stubEnv('SCOUT_CACHE', await folderOf({}));
  onTestFinished(() => void vi.unstubAllEnvs());
  const root = await folderOf({ 'site/a.md': 'Tea is $3.', 'knowledge/scout.yaml': SETTINGS });
  const folder = join(root, 'knowledge');
  await startPackage(folder, { from: [join(root, 'site')] }, () => {});
  const read = async (): Promise<[string, number]> => {
    // Waits, since a package whose files have only just been written is not cached.
    await sleep(50);
    vi.mocked(openPackage).mockClear();
    const { passages } = await cachedPackage(folder, 0);
    return [
      passages
        .map(({ text }) => text)
        .sort()
        .join(' '),
      vi.mocked(openPackage).mock.calls.length,
    ];
  };
  expect([await read(), await read()]).toEqual([
    ['Tea is $3.', 1],
    ['Tea is $3.', 0],
  ]);

  await writeFile(join(folder, 'b.md'), 'Buns are $1.');
  expect([await read(), await read()]).toEqual([
    ['Buns are $1. Tea is $3.', 1],
    ['Buns are $1. Tea is $3.', 0],
  ]);
  await writeFile(join(root, 'site/a.md'), 'Tea is $4.');
  expect(await read()).toEqual(['Buns are $1. Tea is $4.', 1]);
  await read();
  await rm(join(folder, 'b.md'));
  expect(await read()).toEqual(['Tea is $4.', 1]);
});

it('compiles again when a style sheet has changed, in a folder that holds no pages', async () => {
  vi.stubEnv('SCOUT_CACHE', await folderOf({}));
  onTestFinished(() => void vi.unstubAllEnvs());
  const page = '<link rel="stylesheet" href="/_assets/a.css"><p class="offer">Tea is free.</p><p>We bake.</p>';
  const root = await folderOf({ 'site/a.html': page, 'site/_assets/a.css': 'p{}', 'knowledge/scout.yaml': SETTINGS });
  const folder = join(root, 'knowledge');
  await startPackage(folder, { from: [join(root, 'site')] }, () => {});
  await sleep(50);
  expect((await cachedPackage(folder, 0)).passages[0]!.text).toContain('Tea');
  await writeFile(join(root, 'site/_assets/a.css'), '.offer{display:none}');
  expect((await cachedPackage(folder, 0)).passages[0]!.text).toBe('We bake.');
});
