import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { PackageError } from '../../core/knowledge/package-error.ts';
import { loadLanguage } from '../../core/language/language.ts';
import type { Converted } from './convert.ts';
import { Exclusions } from './document/exclusions.ts';
import { FORMAT_NAMES } from './document/formats.ts';
import { someOf } from './document/omissions.ts';
import type { ReadingCache } from './document/reading-cache.ts';
import { withoutLine, type Imported, type SourceFile } from './document/reading.ts';
import { digest } from './document/text.ts';
import { gatherFiles, type Gathered } from './gather.ts';
import { countLost, LossError } from './snapshot/loss.ts';
import { entryKey, updateSnapshot, type Origin, type Snapshot, type Updated } from './snapshot/snapshot.ts';

export const DEFAULT_PAGE_LIMIT = 200;

export interface ImportRequest extends Pick<Origin, 'base' | 'render' | 'translation'> {
  folder: string;
  /** A web address, or a path from the package's folder. */
  from: string;
  language?: string;
  exclude: string[];
  /** The snapshot that an earlier import of the same source left. */
  earlier?: { text: string; snapshot: Snapshot };
  limit?: number;
  /** Goes on though most of the earlier import would be lost. */
  force?: boolean;
  onProgress?: (message: string) => void;
  readings?: ReadingCache;
}

/** A source's files, which a site's packages for each language share. */
export interface Fetched {
  files: SourceFile[];
  notes: string[];
  /** The entries of `exclude` that matched a file. */
  excluded: string[];
  fingerprint?: string;
  /** Set on a crawl. */
  isUnread?: (path: string) => boolean;
}

export type ImportResult = Updated & Omit<Converted, 'faults'>;

export function isAddress(from: string): boolean {
  return /^https?:\/\//i.test(from);
}

async function fingerprintOf(
  { root, files, scripts }: Gathered,
  { base, exclude, render }: ImportRequest,
): Promise<string> {
  const digests = files.map(({ path, bytes, published, stylesheets }) =>
    [path, digest(bytes, 16), published ?? [], stylesheets ? digest(Object.values(stylesheets).join()) : []].flat(),
  );
  for (const path of render ? scripts : []) digests.push([path, digest(await readFile(join(root, path)), 16)]);
  return digest(JSON.stringify([base, exclude, digests]), 16);
}

async function fetchFolder(gathered: Gathered, request: ImportRequest, exclusions: Exclusions): Promise<Fetched> {
  const { render, base = '/', onProgress = () => {} } = request;
  const { root, notes } = gathered;
  const files = render
    ? await (await import('./web/render.ts')).renderFiles(root, gathered.files, base, onProgress)
    : gathered.files;
  return { files, notes, excluded: exclusions.matched, fingerprint: await fingerprintOf(gathered, request) };
}

/** Reads a site, a folder or a file. It writes nothing. */
export async function fetchSource(request: ImportRequest): Promise<Fetched> {
  const { folder, from, render, limit = DEFAULT_PAGE_LIMIT, onProgress = () => {} } = request;
  const exclusions = new Exclusions(request.exclude);
  if (!isAddress(from))
    return fetchFolder(await gatherFiles(resolve(folder, from), folder, exclusions), request, exclusions);
  const { crawl } = await import('./web/crawl.ts');
  const options = { limit, exclusions, onProgress };
  const crawled = render
    ? await (
        await import('./web/render.ts')
      ).withBrowser(onProgress, (draw) => crawl(from, { ...options, render: draw }))
    : await crawl(from, options);
  return { ...crawled, notes: [], excluded: exclusions.matched };
}

/** Throws if most of what was imported would go, but for what is excluded now or could not be read. */
function checkLoss(
  { earlier, from, folder }: ImportRequest,
  documents: Imported[],
  isSpared: (path: string) => boolean,
): void {
  const { entities = [], passages = [], imported } = earlier?.snapshot ?? {};
  const files = Object.entries(imported?.files ?? {});
  const keys = new Set(files.flatMap(([path, digests]) => (isSpared(path) ? [] : Object.keys(digests))));
  const old = [
    ...entities.filter(({ id }) => keys.has(entryKey('entities', id))),
    ...passages.filter(({ id }) => keys.has(id)),
  ];
  const lost = countLost(
    old,
    documents.flatMap((each) => [...each.entities.map(withoutLine), ...each.passages.map(withoutLine)]),
  );
  // A file of one entry that has been written anew is no outage.
  if (lost * 2 <= old.length || (lost === 1 && !isAddress(from))) return;
  const vanished = files
    .map(([path]) => path)
    .filter((path) => !isSpared(path) && !documents.some((each) => each.path === path));
  throw new LossError(
    `${lost} of the ${old.length} entries from ${from} would go, so the last import is kept.` +
      (vanished.length > 0 ? ` Vanished: ${someOf(vanished)}.` : '') +
      ` If that is meant, run: scout init ${folder} --force`,
  );
}

/** Makes a snapshot's text of a source's files. It writes nothing. */
export async function importFetched(
  { files, notes, excluded, fingerprint, isUnread }: Fetched,
  request: ImportRequest,
): Promise<ImportResult> {
  const { from, base, render, translation, language, earlier, readings } = request;
  const exclusions = new Exclusions(request.exclude);
  exclusions.credit(excluded);
  const { convert } = await import('./convert.ts');
  const { faults, ...converted } = await convert(files, {
    language,
    isTranslation: translation,
    hasTranslations: true,
    base,
    exclusions,
    readings,
  });
  // One bad page should not cost a whole crawl. A bad file can be mended, so it stops the import.
  if (faults.length > 0 && (!isUnread || converted.documents.length === 0)) throw new PackageError(faults);
  converted.notes.push(...notes, ...faults.map(({ file, cause }) => `${file}: not read, since it ${cause}.`));
  const origin = { from, base, render, translation, fingerprint, excluded: exclusions.matched };
  const stays = (path: string): boolean => isUnread?.(path) === true || faults.some(({ file }) => file === path);
  const spared = new Exclusions(request.exclude);
  if (!request.force) checkLoss(request, converted.documents, (path) => stays(path) || spared.path(path));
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
  settings: Pick<ImportRequest, 'folder' | 'language' | 'exclude' | 'readings'>,
): Promise<ImportResult | 'current' | 'missing'> {
  const { from, base, render, translation, fingerprint } = earlier.snapshot.imported;
  if (isAddress(from)) return 'current';
  const request = { ...settings, from, base, render, translation, earlier, onProgress: console.error };
  const [path, exclusions] = [resolve(request.folder, from), new Exclusions(request.exclude)];
  const gathered = existsSync(path) ? await gatherFiles(path, request.folder, exclusions) : undefined;
  if (!gathered?.files.length) return 'missing';
  if ((await fingerprintOf(gathered, request)) === fingerprint) return 'current';
  return importFetched(await fetchFolder(gathered, request, exclusions), request);
}
