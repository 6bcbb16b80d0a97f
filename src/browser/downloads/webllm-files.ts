import type { ReadingResult } from '../../core/engine/compose/reading-test.ts';
import { gpuBuild, LIBRARIES_URL, type GpuModel, type Precision } from '../../core/models/catalogue.ts';
import { hubFolder, openCache } from './model-files.ts';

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

export const FILES = { config: 'mlc-chat-config.json', tokenizer: 'tokenizer.json', index: 'tensor-cache.json' };

/** The paths of the weights, from the stored list of them. */
export async function storedShards({ model }: GpuRecord): Promise<string[] | undefined> {
  const stored = await (await openCache(CACHES.weights))?.match(model + FILES.index);
  const index = (await stored?.json().catch(() => undefined)) as { records: { dataPath: string }[] } | undefined;
  return index?.records.map(({ dataPath }) => dataPath);
}

/** WebLLM's `hasModelInCache` looks only at the weights, and asking it would mean downloading WebLLM. */
export async function isGpuModelStored(record: GpuRecord): Promise<boolean> {
  const { model, model_lib: library } = record;
  const find = async (cache: string, url: string): Promise<Response | undefined> =>
    (await openCache(cache))?.match(url);
  const shards = await storedShards(record);
  if (!shards) return false;
  const found = await Promise.all([
    find(CACHES.config, model + FILES.config),
    find(CACHES.weights, model + FILES.tokenizer),
    // WebLLM never stores a library whose URL mentions localhost.
    library.includes('localhost') || find(CACHES.library, library),
    ...shards.map((path) => find(CACHES.weights, model + path)),
  ]);
  return found.every(Boolean);
}

const CACHE = 'scout/trials';

export interface Trial {
  /** It got a known answer wrong. */
  isNonsense?: boolean;
  reading?: ReadingResult & { version: number };
}

export async function readTrial({ model }: GpuRecord): Promise<Trial> {
  const stored = await (await openCache(CACHE))?.match(model);
  return ((await stored?.json().catch(() => undefined)) as Trial | undefined) ?? {};
}

/** Resolves to whether it could be stored. */
export async function keepTrial({ model }: GpuRecord, trial: Trial): Promise<boolean> {
  const put = (await openCache(CACHE))?.put(model, new Response(JSON.stringify(trial)));
  return (
    (await put?.then(
      () => true,
      () => false,
    )) ?? false
  );
}
