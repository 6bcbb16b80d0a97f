import { HUB_URL } from '../../core/models/catalogue.ts';
import { MANIFEST_FILE, parseManifest, type ModelManifest } from '../../core/models/model-manifest.ts';
import { LoadError } from './failure.ts';
import { fetchWhole, type LoadOptions } from './transfer.ts';

/** Each CPU or search model has its own cache, named by this prefix and the model. WebLLM's are under `webllm/`. */
export const MODEL_CACHE_PREFIX = 'scout/models/';
const MANIFEST_CACHE = 'scout/manifests';
const POLL_MS = 500;

export interface ModelFile {
  model: string;
  /** For a self-hosted file the query holds its digest, so that no cache can answer with an older version. */
  url: string;
  bytes?: number;
  /** If undefined, the digest is looked up on the hub. An empty string skips the check. */
  sha256?: string;
  /** Set if the host serves the file split into pieces of this size. */
  pieceBytes?: number;
}

export function hubFolder(repository: string): string {
  return `${HUB_URL}/${repository}/resolve/main/`;
}

export function hostedFolder(modelsUrl: string, name: string): string {
  return `${modelsUrl.replace(/\/+$/, '')}/${name.split('/').map(encodeURIComponent).join('/')}/`;
}

/** Asks the network first, so that a replaced model is noticed, and falls back on the last copy when offline. */
export async function readManifest(folder: string): Promise<ModelManifest> {
  const url = folder + MANIFEST_FILE;
  const cache = await openCache(MANIFEST_CACHE);
  const response = await fetchWhole(url, { cache: 'no-cache' }).catch(async (error: LoadError) => {
    const last = error.reason !== 'missing' && (await cache?.match(url));
    if (!last) throw error;
    return last;
  });
  const text = await response.text();
  const manifest = parseManifest(text, url);
  await cache?.put(url, new Response(text)).catch(() => undefined);
  return manifest;
}

/** `scout dev` fetches a model only once somebody has agreed to it. This asks it to, and waits until it has. */
export async function awaitHost(folder: string | undefined, { signal, onProgress }: LoadOptions): Promise<void> {
  if (!folder) return;
  const url = folder + MANIFEST_FILE;
  let { arrived } = await readManifest(folder);
  while (arrived !== undefined) {
    onProgress(arrived);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    ({ arrived } = parseManifest(await (await fetchWhole(url, { method: 'POST', signal })).text(), url));
  }
}

export function hostedFile(
  model: string,
  folder: string,
  manifest: ModelManifest,
  path: string,
): ModelFile & { bytes: number } {
  const file = manifest.files.find((entry) => entry.path === path);
  if (!file) throw new LoadError('missing', `The ${manifest.kind} model at ${folder} has no ${path}.`);
  const { bytes, sha256, pieceBytes } = file;
  return { model, url: `${folder}${path}?v=${sha256.slice(0, 16)}`, bytes, sha256, pieceBytes };
}

/** Plain HTTP has no Cache API, and a private window may refuse it. */
export async function openCache(name: string): Promise<Cache | undefined> {
  return typeof caches === 'undefined' ? undefined : caches.open(name).catch(() => undefined);
}
