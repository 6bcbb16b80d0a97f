import { GPU_MODELS } from '../../core/models/catalogue.ts';
import { APP_CACHE_PREFIX, RUNTIME_CODE } from '../../core/site/app-build.ts';
import { oneTabAtATime } from '../platform/device.ts';
import { RUNTIME_CODE_NAME, type StoredModel } from './download-state.ts';
import { MODEL_CACHE_PREFIX } from './model-files.ts';

// A deleted file's space is freed only when no blob refers to it, so this module runs in a short-lived worker.

/**
 * The model that a cache entry belongs to. WebLLM's caches are shared by all models, and perhaps by the site's own
 * code, so their entries are matched by URL.
 */
function modelOf(cacheName: string, url: string): string | undefined {
  if (cacheName.startsWith(MODEL_CACHE_PREFIX)) return cacheName.slice(MODEL_CACHE_PREFIX.length);
  if (cacheName.startsWith(APP_CACHE_PREFIX)) return RUNTIME_CODE.test(url) ? RUNTIME_CODE_NAME : undefined;
  if (!cacheName.startsWith('webllm/')) return undefined;
  const marks = ([name, { stem, libraryStem }]: [string, { stem: string; libraryStem: string }]): boolean =>
    [`/${name}/`, `/${stem}-q4`, `/${libraryStem}-q4`].some((mark) => url.includes(mark));
  return [...GPU_MODELS].find(marks)?.[0];
}

async function* storedFiles(): AsyncGenerator<{ name: string; cache: Cache; request: Request }> {
  for (const cacheName of await caches.keys()) {
    const cache = await caches.open(cacheName);
    for (const request of await cache.keys()) {
      const name = modelOf(cacheName, request.url);
      if (name) yield { name, cache, request };
    }
  }
}

/** Rejects where there is no Cache API, or it is blocked. */
export async function storedModels(): Promise<StoredModel[]> {
  const sizes = new Map<string, number>();
  for await (const { name, cache, request } of storedFiles()) {
    // A stored body is on disk, so making a blob of it reads nothing.
    const body = await (await cache.match(request))?.blob();
    sizes.set(name, (sizes.get(name) ?? 0) + (body?.size ?? 0));
  }
  return [...sizes].map(([name, bytes]) => ({ name, bytes }));
}

/** Waits for any tab that is still writing the model's files. */
export function eraseModel(model: string): Promise<void> {
  return oneTabAtATime(model, new AbortController().signal, async () => {
    for await (const { name, cache, request } of storedFiles()) if (name === model) await cache.delete(request);
  });
}
