import { MODEL_CACHE_PREFIX, openCache, type ModelFile } from './model-files.ts';

/** A model file in Cache Storage. It is stored in parts, since a cache entry cannot be appended to. */
export class FileParts {
  /** A part could not be stored. Later parts are not stored either, since a download cannot resume past a gap. */
  isStorageFull = false;
  private blobs: Blob[] = [];

  private constructor(
    private readonly file: ModelFile,
    private readonly cache: Cache | undefined,
  ) {}

  static async open(file: ModelFile): Promise<FileParts> {
    const parts = new FileParts(file, await openCache(MODEL_CACHE_PREFIX + file.model));
    for (let part = await parts.stored(); part; part = await parts.stored()) parts.blobs.push(part);
    return parts;
  }

  get blob(): Blob {
    return new Blob(this.blobs);
  }

  get size(): number {
    return this.blobs.reduce((sum, { size }) => sum + size, 0);
  }

  /** The entry at the file's own URL is written last, and holds the verified size. Older releases leave it empty. */
  async isComplete(): Promise<boolean> {
    const mark = await (await this.cache?.match(this.file.url))?.text();
    const { size } = this;
    return mark !== undefined && size > 0 && size === (Number(mark) || this.file.bytes || size);
  }

  async markComplete(): Promise<void> {
    await this.put(this.file.url, String(this.size));
  }

  async add(part: Blob): Promise<void> {
    // The stored copy is read from disk, which lets the browser free the downloaded one.
    this.blobs.push(((await this.put(this.nextKey, part)) && (await this.stored())) || part);
  }

  /** Removes this file's parts, and any other version's. */
  async erase(): Promise<void> {
    this.blobs = [];
    await this.cache?.delete(this.file.url, { ignoreSearch: true });
  }

  private get nextKey(): string {
    const { url } = this.file;
    return `${url}${url.includes('?') ? '&' : '?'}part=${this.blobs.length}`;
  }

  private async stored(): Promise<Blob | undefined> {
    return (await this.cache?.match(this.nextKey))?.blob();
  }

  private async put(key: string, body: Blob | string): Promise<boolean> {
    if (!this.isStorageFull) await this.cache?.put(key, new Response(body)).catch(() => (this.isStorageFull = true));
    return !this.isStorageFull;
  }
}

export async function isStored(file: ModelFile): Promise<boolean> {
  return (await FileParts.open(file)).isComplete();
}
