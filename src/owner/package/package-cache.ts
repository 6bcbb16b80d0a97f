import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { isNeverContent, isUnpublished, listFiles, writeAtomically } from '../files/files.ts';
import { digest } from '../import/document/text.ts';
import { RECORD_FILE } from '../import/publication/record.ts';
import { messagesOf, openPackage } from './load-package.ts';
import { wholeVectors } from './vectors.ts';

/** A package that compiles faster than this is not worth its space in the cache. */
const WORTH_CACHING_MS = 500;
/**
 * File timestamps can lag the clock by this much. A file changed since just before a compilation began may differ from
 * what was read, so that result is not cached.
 */
const CLOCK_MS = 20;
const DIGEST_LENGTH = 32;
const SEAL_BYTES = 32;

const isUnread = (path: string): boolean => isUnpublished(path) && path !== RECORD_FILE;
/** A source's dotfiles count, since some say what is published. */
const isTooling = (path: string, isFolder: boolean): boolean => isFolder && isNeverContent(path);

interface CacheEntry {
  sources: string[];
  stamp: string;
  /** The messages printed during compilation, which are printed again on a cache hit. */
  messages: string[];
  bundle: Bundle;
}

/**
 * A fingerprint of the sizes and times of the files under `roots` and of Scout's own code, and the time at which the
 * files last changed.
 */
async function stampOf(roots: string[], ownFolder: string): Promise<{ stamp: string; changedAt: number }> {
  const paths: string[] = [];
  for (const root of roots) {
    const isFolder = (await stat(root)).isDirectory();
    const within = isFolder
      ? await listFiles(root, root === ownFolder ? isUnread : isTooling, root === ownFolder ? [] : [ownFolder])
      : [''];
    paths.push(...within.map((path) => join(root, path)));
  }
  const stats = await Promise.all([import.meta.filename, ...paths].map((path) => stat(path)));
  return {
    stamp: digest(
      // A page may be due, or have expired, by tomorrow.
      JSON.stringify([
        new Date().toDateString(),
        paths,
        stats.map(({ size, mtimeMs, ctimeMs }) => [size, mtimeMs, ctimeMs]),
      ]),
      DIGEST_LENGTH,
    ),
    changedAt: stats.slice(1).reduce((latest, { ctimeMs }) => Math.max(latest, ctimeMs), 0),
  };
}

const entryFile = (folder: string, ending: string): string =>
  cacheDir('packages', digest(resolve(folder), DIGEST_LENGTH) + ending);

/** A package's bundle, compiled again only if one of its files, or of its imports' sources, has changed. */
export async function cachedPackage(folder: string, worthCachingMs = WORTH_CACHING_MS): Promise<Bundle> {
  const root = resolve(folder);
  const file = entryFile(folder, '.json');
  // A cache that cannot be read or written, or a source that has gone, only costs time.
  const stampWith = (sources: string[]): ReturnType<typeof stampOf> =>
    stampOf([root, ...sources], root).catch(() => ({ stamp: '', changedAt: Infinity }));
  const cached = await readFile(file, 'utf8')
    .then((text) => JSON.parse(text) as CacheEntry)
    .catch(() => undefined);
  if (cached?.stamp && cached.stamp === (await stampWith(cached.sources)).stamp) {
    for (const message of cached.messages) console.error(message);
    return cached.bundle;
  }

  const startedAt = Date.now();
  const sources: string[] = [];
  const loaded = await openPackage(folder, { onSource: (path) => sources.push(path) });
  const { bundle } = loaded;
  if (Date.now() - startedAt < worthCachingMs) return bundle;
  const { stamp, changedAt } = await stampWith(sources);
  const entry: CacheEntry = { sources, stamp, messages: messagesOf(loaded), bundle };
  if (changedAt < startedAt - CLOCK_MS) await writeAtomically(file, JSON.stringify(entry)).catch(() => undefined);
  return bundle;
}

/**
 * A package's vectors, from the cache if possible. The cache file starts with a digest of the bundle and of the vectors
 * themselves, so one that is stale, cut short or damaged is made again.
 */
export async function cachedVectors(
  folder: string,
  bundle: Bundle,
  worthCachingMs = WORTH_CACHING_MS,
): Promise<Uint8Array | undefined> {
  if (!bundle.settings.models.encoder) return undefined;
  const { mtimeMs } = await stat(import.meta.filename);
  const file = entryFile(folder, '.vectors');
  const ofBundle = createHash('sha256').update(mtimeMs + JSON.stringify(bundle));
  const seal = (vectors: Uint8Array): Buffer => ofBundle.copy().update(vectors).digest();
  const cached = await readFile(file).catch(() => undefined);
  if (cached?.subarray(0, SEAL_BYTES).equals(seal(cached.subarray(SEAL_BYTES)))) return cached.subarray(SEAL_BYTES);
  const startedAt = Date.now();
  const vectors = await wholeVectors(bundle);
  if (vectors && Date.now() - startedAt >= worthCachingMs)
    await writeAtomically(file, Buffer.concat([seal(vectors), vectors])).catch(() => undefined);
  return vectors;
}
