import { cacheDir } from '../src/owner/files/cache-folder.ts';
import { scout } from './cli.ts';
import { REAL_MODELS, SEARCH_MODELS } from './workshop.ts';

/** Caches the real models, so that no test's time limit has to cover a download. */
export default async function setup(): Promise<void> {
  for (const name of [REAL_MODELS.cpu, ...SEARCH_MODELS])
    await scout(['models', 'add', name, '--out', cacheDir('models')]);
}
