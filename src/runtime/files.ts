import { HUB_URL } from './catalogue.ts';
import { type Manifest, MANIFEST_FILE, parseManifest } from './manifest.ts';
import type { LoadOptions } from './offer.ts';

/** The Cache API store for CPU models and encoders. WebLLM keeps its own, under `webllm/`. */
export const MODEL_CACHE = 'scout/models';

export interface ModelFile {
  /** For a self-hosted file the query holds its digest, so that no cache can answer with an older version. */
  url: string;
  bytes?: number;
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
  const cache = await openCache();
  const response = await fetch(url, { cache: 'no-cache' }).catch(() => cache?.match(url));
  if (!response?.ok) throw new Error(`Cannot read ${url}: ${response ? `HTTP ${response.status}` : 'no connection'}.`);
  const text = await response.text();
  const manifest = parseManifest(text, url);
  await cache?.put(url, new Response(text)).catch(() => undefined);
  return manifest;
}

export function hostedFile(folder: string, manifest: Manifest, path: string): Required<ModelFile> {
  const file = manifest.files.find((entry) => entry.path === path);
  if (!file) throw new Error(`The ${manifest.kind} model at ${folder} has no ${path}.`);
  return { url: `${folder}${path}?v=${file.sha256.slice(0, 16)}`, bytes: file.bytes };
}

export async function isStored(file: ModelFile): Promise<boolean> {
  return (await (await openCache())?.match(file.url)) !== undefined;
}

/** Gets a file from the device, else downloads and keeps it. Where nothing can be kept, it still serves this visit. */
export async function loadFile(file: ModelFile, options: LoadOptions): Promise<Blob> {
  const cache = await openCache();
  const stored = await (await cache?.match(file.url))?.blob();
  if (stored) {
    options.onProgress(stored.size);
    return stored;
  }
  const blob = await download(file, options);
  try {
    await cache?.delete(file.url, { ignoreSearch: true });
    await cache?.put(file.url, new Response(blob));
    // The stored copy is read from disk, which lets the browser free the downloaded one.
    return (await (await cache?.match(file.url))?.blob()) ?? blob;
  } catch {
    return blob;
  }
}

async function download({ url, bytes }: ModelFile, { signal, onProgress }: LoadOptions): Promise<Blob> {
  // The HTTP cache would hold a second copy.
  const response = await fetch(url, { signal, cache: 'no-store' });
  if (!response.ok || !response.body) throw new Error(`Cannot download ${url}: HTTP ${response.status}.`);
  // A single-page app answers every unknown path with its front page.
  if (isWebPage(response)) throw new Error(`Cannot download ${url}: the server sent a web page instead.`);
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      onProgress((loaded += chunk.length));
      output.enqueue(chunk);
    },
  });
  const blob = await new Response(response.body.pipeThrough(counter)).blob();
  if (blob.size !== (bytes ?? blob.size)) throw new Error(`${url} has ${blob.size} bytes, not ${bytes}.`);
  return blob;
}

export function isWebPage(response: Response | undefined): boolean {
  return response?.headers.get('content-type')?.startsWith('text/html') ?? false;
}

/** Plain HTTP has no Cache API, and a private window may refuse it. */
export async function openCache(name = MODEL_CACHE): Promise<Cache | undefined> {
  return typeof caches === 'undefined' ? undefined : caches.open(name).catch(() => undefined);
}
