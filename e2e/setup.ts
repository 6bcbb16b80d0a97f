import { cacheDir } from '../src/cli/cache.ts';
import { DEFAULT_ENCODER } from '../src/runtime/catalogue.ts';
import { scout } from './cli.ts';

/** Caches the real models, so that no test's time limit has to cover a download. */
export default async function setup(): Promise<void> {
  for (const name of ['SmolLM2-135M', DEFAULT_ENCODER])
    await scout(['models', 'add', name, '--out', cacheDir('models')]);
}
