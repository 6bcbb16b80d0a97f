import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { CPU_MODELS, GGUF_FILE, SEARCH_FILES, SEARCH_MODELS } from '../../core/models/catalogue.ts';
import { totalBytes, type ModelKind, type ModelManifest } from '../../core/models/model-manifest.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { sizeOf } from '../files/download.ts';
import { addModel } from '../models/add-model.ts';
import { completeModel } from '../models/store.ts';
import { wholeVectors } from '../package/vectors.ts';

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

/** How long a request waits for the vectors. Well under the time after which the page takes a download for stalled. */
const HOLD_MS = 10_000;

/** Makes the vectors of a package that is being edited: once for each version, and only when a page asks for them. */
export class VectorHost {
  private latest?: { bundle: Bundle; vectors: Promise<Uint8Array | undefined> };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly encode: (bundle: Bundle) => Promise<Uint8Array | undefined> = wholeVectors,
    private readonly holdMs = HOLD_MS,
  ) {}

  /** Undefined while they are still being made. Throws why that failed, once. */
  async vectors(bundle: Bundle): Promise<Uint8Array | undefined> {
    if (this.latest?.bundle !== bundle) {
      // One version at a time, so that the next finds most of its texts in the cache. One that was edited meanwhile is skipped.
      const vectors = this.queue.then(() => (this.latest?.bundle === bundle ? this.encode(bundle) : undefined));
      this.queue = vectors.catch(() => undefined);
      this.latest = { bundle, vectors };
    }
    const { latest } = this;
    try {
      return await Promise.race([latest.vectors, sleep(this.holdMs, undefined, { ref: false })]);
    } catch (error) {
      if (this.latest === latest) this.latest = undefined;
      throw error;
    }
  }
}
