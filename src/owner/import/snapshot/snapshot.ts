import { Document, isMap, isSeq, parseDocument } from 'yaml';
import { z } from 'zod';
import { escapeMarkdown } from '../../../core/knowledge/markdown.ts';
import {
  contentSchema,
  flag,
  formatSchema,
  listOf,
  text,
  texts,
  type Passage,
} from '../../../core/knowledge/schema.ts';
import type { Language } from '../../../core/language/language.ts';
import { unique } from '../../../core/language/text/text.ts';
import { withoutLine, type Imported } from '../document/reading.ts';
import {
  editedSearchFields,
  areSame,
  FACT_PREFIX,
  fieldsOf,
  isRewritten,
  mergeFields,
  mergeBaseOf,
  type Item,
  type Value,
} from './merge.ts';
import { changedSentences, sectionOfChunk, withoutSentences } from './upgrade.ts';

export const SNAPSHOT_FOLDER = 'imported';
/**
 * Format 3 records each field of an entry, and formats 1 and 2 only the whole. From format 2 on a passage is a whole
 * section, in Markdown. In format 1 it was a few sentences of plain text.
 */
const SNAPSHOT_FORMAT = 3;
const PLAIN_FORMAT = 1;

const HEADER = ` Written by \`scout init\`. Edit, add or delete entries as you like: importing again keeps your changes.
 Leave the last part, "imported", as it is. It tells your changes from the site's.`;

const recordSchema = z.strictObject({
  format: formatSchema(SNAPSHOT_FORMAT, 2, PLAIN_FORMAT),
  /** A web address, or a path from the package's folder. */
  from: z.string(),
  base: z.string().optional(),
  /** The pages are rendered in a browser (`--render`). */
  render: flag.optional(),
  /** Only the pages that are marked with the package's language are imported. */
  translation: flag.optional(),
  /** A digest of the files and options, so that a build can skip a source that has not changed. */
  fingerprint: z.string().optional(),
  excluded: z.array(z.string()).default([]),
  defaults: z.strictObject({ subject: z.string(), strengths: z.array(z.string()) }).optional(),
  /** For a section, the sentences that are left out because the owner changed them under format 1. */
  omitted: z.record(z.string(), z.array(z.string())).optional(),
  /** For each file, the digests of each entry as it was imported. */
  files: z.record(z.string(), z.record(z.string(), z.string())).default({}),
});

/**
 * A field that both the owner and the source changed, with the source's value. No `field` means the source deleted the
 * entry.
 */
const conflictSchema = z.strictObject({ id: text, field: text.optional(), source: texts.optional() });

export const snapshotSchema = contentSchema.extend({ conflicts: listOf(conflictSchema), imported: recordSchema });

export type Snapshot = z.output<typeof snapshotSchema>;
export type Origin = Pick<
  Snapshot['imported'],
  'from' | 'base' | 'render' | 'translation' | 'fingerprint' | 'excluded'
>;
type List = 'entities' | 'passages';
type Conflict = Snapshot['conflicts'][number];

export interface SnapshotUpdate {
  text: string;
  counts: { entities: number; passages: number; added: number; changed: number; removed: number };
  /** The files that had entries, and have none now. */
  vanished: string[];
  /** The owner's aliases and phrasings that were lost because the source deleted their entry. */
  dropped: string[];
}

/** An entry's key in `imported.files`. Entities get a prefix, since an entity and a passage may have the same id. */
export function entryKey(list: List, id: string): string {
  return list === 'entities' ? `=${id}` : id;
}

/** A fact with one value is written without a list around it. */
function toYamlValue(item: Item): object {
  if (!('facts' in item) || !item.facts) return item;
  const facts = Object.entries(item.facts).map(
    ([key, values]) => [key, values.length === 1 ? values[0] : values] as const,
  );
  return { ...item, facts: Object.fromEntries(facts) };
}

function entriesOf(documents: Imported[], list: List): Map<string, { item: Item; path: string }> {
  return new Map(
    documents.flatMap(({ path, [list]: items }) =>
      items.map((item) => [item.id, { item: withoutLine<Item>(item), path }]),
    ),
  );
}

export function isPlainText({ imported }: Snapshot): boolean {
  return imported.format === String(PLAIN_FORMAT);
}

/** Removes the sentences that the owner edited or deleted under format 1, so that importing does not bring them back. */
function withoutOmitted(
  documents: Imported[],
  old: Snapshot | undefined,
  language: Language,
): { documents: Imported[]; omitted?: Record<string, string[]> } {
  const omitted = new Map(Object.entries(old?.imported.omitted ?? {}));
  const present = new Map(old?.passages.map((passage) => [passage.id, passage]));
  const isChanged = (own: Passage | undefined, record: string): boolean => !own || isRewritten(own, record);
  const kept = documents.map((document) => {
    const current = new Set(document.passages.map(({ id }) => id));
    const earlier = Object.entries((old && isPlainText(old) && old.imported.files[document.path]) || {}).filter(
      ([id]) => !current.has(id),
    );
    const chunks = new Map(earlier.map(([id, mergeBase]) => [id, isChanged(present.get(id), mergeBase)]));
    const passages = document.passages.flatMap((section) => {
      const openings = unique([...(omitted.get(section.id) ?? []), ...changedSentences(section, chunks, language)]);
      if (openings.length > 0) omitted.set(section.id, openings);
      return withoutSentences(section, openings, language) ?? [];
    });
    return { ...document, passages };
  });
  return { documents: kept, omitted: omitted.size > 0 ? Object.fromEntries(omitted) : undefined };
}

function setField(document: Document, node: unknown, name: string, value: Value | undefined): void {
  if (!isMap(node)) return;
  const isFact = name.startsWith(FACT_PREFIX);
  if (isFact && !isMap(node.get('facts'))) node.set('facts', document.createNode({}));
  const path = isFact ? ['facts', name.slice(FACT_PREFIX.length)] : [name];
  if (value === undefined) node.deleteIn(path);
  else node.setIn(path, document.createNode(isFact && value.length === 1 ? value[0] : value));
}

/** The owner's value in a conflict. Undefined once they resolve it, by taking the source's value or deleting their own. */
export function disputedValue({ field, source }: Conflict, own: Item | undefined): Value | undefined {
  const fields = own && fieldsOf(own);
  const value = field ? fields?.get(field) : fields && (fields.get('text') ?? fields.get('name'));
  return value === undefined || (field && areSame([value].flat(), source)) ? undefined : value;
}

/**
 * Updates a snapshot by a three-way merge: a field takes the source's new value unless the owner has edited it.
 * `isUnread` names the files that could not be read this time, whose entries are kept.
 */
export function updateSnapshot(
  earlier: { text: string; snapshot: Snapshot } | undefined,
  imported: Imported[],
  origin: Origin,
  language: Language,
  isUnread: (path: string) => boolean = () => false,
): SnapshotUpdate {
  const old = earlier?.snapshot;
  const { documents, omitted } = withoutOmitted(imported, old, language);
  const document: Document = earlier
    ? // The text was validated when it was read, and the check for duplicate keys is quadratic.
      parseDocument(earlier.text, { schema: 'failsafe', uniqueKeys: false })
    : new Document({}, { schema: 'failsafe' });
  if (!earlier) document.commentBefore = HEADER;
  const recorded = new Map(
    Object.entries(old?.imported.files ?? {}).flatMap(([path, digests]) =>
      Object.entries(digests).map(([key, mergeBase]) => [key, { path, mergeBase }]),
    ),
  );
  const files = new Map<string, [string, string][]>();
  const record = (path: string, key: string, value: string): void => {
    if (!files.get(path)?.push([key, value])) files.set(path, [[key, value]]);
  };
  const counts = { entities: 0, passages: 0, added: 0, changed: 0, removed: 0 };
  const conflicts = new Map(old?.conflicts.map((each) => [`${each.id} ${each.field}`, each]));
  const dropped: string[] = [];

  for (const list of ['entities', 'passages'] as const) {
    const sequence = document.get(list);
    const present = new Map(
      (old?.[list] ?? []).map((item: Item, at) => [
        item.id,
        { item, node: isSeq(sequence) ? sequence.items[at] : undefined },
      ]),
    );
    const fresh = entriesOf(documents, list);
    const nodes = new Map<string, unknown>();
    for (const id of new Set([...fresh.keys(), ...present.keys()])) {
      const key = entryKey(list, id);
      const source = fresh.get(id);
      const own = present.get(id);
      const base = recorded.get(key);
      const stays = !source && base !== undefined && isUnread(base.path);
      if (source) record(source.path, key, mergeBaseOf(source.item));
      else if (stays) record(base.path, key, base.mergeBase);
      if (!own) {
        // An entry with a merge base but no copy in the snapshot was deleted by the owner, so it is not added again.
        if (source && !base)
          nodes.set(id, document.createNode(toYamlValue(source.item), { aliasDuplicateObjects: false }));
        counts.added += Number(!!source && !base);
        continue;
      }
      const isOwners = !base || isRewritten(own.item, base.mergeBase);
      if (old && isPlainText(old) && (isOwners || stays) && 'text' in own.item)
        setField(document, own.node, 'text', escapeMarkdown(own.item.text));
      if (source) {
        const merged = mergeFields(own.item, source.item, base?.mergeBase ?? '');
        for (const [name, value] of merged.updates) setField(document, own.node, name, value);
        const disputed = [...fieldsOf(own.item).keys()].filter((field) => conflicts.has(`${id} ${field}`));
        for (const field of [...disputed, ...merged.conflicts])
          conflicts.set(`${id} ${field}`, { id, field, source: [fieldsOf(source.item).get(field) ?? []].flat() });
        conflicts.delete(`${id} undefined`);
        counts.changed += Number(merged.updates.size > 0);
      } else if (base && !stays && !isOwners) {
        counts.removed++;
        const searchFields = editedSearchFields(own.item, base.mergeBase);
        const replacement = searchFields.size > 0 ? replacementOf(own.item, base.path, fresh, present) : undefined;
        const node = replacement && nodes.get(replacement);
        for (const [name, values] of searchFields) {
          const existing = isMap(node) ? ((node.toJSON() as Record<string, Value | undefined>)[name] ?? []) : undefined;
          if (existing) setField(document, node, name, unique([existing, values].flat()));
          else dropped.push(...[values].flat());
        }
        continue;
      } else if (base && !stays && !(old && isPlainText(old) && fresh.has(sectionOfChunk(id) ?? ''))) {
        for (const field of fieldsOf(own.item).keys()) conflicts.delete(`${id} ${field}`);
        conflicts.set(`${id} undefined`, { id });
      }
      nodes.set(id, own.node);
    }
    counts[list] = nodes.size;
    if (isSeq(sequence)) Object.assign(sequence, { items: [...nodes.values()], flow: false });
    else document.set(list, document.createNode([...nodes.values()]));
  }

  // An entity and a passage may have the same id.
  const items: Item[] = [...(old?.entities ?? []), ...(old?.passages ?? [])];
  const open = [...conflicts.values()].filter((each) =>
    items.some((item) => item.id === each.id && disputedValue(each, item) !== undefined),
  );
  for (const key of ['conflicts', 'imported']) document.delete(key);
  if (open.length > 0) document.set('conflicts', document.createNode(open));
  const defaults = documents.find((each) => each.defaults)?.defaults;
  const digests = Object.fromEntries([...files].map(([path, entries]) => [path, Object.fromEntries(entries)]));
  const flags = { render: origin.render ? 'true' : undefined, translation: origin.translation ? 'true' : undefined };
  document.set(
    'imported',
    document.createNode({ format: String(SNAPSHOT_FORMAT), ...origin, ...flags, defaults, omitted, files: digests }),
  );
  const vanished = Object.keys(old?.imported.files ?? {}).filter((path) => !files.has(path));
  return { text: document.toString({ lineWidth: 0 }), counts, vanished, dropped };
}

/**
 * The entry that replaces a removed one: the section that it was cut from, else the only new entry with the same title,
 * text or name, else (if untitled) the only new untitled passage in its file.
 */
function replacementOf(
  lost: Item,
  path: string,
  fresh: ReturnType<typeof entriesOf>,
  present: Map<string, unknown>,
): string | undefined {
  const section = sectionOfChunk(lost.id);
  if (section && fresh.has(section)) return section;
  const sharesField = (item: Item): boolean =>
    ['title', 'text', 'name'].some(
      (name) => fieldsOf(lost).has(name) && areSame(fieldsOf(lost).get(name), fieldsOf(item).get(name)),
    );
  const added = [...fresh.values()].filter(({ item }) => !present.has(item.id));
  const similar = added.filter(({ item }) => sharesField(item));
  const inFile = added.filter(
    (each) => each.path === path && 'text' in each.item && !('title' in lost && lost.title) && !each.item.title,
  );
  const [only, other] = similar.length > 0 ? similar : inFile;
  return other ? undefined : only?.item.id;
}
