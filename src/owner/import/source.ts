import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { PackageError } from '../../core/knowledge/package-error.ts';
import { loadLanguage } from '../../core/language/language.ts';
import type { Converted } from './convert.ts';
import { Exclusions } from './document/exclusions.ts';
import { FORMAT_NAMES } from './document/formats.ts';
import { abbreviateList } from './document/omissions.ts';
import type { ReadingCache } from './document/reading-cache.ts';
import { withoutLine, type Imported, type SourceFile } from './document/reading.ts';
import { digest } from './document/text.ts';
import { gatherFiles, type GatheredFiles, type OnSource } from './gather.ts';
import { countLost, LossError } from './snapshot/loss.ts';
import { entryKey, updateSnapshot, type Origin, type Snapshot, type SnapshotUpdate } from './snapshot/snapshot.ts';

const DEFAULT_PAGE_LIMIT = 200;

export interface ImportRequest extends Pick<Origin, 'base' | 'render' | 'translation'> {
  folder: string;
  /** A web address, or a path from the package's folder. */
  from: string;
  language?: string;
  exclude: string[];
  /** The snapshot that an earlier import of the same source left. */
  earlier?: { text: string; snapshot: Snapshot };
  limit?: number;
  /** Import even if most of the earlier entries would be lost. */
  force?: boolean;
  onProgress?: (message: string) => void;
  readings?: ReadingCache;
  onSource?: OnSource;
}

/** A source's files. They are fetched once and shared by the packages for all of the site's languages. */
export interface FetchedSource {
  files: SourceFile[];
  notes: string[];
  /** The entries of `exclude` that matched a file. */
  excluded: string[];
  fingerprint?: string;
  /** Only for a crawl: whether a page may still exist though it was not fetched. */
  isUnread?: (path: string) => boolean;
}

export type ImportResult = SnapshotUpdate & Omit<Converted, 'faults'>;

export function isAddress(from: string): boolean {
  return /^https?:\/\//i.test(from);
}

async function fingerprintOf(
  { root, files, scripts }: GatheredFiles,
  { base, exclude, render }: ImportRequest,
): Promise<string> {
  const digests = files.map(({ path, bytes, published, stylesheets }) =>
    [path, digest(bytes, 16), published ?? [], stylesheets ? digest(Object.values(stylesheets).join()) : []].flat(),
  );
  for (const path of render ? scripts : []) digests.push([path, digest(await readFile(join(root, path)), 16)]);
  return digest(JSON.stringify([base, exclude, digests]), 16);
}

async function fetchFolder(
  gathered: GatheredFiles,
  request: ImportRequest,
  exclusions: Exclusions,
): Promise<FetchedSource> {
  const { render, base = '/', onProgress = () => {} } = request;
  const { root, notes } = gathered;
  const files = render
    ? await (await import('./web/render.ts')).renderFiles(root, gathered.files, base, onProgress)
    : gathered.files;
  return { files, notes, excluded: exclusions.matched, fingerprint: await fingerprintOf(gathered, request) };
}

/** Reads a site, a folder or a file. It writes nothing. */
export async function fetchSource(request: ImportRequest): Promise<FetchedSource> {
  const { folder, from, render, limit = DEFAULT_PAGE_LIMIT, onProgress = () => {} } = request;
  const exclusions = new Exclusions(request.exclude);
  if (!isAddress(from))
    return fetchFolder(await gatherFiles(resolve(folder, from), folder, exclusions), request, exclusions);
  const { crawl } = await import('./web/crawl.ts');
  const options = { limit, exclusions, onProgress };
  const crawled = render
    ? await (
        await import('./web/render.ts')
      ).withBrowser(onProgress, (renderPage) => crawl(from, { ...options, render: renderPage }))
    : await crawl(from, options);
  return { ...crawled, notes: [], excluded: exclusions.matched };
}

/** Throws if most of the earlier entries would be lost. Files that are excluded or unreadable (`isExempt`) do not count. */
function checkLoss(
  { earlier, from, folder }: ImportRequest,
  documents: Imported[],
  isExempt: (path: string) => boolean,
): void {
  const { entities = [], passages = [], imported } = earlier?.snapshot ?? {};
  const files = Object.entries(imported?.files ?? {});
  const keys = new Set(files.flatMap(([path, digests]) => (isExempt(path) ? [] : Object.keys(digests))));
  const old = [
    ...entities.filter(({ id }) => keys.has(entryKey('entities', id))),
    ...passages.filter(({ id }) => keys.has(id)),
  ];
  const lost = countLost(
    old,
    documents.flatMap((each) => [...each.entities.map(withoutLine), ...each.passages.map(withoutLine)]),
  );
  // Losing a single entry of a local source is an ordinary rewrite, and not an outage.
  if (lost * 2 <= old.length || (lost === 1 && !isAddress(from))) return;
  const vanished = files
    .map(([path]) => path)
    .filter((path) => !isExempt(path) && !documents.some((each) => each.path === path));
  throw new LossError(
    `${lost} of the ${old.length} entries from ${from} would go, so the last import is kept.` +
      (vanished.length > 0 ? ` Vanished: ${abbreviateList(vanished)}.` : '') +
      ` If that is meant, run: scout init ${folder} --force`,
  );
}

/** Converts a source's files and merges them into the snapshot's text. It writes nothing. */
export async function importFetched(
  { files, notes, excluded, fingerprint, isUnread }: FetchedSource,
  request: ImportRequest,
): Promise<ImportResult> {
  const { from, base, render, translation, language, earlier, readings } = request;
  const exclusions = new Exclusions(request.exclude);
  exclusions.markMatched(excluded);
  const { convert } = await import('./convert.ts');
  const { faults, ...converted } = await convert(files, {
    language,
    isTranslation: translation,
    hasTranslations: true,
    base,
    exclusions,
    readings,
  });
  // A crawl skips a bad page. A bad local file stops the import, since the owner can fix it.
  if (faults.length > 0 && (!isUnread || converted.documents.length === 0)) throw new PackageError(faults);
  converted.notes.push(...notes, ...faults.map(({ file, cause }) => `${file}: not read, since it ${cause}.`));
  const origin = { from, base, render, translation, fingerprint, excluded: exclusions.matched };
  const stays = (path: string): boolean => isUnread?.(path) === true || faults.some(({ file }) => file === path);
  const currentExclusions = new Exclusions(request.exclude);
  if (!request.force) checkLoss(request, converted.documents, (path) => stays(path) || currentExclusions.path(path));
  const named = isAddress(from) ? from : resolve(request.folder, from);
  const nothing = `${named} has nothing to import. Scout reads ${FORMAT_NAMES}.`;
  if (converted.documents.length === 0 && !(earlier && request.force))
    throw new Error([...converted.notes, nothing].join('\n'));

  const updated = updateSnapshot(earlier, converted.documents, origin, await loadLanguage(converted.language), stays);
  if (updated.vanished.length > 0)
    converted.notes.push(`Vanished from ${from}, with their entries: ${updated.vanished.join(', ')}.`);
  if (updated.dropped.length > 0)
    converted.notes.push(
      `Your aliases and phrasings for entries that have gone went with them: "${updated.dropped.join('", "')}".`,
    );
  return { ...converted, ...updated };
}

/** Imports a snapshot's files again if they have changed. A web site is fetched only when the owner asks. */
export async function refresh(
  earlier: NonNullable<ImportRequest['earlier']>,
  settings: Pick<ImportRequest, 'folder' | 'language' | 'exclude' | 'readings' | 'onSource'>,
): Promise<ImportResult | 'current' | 'missing'> {
  const { from, base, render, translation, fingerprint } = earlier.snapshot.imported;
  if (isAddress(from)) return 'current';
  const request = { ...settings, from, base, render, translation, earlier, onProgress: console.error };
  const [path, exclusions] = [resolve(request.folder, from), new Exclusions(request.exclude)];
  request.onSource?.(path);
  const gathered = existsSync(path) ? await gatherFiles(path, request.folder, exclusions, request.onSource) : undefined;
  if (!gathered?.files.length) return 'missing';
  if ((await fingerprintOf(gathered, request)) === fingerprint) return 'current';
  return importFetched(await fetchFolder(gathered, request, exclusions), request);
}
