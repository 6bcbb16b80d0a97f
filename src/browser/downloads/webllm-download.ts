import { hexToBytes } from '@noble/hashes/utils';
import { hubDigests } from './digests.ts';
import { loadFile } from './download.ts';
import { LoadError } from './failure.ts';
import { hostedFile, readManifest, type ModelFile } from './model-files.ts';
import type { LoadOptions } from './transfer.ts';
import { CACHES, FILES, isGpuModelStored, storedShards, type GpuRecord } from './webllm-files.ts';

export interface GpuSource {
  name: string;
  record: GpuRecord;
  /** The URL of a self-hosted copy. */
  folder?: string;
}

async function fileFinder(
  { name, record, folder }: GpuSource,
  signal: AbortSignal,
): Promise<(url: string) => ModelFile> {
  if (folder) {
    const manifest = await readManifest(folder);
    return (url) => hostedFile(name, folder, manifest, url.slice(folder.length));
  }
  const digests = await hubDigests(record.model, signal);
  return (url) => ({ model: name, url, sha256: digests.get(url) ?? '' });
}

/**
 * Fills WebLLM's caches, so that it finds nothing left to fetch. Its own download cannot resume within a file, checks
 * no digest, stores a site's fallback page as a shard, sends a referrer, and holds a GPU device all the while.
 * Resolves to a self-hosted library's digest, for WebLLM to check: it fetches one on `localhost` again itself.
 */
export async function downloadGpuModel(source: GpuSource, options: LoadOptions): Promise<string | undefined> {
  const { record, folder } = source;
  const isStored = await isGpuModelStored(record);
  if (isStored && !folder) return undefined;
  const fileAt = await fileFinder(source, options.signal);
  const { sha256 } = fileAt(record.model_lib);
  const integrity = sha256 ? `sha256-${btoa(String.fromCharCode(...hexToBytes(sha256)))}` : undefined;
  if (isStored) return integrity;
  let done = 0;

  async function store(cacheName: string, url: string): Promise<void> {
    const cache = await caches.open(cacheName);
    const stored = await (await cache.match(url))?.blob();
    if (stored) return options.onProgress((done += stored.size));
    const onProgress = (bytes: number): void => options.onProgress(done + bytes);
    const parts = await loadFile(fileAt(url), { signal: options.signal, onProgress });
    await cache.put(url, new Response(parts.blob));
    done += parts.size;
    await parts.erase();
  }

  await store(CACHES.config, record.model + FILES.config);
  await store(CACHES.library, record.model_lib);
  for (const path of [FILES.tokenizer, FILES.index]) await store(CACHES.weights, record.model + path);
  const shards = await storedShards(record);
  if (!shards) {
    await (await caches.open(CACHES.weights)).delete(record.model + FILES.index);
    throw new LoadError('damaged', `${record.model + FILES.index} is not a list of weights.`);
  }
  for (const path of shards) await store(CACHES.weights, record.model + path);
  return integrity;
}
