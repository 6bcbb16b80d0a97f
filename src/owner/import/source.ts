import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { PackageError, type Fault } from '../../core/knowledge/package-error.ts';
import { loadLanguage } from '../../core/language/language.ts';
import type { Converted } from './convert.ts';
import { Exclusions } from './document/exclusions.ts';
import { FORMAT_NAMES, isPage } from './document/formats.ts';
import {
  withoutLine,
  type Imported,
  type ReadingCache,
  type SheetColumn,
  type SourceFile,
} from './document/reading.ts';
import { digest, slug } from './document/text.ts';
import { gatherFiles, type GatheredFiles, type OnSource } from './gather.ts';
import type { PublicationRecord } from './publication/record.ts';
import { isHeader } from './records/columns.ts';
import { fieldsOf, type Item } from './snapshot/merge.ts';
import { entryKey, updateSnapshot, type Origin, type Snapshot, type SnapshotUpdate } from './snapshot/snapshot.ts';

/** A passage with an unchanged id counts as edited, and not replaced, if it keeps this share of its words. */
const MIN_SHARED_WORDS = 1 / 3;

const wordsOf = (item: Item): string[] =>
  slug('text' in item ? item.text : [...fieldsOf(item).values()].flat().join(' ')).split('-');
const bigramsOf = (words: string[]): string[] => words.slice(1).map((word, at) => `${words[at]} ${word}`);
const shareIn = (some: string[], all: Set<string>): number =>
  some.filter((each) => all.has(each)).length / Math.max(1, some.length);

/** How many old entries are gone. An entry counts as moved or renamed if half of its bigrams are still in the import. */
function countLost(old: Item[], fresh: Item[]): number {
  const byId = new Map(fresh.map((item) => [item.id, item]));
  const changed = old.filter((item) => {
    const sameId = byId.get(item.id);
    return !sameId || ('text' in item && shareIn(wordsOf(item), new Set(wordsOf(sameId))) < MIN_SHARED_WORDS);
  });
  const bigrams = new Set(changed.length > 0 ? fresh.flatMap((item) => bigramsOf(wordsOf(item))) : []);
  return changed.filter((item) => shareIn(bigramsOf(wordsOf(item)), bigrams) < 1 / 2).length;
}

const DEFAULT_PAGE_LIMIT = 200;
/** Raised when the same files give other entries, so that a snapshot whose source is unchanged is updated too. */
const IMPORTER_VERSION = 3;
/** The columns that become no fact. */
const ROLE_COLUMNS = ['name', 'thing', 'id', 'type', 'aliases', 'url', 'question', 'answer'] as const;

export interface ImportRequest extends Pick<Origin, 'base' | 'render' | 'translation'> {
  folder: string;
  /** A web address, or a path from the package's folder. */
  from: string;
  language?: string;
  exclude: string[];
  include: string[];
  record: PublicationRecord;
  /** The snapshot that an earlier import of the same source left. */
  earlier?: { text: string; snapshot: Snapshot };
  limit?: number;
  /** Import a web site even if it seems to be down. */
  force?: boolean;
  onProgress?: (message: string) => void;
  readings?: ReadingCache;
  onSource?: OnSource;
}

/** A source's files. They are fetched once and shared by the packages for all of the site's languages. */
export interface FetchedSource {
  files: SourceFile[];
  unlinked?: SourceFile[];
  /** From a generator's settings. */
  siteName?: string;
  /** Where the site's root may redirect to, likeliest first. */
  redirects?: string[];
  notes: string[];
  /** The entries of `exclude` that matched a file. */
  excluded: string[];
  fingerprint?: string;
  /** Only for a crawl: whether a page may still exist though it was not fetched. */
  isUnread?: (path: string) => boolean;
  gone?: Set<string>;
}

export interface ImportResult extends SnapshotUpdate, Omit<Converted, 'faults'> {
  /** The sheets that have columns which the owner has not seen. Each keeps its earlier entries until they have. */
  unseen: Fault[];
}

export function isAddress(from: string): boolean {
  return /^https?:\/\//i.test(from);
}

async function fingerprintOf(
  { root, files, scripts }: GatheredFiles,
  { base, exclude, include, render }: ImportRequest,
): Promise<string> {
  const digests = files.map(({ bytes, ...rest }) => [digest(bytes, 16), digest(JSON.stringify(rest), 16)]);
  for (const path of render ? scripts : []) digests.push([path, digest(await readFile(join(root, path)), 16)]);
  return digest(JSON.stringify([IMPORTER_VERSION, base, exclude, include, digests]), 16);
}

const importedPaths = ({ earlier }: ImportRequest): string[] => Object.keys(earlier?.snapshot.imported.files ?? {});

function gather(request: ImportRequest, exclusions: Exclusions): Promise<GatheredFiles> {
  const { folder, from, base, include, record, onSource } = request;
  const kept = record.keptIn(from, importedPaths(request));
  const wasSite = record.sites.has(from) || importedPaths(request).some(isPage);
  const choices = { packageFolder: folder, base, exclusions, inclusions: new Exclusions(include, true), kept, wasSite };
  return gatherFiles(resolve(folder, from), choices, onSource);
}

async function fetchFolder(
  gathered: GatheredFiles,
  request: ImportRequest,
  exclusions: Exclusions,
): Promise<FetchedSource> {
  const { render, base = '/', onProgress = () => {} } = request;
  const { root, notes, unlinked, siteName, redirects } = gathered;
  const files = render
    ? await (await import('./web/render.ts')).renderFiles(root, gathered.files, base, onProgress)
    : gathered.files;
  return {
    files,
    unlinked,
    siteName,
    redirects,
    notes,
    excluded: exclusions.matched,
    fingerprint: await fingerprintOf(gathered, request),
  };
}

/** Reads a site, a folder or a file. It writes nothing. */
export async function fetchSource(request: ImportRequest): Promise<FetchedSource> {
  const { from, render, limit = DEFAULT_PAGE_LIMIT, onProgress = () => {} } = request;
  const exclusions = new Exclusions(request.exclude);
  if (!isAddress(from)) return fetchFolder(await gather(request, exclusions), request, exclusions);
  const { crawl } = await import('./web/crawl.ts');
  const options = { limit, exclusions, onProgress, known: importedPaths(request) };
  const crawled = render
    ? await (
        await import('./web/render.ts')
      ).withBrowser(onProgress, (renderPage) => crawl(from, { ...options, render: renderPage }))
    : await crawl(from, options);
  return { ...crawled, notes: [], excluded: exclusions.matched };
}

/**
 * Throws if a web site seems to be down, as when it serves a maintenance page with status 200: most of its entries would
 * be lost, and most of its first page's too. Pages that it has withdrawn or that failed (`isExempt`) do not count.
 */
function checkOutage(
  { earlier, from, folder }: ImportRequest,
  [first]: SourceFile[],
  documents: Imported[],
  isExempt: (path: string) => boolean,
): void {
  const { entities = [], passages = [], imported } = earlier?.snapshot ?? {};
  const fresh = documents.flatMap((each) => [...each.entities.map(withoutLine), ...each.passages.map(withoutLine)]);
  const lossIn = (paths: string[]): { lost: number; of: number } => {
    const keys = new Set(paths.flatMap((path) => Object.keys(imported?.files[path] ?? {})));
    const old = [
      ...entities.filter(({ id }) => keys.has(entryKey('entities', id))),
      ...passages.filter(({ id }) => keys.has(id)),
    ];
    return { lost: countLost(old, fresh), of: old.length };
  };
  const paths = Object.keys(imported?.files ?? {}).filter((path) => !isExempt(path));
  const all = lossIn(paths);
  const start = lossIn(paths.filter((path) => path === first?.path));
  if (all.lost * 2 <= all.of || (start.of > 0 && start.lost * 2 <= start.of)) return;
  throw new Error(
    `${all.lost} of the ${all.of} entries from ${from} would go, as if it were down, so the last import is kept.` +
      ` If that is meant, run: scout init ${folder} --force`,
  );
}

/** For an import from before columns were recorded: whether its snapshot shows a trace of the column. */
function wasImported({
  earlier,
}: ImportRequest): ((column: SheetColumn, path: string) => boolean | undefined) | undefined {
  if (!earlier) return undefined;
  const { entities, passages, imported } = earlier.snapshot;
  const names = new Set(
    [
      ...entities.flatMap(({ facts = {} }) => Object.keys(facts)),
      ...passages.map(({ id }) => id.split('/').at(-1) ?? ''),
    ].map(slug),
  );
  return ({ key, header, isFirst }, path) =>
    path in imported.files
      ? isFirst ||
        [key, header].some((name) => names.has(slug(name))) ||
        ROLE_COLUMNS.some((list) => isHeader(list, key))
      : undefined;
}

/** Converts a source's files and merges them into the snapshot's text. It writes nothing. */
export async function importFetched(
  { files, unlinked, siteName, redirects, notes, excluded, fingerprint, isUnread, gone }: FetchedSource,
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
    unlinked,
    siteName,
    redirects,
  });
  // A crawl skips a bad page. A bad local file stops the import, since the owner can fix it.
  if (faults.length > 0 && (!isUnread || converted.documents.length === 0)) throw new PackageError(faults);
  converted.notes.push(...notes, ...faults.map(({ file, cause }) => `${file}: not read, since it ${cause}.`));
  const unseen = request.record.update(from, converted.documents, exclusions, wasImported(request));
  const stays = (path: string): boolean =>
    isUnread?.(path) === true || [...faults, ...unseen].some(({ file }) => file === path);
  const isWithdrawn = (path: string): boolean =>
    !!gone?.has(path) || converted.withheld.includes(path) || new Exclusions(request.exclude).path(path);
  if (gone && !request.force)
    checkOutage(request, files, converted.documents, (path) => stays(path) || isWithdrawn(path));
  const named = isAddress(from) ? from : resolve(request.folder, from);
  if (converted.documents.length === 0 && !earlier)
    throw new Error([...converted.notes, `${named} has nothing to import. Scout reads ${FORMAT_NAMES}.`].join('\n'));

  // Without a fingerprint, the next command reads the source again and finds the unseen columns again.
  const origin = {
    from,
    base,
    render,
    translation,
    fingerprint: unseen.length > 0 ? undefined : fingerprint,
    excluded: exclusions.matched,
  };
  const documents = converted.documents.filter(({ path }) => !stays(path));
  const updated = updateSnapshot(earlier, documents, origin, await loadLanguage(converted.language), stays);
  if (updated.vanished.length > 0)
    converted.notes.push(`Vanished from ${from}, with their entries: ${updated.vanished.join(', ')}.`);
  if (updated.dropped.length > 0)
    converted.notes.push(
      `Your aliases and phrasings for entries that have gone went with them: "${updated.dropped.join('", "')}".`,
    );
  return { ...converted, ...updated, unseen };
}

/** Imports a snapshot's files again if they have changed. A web site is fetched only when the owner asks. */
export async function refresh(
  earlier: NonNullable<ImportRequest['earlier']>,
  settings: Pick<ImportRequest, 'folder' | 'language' | 'exclude' | 'include' | 'record' | 'readings' | 'onSource'>,
): Promise<ImportResult | 'current' | 'missing'> {
  const { from, base, render, translation, fingerprint } = earlier.snapshot.imported;
  if (isAddress(from)) return 'current';
  const request = { ...settings, from, base, render, translation, earlier, onProgress: console.error };
  const path = resolve(request.folder, from);
  const exclusions = new Exclusions(request.exclude);
  request.onSource?.(path);
  if (!existsSync(path)) return 'missing';
  const gathered = await gather(request, exclusions);
  // An emptied folder may be a site that has not been built yet.
  if (gathered.files.length === 0 && (await readdir(path).catch(() => undefined))?.length === 0) return 'missing';
  if (request.record.sources.has(from) && (await fingerprintOf(gathered, request)) === fingerprint) return 'current';
  return importFetched(await fetchFolder(gathered, request, exclusions), request);
}
