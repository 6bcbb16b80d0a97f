/** What a package published when it was last read, so that a change which the owner has not seen is noticed. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import { DataFile } from '../../../core/knowledge/data-file.ts';
import type { Fault } from '../../../core/knowledge/package-error.ts';
import { flag, formatSchema, texts } from '../../../core/knowledge/schema.ts';
import { writeAtomically } from '../../files/files.ts';
import type { Exclusions } from '../document/exclusions.ts';
import type { Imported, SheetColumn } from '../document/reading.ts';
import { slug } from '../document/text.ts';
import { readIfThere } from './access.ts';

export const RECORD_FILE = '.published.yaml';
/** The source that stands for the documents in the package's own folder. */
export const OWN_FOLDER = '.';
const RECORD_FORMAT = 1;
const HEADER =
  '# Written by Scout: the files and columns that are published, and the imported facts that you override. Commit it.\n';

const mapOf = <Value extends z.ZodType>(value: Value): z.ZodType<Map<string, z.output<Value>>> =>
  z
    .preprocess((given) => given || {}, z.record(z.string(), value))
    .transform((record) => new Map(Object.entries(record)));

const recordSchema = z.strictObject({
  format: formatSchema(RECORD_FORMAT).optional(),
  /** For each source, its files other than pages. One that is `kept` has no link to it, and is not under `include`. */
  sources: mapOf(mapOf(z.strictObject({ kept: flag.optional(), columns: texts.optional() }))),
  /** The sources that have had pages, so that their other files need a link even if no page is left. */
  sites: texts.default([]).transform((sources) => new Set(sources)),
  /** For each entity that is both imported and the owner's own, the two values of each fact that both have. */
  overrides: mapOf(mapOf(z.strictObject({ own: texts, source: texts }))),
});

type Recorded = z.output<typeof recordSchema>;

const labelOf = ({ sheet, header }: SheetColumn): string => (sheet ? `${sheet}: ${header}` : header);

export class PublicationRecord {
  readonly sources: Recorded['sources'];
  readonly sites: Recorded['sites'];
  readonly overrides: Recorded['overrides'];
  readonly file: DataFile;
  private readonly text: string;

  /** With `accepts`, new columns are taken as named by the owner. */
  constructor(
    private readonly folder: string,
    private readonly accepts = false,
  ) {
    this.text = readIfThere(join(folder, RECORD_FILE));
    this.file = new DataFile({ path: RECORD_FILE, text: this.text });
    ({ sources: this.sources, sites: this.sites, overrides: this.overrides } = this.file.read(recordSchema));
  }

  /** The files that stay though no page links to them. An import from before there was a record keeps all that it had. */
  keptIn(source: string, imported: string[]): string[] {
    const files = this.sources.get(source);
    return files ? [...files].flatMap(([path, { kept }]) => (kept ? path : [])) : imported;
  }

  /**
   * Records a source's files, and returns a fault for each that has a column which came after the file was
   * first published. A web site's files are public already. `wasImported` stands in for a missing record.
   */
  update(
    source: string,
    documents: Imported[],
    exclusions: Exclusions,
    wasImported?: (column: SheetColumn, path: string) => boolean | undefined,
  ): Fault[] {
    const before = this.sources.get(source);
    const files: NonNullable<typeof before> = new Map();
    const faults = documents.flatMap(({ path, standing, columns: all }): Fault[] => {
      if (standing === 'page') return [];
      const known = before?.get(path)?.columns?.map(slug);
      const isSeen = (column: SheetColumn): boolean =>
        known?.includes(slug(labelOf(column))) ??
        (before ? undefined : wasImported?.(column, path)) ??
        (standing !== 'kept' || !(before ?? wasImported));
      const isExcluded = ({ key, header }: SheetColumn): boolean =>
        [key, header].some((name) => exclusions.column(name));
      const unseen =
        this.accepts || URL.canParse(source)
          ? []
          : (all?.filter((column) => !isSeen(column) && !isExcluded(column)) ?? []);
      const columns = all?.filter((column) => !unseen.includes(column)).map(labelOf);
      files.set(path, { kept: standing === 'kept' || undefined, columns });
      const names = unseen.map((column) => `"${labelOf(column)}"`).join(', ');
      const remedy =
        'List what is private under "exclude" in scout.yaml. To publish the rest, run scout init with --accept';
      return unseen.length > 0 ? [{ file: path, line: 1, cause: `new since the last build: ${names}. ${remedy}` }] : [];
    });
    if (source !== OWN_FOLDER && documents.some(({ standing }) => standing === 'page')) this.sites.add(source);
    if (files.size > 0 || source !== OWN_FOLDER) this.sources.set(source, files);
    else this.sources.delete(source);
    return faults;
  }

  async save(): Promise<void> {
    const { sources, overrides } = this;
    const sites = [...this.sites].filter((source) => sources.has(source));
    const path = join(this.folder, RECORD_FILE);
    const text = HEADER + stringify({ format: RECORD_FORMAT, sources, sites, overrides }, { lineWidth: 0 });
    if (text !== this.text && (sources.size + overrides.size > 0 || existsSync(path)))
      await writeAtomically(path, text);
  }
}
