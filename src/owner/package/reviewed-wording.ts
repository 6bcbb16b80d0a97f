import { z } from 'zod';
import type { DataFile } from '../../core/knowledge/data-file.ts';
import { PackageError } from '../../core/knowledge/package-error.ts';
import { formatSchema, listOf, text, texts } from '../../core/knowledge/schema.ts';
import type { Reviewed } from '../../core/knowledge/settings.ts';
import type { Source } from '../../core/knowledge/sources.ts';
import { digest, slug } from '../import/document/text.ts';
import { sectionOfChunk } from '../import/snapshot/upgrade.ts';

export const STORE_FORMAT = 1;
export const REVIEWED_FILE = 'reviewed.yaml';
/** Limits both the approved wording, which every visitor downloads, and the quarantine, which the owner has to read. */
export const MAX_ENTRIES = 200;

/** Wording with its provenance. It holds nothing that a visitor typed. */
export const entrySchema = z.strictObject({
  id: text,
  text,
  replaces: text,
  sources: texts,
  /** A digest of the sources when the wording was proposed. If it no longer matches, the wording has lapsed. */
  basis: text,
  /** Why the answer was taken to be weak. */
  reason: text,
  model: text,
  proposed: text,
  /** Scores that earlier releases wrote. They are accepted so that those files still load. */
  entailment: z.coerce.number().optional(),
  scores: z.tuple([z.coerce.number(), z.coerce.number()]).optional(),
  approved: text.optional(),
});

export type Entry = z.output<typeof entrySchema>;
type FindSource = (id: string) => Source | undefined;

const reviewedSchema = z.strictObject({ format: formatSchema(STORE_FORMAT), reviewed: listOf(entrySchema) });

export function entryId({ replaces, sources }: Pick<Entry, 'replaces' | 'sources'>): string {
  return digest(JSON.stringify([replaces, sources]));
}

export function sourcesDigest(ids: string[], find: FindSource): string {
  const sources = ids
    .map(find)
    .map(
      (source) =>
        source && [
          source.title,
          source.markdown ?? source.text,
          source.entity?.name,
          source.strength,
          source.fact?.complete,
        ],
    );
  return digest(JSON.stringify(sources), 16);
}

/**
 * Imports of format 1 cut a section into passages with their own ids. For an entry that cites such a passage, returns
 * the section, if it still contains the replaced text.
 */
function movedTo({ sources: [id = '', other], replaces }: Entry, find: FindSource): Source | undefined {
  const section = other || find(id) ? undefined : find(sectionOfChunk(id) ?? '');
  return section && slug(section.text).includes(slug(replaces)) ? section : undefined;
}

/** Whether the entry's sources have changed since it was proposed, so that its wording may be out of date. */
export function hasLapsed(entry: Entry, find: FindSource): boolean {
  return sourcesDigest(entry.sources, find) !== entry.basis && !movedTo(entry, find);
}

export function readReviewed(file: DataFile): Entry[] {
  const { reviewed } = file.read(reviewedSchema);
  if (reviewed.length <= MAX_ENTRIES) return reviewed;
  throw new PackageError([
    file.fault(['reviewed', MAX_ENTRIES], `holds more than ${MAX_ENTRIES} entries; delete some`),
  ]);
}

/** The entries that have not lapsed, reduced to the fields that go in the bundle. */
export function servable(entries: Entry[], find: FindSource): Reviewed[] {
  return entries
    .filter((entry) => !hasLapsed(entry, find))
    .map((entry) => {
      const section = movedTo(entry, find);
      return { replaces: entry.replaces, sources: section ? [section.id] : entry.sources, text: entry.text };
    });
}
