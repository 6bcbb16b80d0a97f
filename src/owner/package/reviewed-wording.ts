import { z } from 'zod';
import type { DataFile } from '../../core/knowledge/data-file.ts';
import { PackageError } from '../../core/knowledge/package-error.ts';
import { formatSchema, listOf, text, texts } from '../../core/knowledge/schema.ts';
import type { Reviewed } from '../../core/knowledge/settings.ts';
import type { Source } from '../../core/knowledge/sources.ts';
import { digest, slug } from '../import/document/text.ts';
import { sectionOfPiece } from '../import/snapshot/upgrade.ts';

export const STORE_FORMAT = 1;
export const REVIEWED_FILE = 'reviewed.yaml';
/** For the approved wording, which every visitor downloads, and for the quarantine, which someone has to read. */
export const MOST_ENTRIES = 200;

/** Wording with its provenance. It holds nothing that a visitor typed. */
export const entrySchema = z.strictObject({
  id: text,
  text,
  replaces: text,
  sources: texts,
  /** A digest of the sources as they stood. */
  basis: text,
  /** Why the answer was taken to be weak. */
  reason: text,
  model: text,
  proposed: text,
  /** How surely the entailment model finds the wording in its source. */
  entailment: z.coerce.number().optional(),
  /** The readability that the first release recorded. */
  scores: z.tuple([z.coerce.number(), z.coerce.number()]).optional(),
  approved: text.optional(),
});

export type Entry = z.output<typeof entrySchema>;
export type FindSource = (id: string) => Source | undefined;

const reviewedSchema = z.strictObject({ format: formatSchema(STORE_FORMAT), reviewed: listOf(entrySchema) });

export function entryId({ replaces, sources }: Pick<Entry, 'replaces' | 'sources'>): string {
  return digest(JSON.stringify([replaces, sources]));
}

export function basisOf(ids: string[], find: FindSource): string {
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

/** The section that now holds the entry's words, where its source was a passage of an import of format 1. */
function movedTo({ sources: [id = '', other], replaces }: Entry, find: FindSource): Source | undefined {
  const section = other || find(id) ? undefined : find(sectionOfPiece(id) ?? '');
  return section && slug(section.text).includes(slug(replaces)) ? section : undefined;
}

export function hasLapsed(entry: Entry, find: FindSource): boolean {
  return basisOf(entry.sources, find) !== entry.basis && !movedTo(entry, find);
}

export function readReviewed(file: DataFile): Entry[] {
  const { reviewed } = file.read(reviewedSchema);
  if (reviewed.length <= MOST_ENTRIES) return reviewed;
  throw new PackageError([
    file.fault(['reviewed', MOST_ENTRIES], `holds more than ${MOST_ENTRIES} entries; delete some`),
  ]);
}

/** What the bundle gets of the entries whose sources have not changed. */
export function servable(entries: Entry[], find: FindSource): Reviewed[] {
  return entries
    .filter((entry) => !hasLapsed(entry, find))
    .map((entry) => {
      const section = movedTo(entry, find);
      return { replaces: entry.replaces, sources: section ? [section.id] : entry.sources, text: entry.text };
    });
}
