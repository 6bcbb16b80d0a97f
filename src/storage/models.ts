import { GPU_MODELS } from '../runtime/catalogue.ts';
import { MODEL_CACHE_PREFIX } from '../runtime/files.ts';

export interface StoredModel {
  name: string;
  /** Of a download that is unfinished too. */
  bytes: number;
  erase(): Promise<unknown>;
}

/** WebLLM keeps every model in the same few caches, which the site's other code may use too. */
function ownerOf(cacheName: string, url: string): string | undefined {
  if (cacheName.startsWith(MODEL_CACHE_PREFIX)) return cacheName.slice(MODEL_CACHE_PREFIX.length);
  if (!cacheName.startsWith('webllm/')) return undefined;
  const marks = ([name, { stem, libraryStem }]: [string, { stem: string; libraryStem: string }]): boolean =>
    [`/${name}/`, `/${stem}-q4`, `/${libraryStem}-q4`].some((mark) => url.includes(mark));
  return [...GPU_MODELS].find(marks)?.[0];
}

async function readFiles(): Promise<Map<string, { cache: Cache; request: Request; bytes: number }[]>> {
  const files: Awaited<ReturnType<typeof readFiles>> = new Map();
  for (const cacheName of await caches.keys()) {
    const cache = await caches.open(cacheName);
    for (const request of await cache.keys()) {
      const name = ownerOf(cacheName, request.url);
      // A stored body is on disk, so making a blob of it reads nothing.
      const body = name && (await (await cache.match(request))?.blob());
      if (body) files.set(name, [...(files.get(name) ?? []), { cache, request, bytes: body.size }]);
    }
  }
  return files;
}

/** The models on this device. There are none where there is no Cache API, or it is blocked. */
export async function storedModels(): Promise<StoredModel[]> {
  const files = await readFiles().catch(() => []);
  return [...files].map(([name, own]) => ({
    name,
    bytes: own.reduce((sum, { bytes }) => sum + bytes, 0),
    // Listed afresh, since a download may have gone on.
    erase: async () =>
      Promise.all((await readFiles()).get(name)?.map(({ cache, request }) => cache.delete(request)) ?? []),
  }));
}
