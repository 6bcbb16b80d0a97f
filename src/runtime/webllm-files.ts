import { gpuBuild, type GpuModel, LIBRARIES_URL, type Precision } from './catalogue.ts';
import { hubFolder, isWebPage, openCache } from './files.ts';

/** WebLLM's record of a model. Both URLs are absolute, since it throws on a relative one or does not cache it. */
export interface GpuRecord {
  model_id: string;
  model: string;
  model_lib: string;
}

export const CACHES = { config: 'webllm/config', library: 'webllm/wasm', weights: 'webllm/model' };

/** `folder` is the URL of a self-hosted copy. */
export function gpuRecord(model: GpuModel, precision: Precision, folder?: string): GpuRecord {
  const build = gpuBuild(model, precision);
  return {
    model_id: build.id,
    model: folder ? folder + build.folder : hubFolder(build.repository),
    model_lib: (folder ?? LIBRARIES_URL) + build.library,
  };
}

/** WebLLM's `hasModelInCache` looks only at the weights, and asking it would mean downloading WebLLM. */
export async function isGpuModelStored({ model, model_lib: library }: GpuRecord): Promise<boolean> {
  const find = async (cache: string, url: string): Promise<Response | undefined> =>
    (await openCache(cache))?.match(url);
  const index = (await (await find(CACHES.weights, `${model}tensor-cache.json`))?.json().catch(() => undefined)) as
    { records: { dataPath: string }[] } | undefined;
  if (!index) return false;
  const found = await Promise.all([
    find(CACHES.config, `${model}mlc-chat-config.json`),
    find(CACHES.weights, `${model}tokenizer.json`),
    // WebLLM never stores a library whose URL mentions localhost.
    library.includes('localhost') || find(CACHES.library, library),
    ...index.records.map(({ dataPath }) => find(CACHES.weights, model + dataPath)),
  ]);
  return found.every(Boolean);
}

/** WebLLM stores any reply with status 200. A site's fallback page, once stored, would break every later load. */
export async function forgetWebPages({ model, model_lib: library }: GpuRecord): Promise<void> {
  for (const name of Object.values(CACHES)) {
    const cache = await openCache(name);
    for (const request of (await cache?.keys()) ?? []) {
      const ours = request.url.startsWith(model) || request.url === library;
      if (ours && isWebPage(await cache?.match(request))) await cache?.delete(request);
    }
  }
}
