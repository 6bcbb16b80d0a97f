import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startPackage } from '../import/start-package.ts';
import { WatchedPackage } from './watch.ts';

it('compiles again when a page of the imported site is edited', async ({ onTestFinished }) => {
  const root = await mkdtemp(join(tmpdir(), 'scout-watch-'));
  const [site, folder] = [join(root, 'site'), join(root, 'package')];
  const publish = (day: string) => writeFile(join(site, 'kiln.md'), `# Kiln\n\nWe fire pots on ${day}.\n`);
  await mkdir(site);
  await publish('Fridays');
  await startPackage(folder, { from: [site] }, () => {});
  const watched = new WatchedPackage(folder);
  onTestFinished(() => watched.close().then(() => rm(root, { recursive: true })));
  expect((await watched.state).compiled!.bundle.json).toContain('Fridays');

  // The watcher does not signal when it starts on the site's folder, so the edit is repeated until it is seen.
  const editing = setInterval(() => void publish('Mondays'), 300);
  await once(watched, 'change').finally(() => clearInterval(editing));
  expect((await watched.state).compiled!.bundle.json).toContain('Mondays');
});
