import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startPackage } from '../import/start-package.ts';
import { WatchedPackage } from './watch.ts';

async function watching(before: (site: string) => Promise<void> = async () => {}) {
  const root = await mkdtemp(join(tmpdir(), 'scout-watch-'));
  const [site, folder] = [join(root, 'site'), join(root, 'package')];
  const publish = async (day: string) => {
    await mkdir(site, { recursive: true });
    await writeFile(join(site, 'kiln.md'), `# Kiln\n\nWe fire pots on ${day}.\n`);
  };
  await publish('Fridays');
  await startPackage(folder, { from: [site] }, () => {});
  await before(site);
  const watched = new WatchedPackage(folder);
  onTestFinished(() => watched.close().then(() => rm(root, { recursive: true })));
  const first = await watched.state;
  // The watcher gives no sign of having reached the site's folder, so the edit is repeated until it is seen.
  const edit = (day: string) =>
    expect
      .poll(() => publish(day).then(async () => (await watched.state).compiled?.bundle.json), {
        interval: 300,
        timeout: 30_000,
      })
      .toContain(day);
  return { site, watched, first, edit };
}

it('compiles again when a page of the imported site is edited', async () => {
  const { first, edit } = await watching();
  expect(first.compiled!.bundle.json).toContain('Fridays');
  await edit('Mondays');
});

it('follows a site that is deleted and built again', async () => {
  const { site, watched, edit } = await watching();
  await edit('Mondays');
  await rm(site, { recursive: true });
  await expect.poll(async () => (await watched.state).fault ?? '', { timeout: 30_000 }).toContain('nothing to read');
  await edit('Tuesdays');
  await edit('Sundays');
});

it('follows a site that could not be read at first', async () => {
  const { site, first, edit } = await watching((site) => writeFile(join(site, 'menu.md'), 'Not\0text'));
  expect(first.fault).toContain('menu.md');
  await rm(join(site, 'menu.md'));
  await edit('Mondays');
});
