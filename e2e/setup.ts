import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cacheDir } from '../src/owner/files/cache-folder.ts';
import { scout } from './cli.ts';
import { REAL_MODELS, SEARCH_MODELS } from './workshop.ts';

/** Caches the real models, so that no test's time limit has to cover a download, and makes a folder for shared builds. */
export default async function setup(): Promise<() => Promise<void>> {
  for (const name of [REAL_MODELS.cpu, ...SEARCH_MODELS])
    await scout(['models', 'add', name, '--out', cacheDir('models')]);
  const builds = (process.env.SCOUT_TEST_BUILDS = await mkdtemp(join(tmpdir(), 'scout-builds-')));
  return () => rm(builds, { recursive: true });
}
