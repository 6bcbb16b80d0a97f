import { join } from 'node:path';
import { DataFile, type PackageFile } from '../../core/knowledge/data-file.ts';
import { PackageError, readEach, type Fault, type Locator } from '../../core/knowledge/package-error.ts';
import type { Content } from '../../core/knowledge/references.ts';
import { contentSchema, type Entity } from '../../core/knowledge/schema.ts';
import type { BuildSettings } from '../../core/knowledge/settings.ts';
import { readSourceFile, writeAtomically } from '../files/files.ts';
import { roleOf } from './document/data-role.ts';
import type { Exclusions } from './document/exclusions.ts';
import { formatOf } from './document/formats.ts';
import type { ReadingCache } from './document/reading-cache.ts';
import { withoutLine, type Imported, type SourceFile } from './document/reading.ts';
import { decode } from './document/text.ts';
import { stylesheetLoader, type OnSource } from './gather.ts';
import { entityConflicts, joinDocuments } from './records/join.ts';
import { openConflicts } from './snapshot/conflicts.ts';
import { applyCorrections } from './snapshot/corrections.ts';
import { LossError } from './snapshot/loss.ts';
import { entryKey, isPlainText, snapshotSchema, type Snapshot } from './snapshot/snapshot.ts';
import { refresh } from './source.ts';

/** For callers that compile a package again when it changes. */
export interface LoadHooks {
  readings?: ReadingCache;
  onSource?: OnSource;
}

export interface FolderSettings extends BuildSettings, LoadHooks {
  folder: string;
  language: string;
  exclusions: Exclusions;
}

export interface FolderContents {
  contents: Content[];
  /** The files of approved wording. */
  reviewed: DataFile[];
  /** The imported facts that the owner's own files give another value for. */
  overridden: Fault[];
  /** What the owner has to settle after an import: conflicts, and corrections whose passage has gone. */
  unsettled: Fault[];
  /** The questions that the owner wants declined. */
  declined: string[];
  notes: string[];
}

/** Marks a page that Scout generated, such as a report saved in the package's folder. It is skipped without a note. */
const SCOUT_GENERATOR_TAG = '<meta name="generator" content="Scout';

type FileContent = Content & { path: string };
type List = 'entities' | 'passages';

export async function readText(folder: string, path: string): Promise<PackageFile> {
  return { path, text: decode(await readSourceFile(folder, path, 'data')) };
}

/** Wraps content so that faults still point to the right lines after entries are filtered out of it. */
function traceable(path: string, content: Omit<Content, 'file'>, locator: Locator): FileContent {
  const original: Record<List, object[]> = { entities: [...content.entities], passages: [...content.passages] };
  const file: Locator = {
    fault: ([list, at, ...rest], cause) => {
      const item = traced[list as List][at as number] ?? {};
      return locator.fault([list as List, original[list as List].indexOf(item), ...rest], cause);
    },
  };
  const traced: FileContent = { ...content, path, file };
  return traced;
}

function fromDocument(document: Imported): FileContent {
  const { path, entities, passages, defaults } = document;
  const content = { defaults, entities: entities.map(withoutLine), passages: passages.map(withoutLine) };
  return traceable(path, content, {
    fault: ([list, at], cause) => ({ file: path, line: document[list as List][at as number]?.line ?? 1, cause }),
  });
}

/** A snapshot's content. `exclude` is applied here too, so that it takes effect without fetching the site again. */
function fromSnapshot(path: string, file: DataFile, snapshot: Snapshot, exclusions: Exclusions): FileContent {
  const { entities, passages, imported } = snapshot;
  exclusions.markMatched(imported.excluded);
  const content = traceable(
    path,
    { entities, passages, defaults: imported.defaults, plain: isPlainText(snapshot) },
    file,
  );
  const excluded = new Set(
    Object.entries(imported.files).flatMap(([page, digests]) => (exclusions.path(page) ? Object.keys(digests) : [])),
  );
  // An entity that the owner has deleted takes its imported passages with it.
  const recorded = new Set(Object.values(imported.files).flatMap((digests) => Object.keys(digests)));
  content.entities = entities.filter(({ id }) => !excluded.has(entryKey('entities', id)));
  const present = new Set(content.entities.map(({ id }) => id));
  const isOrphan = (about?: string): boolean =>
    about !== undefined && recorded.has(entryKey('entities', about)) && !present.has(about);
  content.passages = passages.filter(({ id, about }) => !excluded.has(id) && !isOrphan(about));
  if (!present.has(content.defaults?.subject ?? '')) delete content.defaults;
  return content;
}

async function readSnapshot(
  earlier: PackageFile,
  file: DataFile,
  settings: FolderSettings,
  found: FolderContents,
): Promise<FileContent> {
  const { path } = earlier;
  const snapshot = file.read(snapshotSchema);
  const { from } = snapshot.imported;
  const result = await refresh({ text: earlier.text, snapshot }, settings).catch((error: unknown) => {
    if (!(error instanceof LossError)) throw error;
    found.notes.push(`${path}: ${error.message}`);
    return 'kept';
  });
  const use = (used: DataFile, read: Snapshot): FileContent => {
    found.unsettled.push(...openConflicts(read, used));
    return fromSnapshot(path, used, read, settings.exclusions);
  };
  if (result === 'missing')
    found.notes.push(`${path}: there is nothing to read at ${from}, so the last import is used.`);
  if (typeof result === 'string') return use(file, snapshot);

  found.notes.push(`${path}: brought up to date with ${from}.`, ...result.notes);
  // In a read-only folder, the build still uses the updated snapshot from memory.
  await writeAtomically(join(settings.folder, path), result.text).catch((error: Error) =>
    found.notes.push(`${path} was not saved: ${error.message}`),
  );
  const updated = new DataFile({ path, text: result.text });
  return use(updated, updated.read(snapshotSchema));
}

function overriddenFacts(imported: Content[], own: Entity[]): Fault[] {
  const byId = new Map(own.map((entity) => [entity.id, entity]));
  return imported.flatMap(({ file, entities }) =>
    entities.flatMap((entity, at) =>
      entityConflicts(byId.get(entity.id) ?? entity, entity).map(({ key, values: [used, unused] }) =>
        file.fault(
          ['entities', at, 'facts', key],
          `conflicting facts: the ${key} of "${entity.name}" is ${unused} here; your own ${used} is used`,
        ),
      ),
    ),
  );
}

function dropExcludedFacts({ entities }: Content, exclusions: Exclusions): void {
  for (const entity of exclusions.entries.length > 0 ? entities : []) {
    entity.facts &&= Object.fromEntries(Object.entries(entity.facts).filter(([key]) => !exclusions.column(key)));
    entity.complete &&= entity.complete.filter((key) => !exclusions.column(key));
  }
}

/** Reads a package's files: the owner's own YAML and JSON, snapshots of imports, and documents. */
export async function readContents(paths: string[], settings: FolderSettings): Promise<FolderContents> {
  const found: FolderContents = {
    contents: [],
    reviewed: [],
    overridden: [],
    unsettled: [],
    declined: [],
    notes: [],
  };
  const corrections: DataFile[] = [];
  const withStyles = stylesheetLoader(settings.folder, settings.onSource);
  const imported: FileContent[] = [];
  const documents: SourceFile[] = [];
  await readEach(paths, async (path) => {
    const format = formatOf(path);
    // Skip logs, test cases and style sheets without a note.
    if (/\.(jsonl|css)$/.test(path)) return;
    if (!format) return found.notes.push(`${path}: left out, since Scout does not read files of its type.`);
    const source = await readSourceFile(settings.folder, path, format);
    if (format === 'html' && Buffer.from(source.bytes.subarray(0, 500)).includes(SCOUT_GENERATOR_TAG)) return;
    if (format !== 'data') return documents.push(await withStyles(source));
    const text = decode(source);
    const file = new DataFile({ path, text });
    const role = roleOf(file);
    if (role === 'resume') documents.push(source);
    else if (role === 'reviewed') found.reviewed.push(file);
    else if (role === 'corrections') corrections.push(file);
    else if (role === 'snapshot') imported.push(await readSnapshot({ path, text }, file, settings, found));
    else if (role !== 'cases') found.contents.push({ file, ...file.read(contentSchema) });
  });
  if (documents.length > 0) {
    const converted = await (await import('./convert.ts')).convert(documents, settings);
    if (converted.faults.length > 0) throw new PackageError(converted.faults);
    imported.push(...converted.documents.map(fromDocument));
    found.notes.push(...converted.notes);
  }
  const own = found.contents.flatMap(({ entities }) => entities);
  found.overridden = overriddenFacts(imported, own);
  joinDocuments(imported, own);
  found.contents.push(...imported);
  for (const content of found.contents) dropExcludedFacts(content, settings.exclusions);
  const { declined, lapsed } = applyCorrections(corrections, found.contents);
  return { ...found, declined, unsettled: [...found.unsettled, ...lapsed] };
}
