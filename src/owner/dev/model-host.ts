import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { CPU_MODELS, GGUF_FILE, SEARCH_FILES, SEARCH_MODELS } from '../../core/models/catalogue.ts';
import { totalBytes, type ModelKind, type ModelManifest } from '../../core/models/model-manifest.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { sizeOf } from '../files/download.ts';
import { addModel } from '../models/add-model.ts';
import { completeModel } from '../models/store.ts';

/** A conversion takes more room than its result, so progress waits here until it is done. */
const MOST_PROGRESS = 0.95;

/** Serves models from the cache, and fetches one only when a page says that its visitor has agreed. */
export class ModelHost {
  private readonly fetching = new Set<string>();
  private readonly failures = new Map<string, Error>();

  /** The model's manifest or, until it is in the cache, one with its expected size. Throws why a fetch failed, once. */
  async manifest(name: string, kind: ModelKind, isWanted: boolean): Promise<ModelManifest> {
    const folder = cacheDir('models', name);
    const complete = await completeModel(folder);
    if (complete) return complete;
    const failure = this.failures.get(name);
    if (failure && this.failures.delete(name)) throw failure;
    if (isWanted && !this.fetching.has(name)) {
      this.fetching.add(name);
      void addModel(name, cacheDir('models'), kind)
        .catch((error: Error) => this.failures.set(name, error))
        .finally(() => this.fetching.delete(name));
    }
    const bytes = (CPU_MODELS.get(name) ?? SEARCH_MODELS.get(name))?.bytes ?? 0;
    const stored = await readdir(folder, { recursive: true }).catch(() => []);
    const sizes = await Promise.all(stored.map(async (path) => ({ bytes: (await sizeOf(join(folder, path))) ?? 0 })));
    const paths = kind === 'cpu' ? [GGUF_FILE] : Object.values(SEARCH_FILES);
    const files = paths.map((path, at) => ({ path, bytes: at === 0 ? bytes : 0, sha256: '' }));
    return { format: 1, kind, files, arrived: Math.min(totalBytes(sizes), Math.round(bytes * MOST_PROGRESS)) };
  }
}
