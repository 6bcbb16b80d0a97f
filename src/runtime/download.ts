import { digestOf, hubDigests } from './digests.ts';
import { isStored, isWebPage, MODEL_CACHE_PREFIX, type ModelFile, openCache } from './files.ts';
import type { LoadOptions } from './offer.ts';

/** At most this much is lost when the visitor leaves the page. */
const PART_BYTES = 8 * 2 ** 20;

/** A file as it is kept: in parts, since a cache entry cannot be added to. */
class Parts {
  private blobs: Blob[] = [];
  /** After a part has failed to be stored, the later ones could not be resumed from. */
  private full = false;

  constructor(
    private readonly url: string,
    private readonly cache: Cache | undefined,
  ) {}

  get blob(): Blob {
    return new Blob(this.blobs);
  }

  async read(): Promise<void> {
    for (let part = await this.stored(); part; part = await this.stored()) this.blobs.push(part);
  }

  async add(part: Blob): Promise<void> {
    // The stored copy is read from disk, which lets the browser free the downloaded one.
    this.blobs.push(((await this.put(this.nextKey, part)) && (await this.stored())) || part);
  }

  async markWhole(): Promise<void> {
    await this.put(this.url, '');
  }

  /** Removes this file's parts, and any other version's. */
  async erase(): Promise<void> {
    this.blobs = [];
    await this.cache?.delete(this.url, { ignoreSearch: true });
  }

  private get nextKey(): string {
    return `${this.url}${this.url.includes('?') ? '&' : '?'}part=${this.blobs.length}`;
  }

  private async stored(): Promise<Blob | undefined> {
    return (await this.cache?.match(this.nextKey))?.blob();
  }

  private async put(key: string, body: Blob | string): Promise<boolean> {
    if (!this.full) await this.cache?.put(key, new Response(body)).catch(() => (this.full = true));
    return !this.full;
  }
}

/**
 * Gets a file from the device, else downloads what is missing of it, checks it and keeps it. Where nothing can be
 * kept, it still serves this visit. Rejects with a `NetworkError` where trying again may get further.
 */
export async function loadFile(file: ModelFile, options: LoadOptions): Promise<Blob> {
  const { url, bytes } = file;
  const parts = new Parts(url, await openCache(MODEL_CACHE_PREFIX + file.model));
  await parts.read();
  options.onProgress(parts.blob.size);
  if (await isStored(file)) return parts.blob;

  if (parts.blob.size < (bytes ?? Infinity)) await download(url, parts, options);
  const { blob } = parts;
  const expected = file.sha256 ?? (await hubDigests(url, options.signal)).get(url);
  const fault =
    blob.size !== (bytes ?? blob.size)
      ? `has ${blob.size} bytes, not ${bytes}`
      : expected && expected !== (await digestOf(blob, options.signal)) && 'does not match its digest';
  if (fault) {
    await parts.erase();
    throw new Error(`${url} ${fault}.`);
  }
  await parts.markWhole();
  return blob;
}

async function download(url: string, parts: Parts, { signal, onProgress }: LoadOptions): Promise<void> {
  const lost = (): never => {
    signal.throwIfAborted();
    throw new DOMException(`Cannot download ${url}: no connection.`, 'NetworkError');
  };
  const from = parts.blob.size;
  // The HTTP cache would hold a second copy.
  const init: RequestInit = { signal, cache: 'no-store', headers: from ? { range: `bytes=${from}-` } : {} };
  const response = await fetch(url, init).catch(lost);
  // Nothing lies beyond what is here.
  if (from && response.status === 416) return;
  if (!response.ok || !response.body) throw new Error(`Cannot download ${url}: HTTP ${response.status}.`);
  // A single-page app answers every unknown path with its front page.
  if (isWebPage(response)) throw new Error(`Cannot download ${url}: the server sent a web page instead.`);
  // A host that ignores ranges sends the whole file.
  if (response.status !== 206) await parts.erase();

  const reader = response.body.getReader();
  let loaded = parts.blob.size;
  let saved = loaded;
  const chunks: BlobPart[] = [];
  try {
    for (let next = await reader.read().catch(lost); !next.done; next = await reader.read().catch(lost)) {
      chunks.push(next.value);
      loaded += next.value.length;
      if (loaded - saved >= PART_BYTES) {
        await parts.add(new Blob(chunks.splice(0)));
        saved = loaded;
      }
      onProgress(loaded);
    }
  } finally {
    if (chunks.length > 0) await parts.add(new Blob(chunks));
  }
}
