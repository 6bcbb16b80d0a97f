import { HUB_URL } from './catalogue.ts';
import { type Manifest, MANIFEST_FILE, parseManifest } from './manifest.ts';

/** A CPU model or an encoder has a cache of its own, named by this and the model. WebLLM's are under `webllm/`. */
export const MODEL_CACHE_PREFIX = 'scout/models/';
const MANIFEST_CACHE = 'scout/manifests';

export interface ModelFile {
  model: string;
  /** For a self-hosted file the query holds its digest, so that no cache can answer with an older version. */
  url: string;
  bytes?: number;
  sha256?: string;
}

export function hubFolder(repository: string): string {
  return `${HUB_URL}/${repository}/resolve/main/`;
}

export function hostedFolder(modelsUrl: string, name: string): string {
  return `${modelsUrl.replace(/\/+$/, '')}/${name.split('/').map(encodeURIComponent).join('/')}/`;
}

/** Asks the network first, so that a replaced model is noticed, and falls back on the last copy when offline. */
export async function readManifest(folder: string): Promise<Manifest> {
  const url = folder + MANIFEST_FILE;
  const cache = await openCache(MANIFEST_CACHE);
  const fresh = await fetch(url, { cache: 'no-cache' }).catch(() => undefined);
  const response = fresh && fresh.status < 500 ? fresh : ((await cache?.match(url)) ?? fresh);
  if (!response?.ok) throw new Error(`Cannot read ${url}: ${response ? `HTTP ${response.status}` : 'no connection'}.`);
  const text = await response.text();
  const manifest = parseManifest(text, url);
  await cache?.put(url, new Response(text)).catch(() => undefined);
  return manifest;
}

export function hostedFile(model: string, folder: string, manifest: Manifest, path: string): Required<ModelFile> {
  const file = manifest.files.find((entry) => entry.path === path);
  if (!file) throw new Error(`The ${manifest.kind} model at ${folder} has no ${path}.`);
  return { model, url: `${folder}${path}?v=${file.sha256.slice(0, 16)}`, bytes: file.bytes, sha256: file.sha256 };
}

/** The entry at a file's own URL is written last, and says that its parts are whole and checked. */
export async function isStored({ model, url }: ModelFile): Promise<boolean> {
  return (await (await openCache(MODEL_CACHE_PREFIX + model))?.match(url)) !== undefined;
}

export function isWebPage(response: Response | undefined): boolean {
  return response?.headers.get('content-type')?.startsWith('text/html') ?? false;
}

/** Plain HTTP has no Cache API, and a private window may refuse it. */
export async function openCache(name: string): Promise<Cache | undefined> {
  return typeof caches === 'undefined' ? undefined : caches.open(name).catch(() => undefined);
}
