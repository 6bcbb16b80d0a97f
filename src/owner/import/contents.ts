import { join } from 'node:path';
import { DataFile, type PackageFile } from '../../core/knowledge/data-file.ts';
import { PackageError, readEach, type Fault, type Locator } from '../../core/knowledge/package-error.ts';
import type { Content } from '../../core/knowledge/references.ts';
import { contentSchema, type Entity } from '../../core/knowledge/schema.ts';
import type { BuildSettings } from '../../core/knowledge/settings.ts';
import { readSourceFile, writeAtomically } from '../files/files.ts';
import { roleOf } from './document/data.ts';
import type { Exclusions } from './document/exclusions.ts';
import { formatOf, isPage } from './document/formats.ts';
import { withoutLine, type Imported, type ReadingCache, type SourceFile } from './document/reading.ts';
import { decode } from './document/text.ts';
import { stylesheetLoader, type OnSource } from './gather.ts';
import { settle, staleEdits, staleEntities, type StaleOverride } from './publication/overrides.ts';
import { OWN_FOLDER, PublicationRecord, RECORD_FILE } from './publication/record.ts';
import { columnOf } from './records/columns.ts';
import { entityConflicts, joinDocuments } from './records/join.ts';
import { applyCorrections } from './publication/corrections.ts';
import { entryKey, isPlainText, snapshotSchema, type Snapshot } from './snapshot/snapshot.ts';
import { refresh } from './source.ts';

/** For callers that compile a package again when it changes. */
export interface LoadHooks {
  readings?: ReadingCache;
  onSource?: OnSource;
  /** Takes new columns as named by the owner. */
  accepts?: boolean;
}

interface FolderSettings extends BuildSettings, LoadHooks {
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
  /** What stops a build: conflicts, and columns that the owner has not seen. */
  unsettled: Fault[];
  /** The sources that are not there. These stop a build too, since they may have been withdrawn. */
  missing: Fault[];
  /** The overrides that are left out, since their source has gone. */
  lapsed: Fault[];
  /** How many pages are published, and each other file with its columns. */
  published: { pages: number; files: Map<string, string[] | undefined> };
  /** The questions that the owner wants declined. */
  declined: string[];
  /** The questions that the owner has given a source for, each with its id. */
  corrected: [string, string][];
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
    { entities, passages, defaults: imported.defaults, plain: isPlainText(snapshot), isImported: true },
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

interface ReadSnapshot {
  content: FileContent;
  snapshot: Snapshot;
  /** The snapshot before it was brought up to date. */
  earlier: Snapshot;
  stale: StaleOverride[];
}

async function readSnapshot(
  { path, text }: PackageFile,
  file: DataFile,
  settings: FolderSettings & { record: PublicationRecord },
  found: FolderContents,
): Promise<ReadSnapshot> {
  const earlier = file.read(snapshotSchema);
  const { from } = earlier.imported;
  const result = await refresh({ text, snapshot: earlier }, settings);
  const use = (used: DataFile, snapshot: Snapshot): ReadSnapshot => ({
    content: fromSnapshot(path, used, snapshot, settings.exclusions),
    snapshot,
    earlier,
    stale: staleEdits(snapshot, used),
  });
  if (result === 'missing' && !settings.include.includes(path)) {
    const remedy = `If it is withdrawn, delete ${path}. To go on publishing its last import, list that file under "include" in scout.yaml`;
    found.missing.push(file.fault(['imported', 'from'], `there is nothing to read at ${from}. ${remedy}`));
  }
  if (typeof result === 'string') return use(file, earlier);

  found.unsettled.push(...result.unseen);
  if (result.text === text) return use(file, earlier);
  found.notes.push(`${path}: brought up to date with ${from}.`, ...result.notes);
  await writeAtomically(join(settings.folder, path), result.text).catch(noteUnsaved(path, found));
  const updated = new DataFile({ path, text: result.text });
  return use(updated, updated.read(snapshotSchema));
}

/** In a read-only folder, the build goes on from memory. */
const noteUnsaved =
  (path: string, { notes }: FolderContents) =>
  (error: Error): void =>
    void notes.push(`${path} was not saved: ${error.message}`);

function summarise(
  sources: [from: string, paths: string[]][],
  record: PublicationRecord,
  exclusions: Exclusions,
): FolderContents['published'] {
  const published: FolderContents['published'] = { pages: 0, files: new Map() };
  const isShown = (label: string): boolean =>
    ![label, ...label.split(': ')].some((name) => exclusions.column(name) || exclusions.column(columnOf(name).key));
  for (const [from, paths] of sources)
    for (const path of paths.filter((each) => !exclusions.path(each))) {
      const file = record.sources.get(from)?.get(path);
      if (file ?? (formatOf(path) && !isPage(path))) published.files.set(path, file?.columns?.filter(isShown));
      else published.pages++;
    }
  return published;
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
    missing: [],
    lapsed: [],
    published: { pages: 0, files: new Map() },
    declined: [],
    corrected: [],
    notes: [],
  };
  const corrections: DataFile[] = [];
  const withStyles = stylesheetLoader(settings.folder, settings.onSource);
  const record = new PublicationRecord(settings.folder, settings.accepts);
  const snapshots: ReadSnapshot[] = [];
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
    if (role === 'resume' || role === 'api') documents.push(source);
    else if (role === 'reviewed') found.reviewed.push(file);
    else if (role === 'corrections') corrections.push(file);
    else if (role === 'snapshot')
      snapshots.push(await readSnapshot({ path, text }, file, { ...settings, record }, found));
    else if (role !== 'cases') found.contents.push(traceable(path, file.read(contentSchema), file));
  });
  const converted =
    documents.length > 0 ? await (await import('./convert.ts')).convert(documents, settings) : undefined;
  if (converted?.faults.length) throw new PackageError(converted.faults);
  found.notes.push(...(converted?.notes ?? []));
  const unseen = record.update(OWN_FOLDER, converted?.documents ?? [], settings.exclusions);
  const seen = converted?.documents.filter(({ path }) => !unseen.some(({ file }) => file === path)) ?? [];
  const imported = [...snapshots.map(({ content }) => content), ...seen.map(fromDocument)];

  const entitiesOf = (contents: Pick<Content, 'entities'>[]): Entity[] => contents.flatMap(({ entities }) => entities);
  const edits = settle(
    snapshots.flatMap(({ stale }) => stale),
    [...found.contents, ...imported],
  );
  const isDeleted = (id: string): boolean =>
    snapshots.some(
      ({ snapshot }) =>
        Object.values(snapshot.imported.files).some((entries) => entryKey('entities', id) in entries) &&
        !snapshot.entities.some((entity) => entity.id === id),
    );
  const twins = { now: entitiesOf(imported), earlier: entitiesOf(snapshots.map(({ earlier }) => earlier)), isDeleted };
  const sameIds = settle(staleEntities(entitiesOf(found.contents), twins, record), found.contents);
  const own = entitiesOf(found.contents);
  found.overridden = overriddenFacts(imported, own);
  joinDocuments(imported, own);
  found.contents.push(...imported);
  for (const content of found.contents) dropExcludedFacts(content, settings.exclusions);
  const { declined, corrected, stale } = applyCorrections(corrections, found.contents);
  const settled = [edits, sameIds, settle(stale, [])];

  const sources = snapshots.map(
    ({
      snapshot: {
        imported: { from, files },
      },
    }): [string, string[]] => [from, Object.keys(files)],
  );
  sources.push([OWN_FOLDER, seen.map(({ path }) => path)]);
  for (const from of record.sources.keys())
    if (!sources.some(([each]) => each === from) && from !== OWN_FOLDER) record.sources.delete(from);
  await record.save().catch(noteUnsaved(RECORD_FILE, found));
  return {
    ...found,
    declined,
    corrected,
    unsettled: [...found.unsettled, ...unseen, ...settled.flatMap(({ conflicts }) => conflicts)],
    lapsed: settled.flatMap(({ lapsed }) => lapsed),
    published: summarise(sources, record, settings.exclusions),
  };
}
