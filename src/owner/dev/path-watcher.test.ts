import { appendFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { PathWatcher } from './path-watcher.ts';

it('reports an edited page, but not a log that grows beside it', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'scout-path-watcher-'));
  const [log, page] = [join(folder, 'dev.log'), join(folder, 'kiln.md')];
  await Promise.all([writeFile(log, ''), writeFile(page, '')]);
  const onChange = vi.fn();
  const watcher = new PathWatcher(folder, onChange);
  onTestFinished(() => watcher.close().then(() => rm(folder, { recursive: true })));
  await watcher.ready;

  await appendFile(log, 'Reloaded.\n');
  await setTimeout(500);
  expect(onChange).not.toHaveBeenCalled();

  await appendFile(page, '# Kiln\n');
  await expect.poll(() => onChange, { timeout: 30_000 }).toHaveBeenCalled();
});
