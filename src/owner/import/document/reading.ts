import type { RichText, Span } from '../../../core/knowledge/blocks.ts';
import type { Defaults } from '../../../core/knowledge/references.ts';
import type { Entity, Passage } from '../../../core/knowledge/schema.ts';
import type { Format } from './formats.ts';
import type { LeaveOut } from './omissions.ts';
import { digest } from './text.ts';

/** A file or a fetched page, before it is read. */
export interface SourceFile {
  /** From the root of what is imported, with forward slashes. */
  path: string;
  format: Format;
  bytes: Uint8Array;
  /** Only for a fetched page. `charset` is set too if the server named one. */
  url?: string;
  charset?: string;
  /** The path under which the site publishes the file, if that differs from `path`. */
  published?: string;
  /** The site's own style sheets that a page links to, by their `href`. */
  stylesheets?: Record<string, string>;
  /** `bytes` is the HTML after a browser rendered the page. */
  isRendered?: boolean;
  /**
   * In an imported folder, why it is taken: it is a `page` that the site publishes, a page has `linked` to it, the owner
   * has `named` it, or it is `kept` with no link, from an earlier import or a folder that has no pages.
   */
  standing?: 'page' | 'linked' | 'named' | 'kept';
  /** For a document that has no page of its own: the page that shows it, and the keys of front matter that it shows. */
  shownIn?: { url: string; fields: string[] };
  /** For an OpenAPI file: the paths of the pages that show it or link to it. */
  loadedBy?: string[];
}

interface Located {
  /** In a PDF, the page; in a workbook, the row. */
  line: number;
  /** The URL fragment that links to the block. A heading's anchor applies to its whole section. */
  anchor?: string;
}

/** The level, below <h6>, of text that acts as a heading without being one: a bold line, a question, a `<summary>`. */
export const MINOR_HEADING = 7;

export interface Heading extends Located {
  kind: 'heading';
  level: number;
  /** An empty heading only ends the section before it. */
  text: string;
}

export interface Paragraph extends Located, RichText {
  kind: 'paragraph';
  /** Set if the paragraph is only a link: to the same page (`within`) or to another (`away`). */
  link?: 'within' | 'away';
}

export interface List extends Located {
  kind: 'list';
  items: Block[][];
  /** The number of its first item, if it is numbered. */
  start?: number;
}

export interface Code extends Located {
  kind: 'code';
  text: string;
}

export interface Note extends Located {
  kind: 'note';
  blocks: Block[];
}

export interface Image extends Located {
  kind: 'image';
  alt: string;
  src: string;
}

export interface Row {
  cells: string[];
  /** Each cell's links and code. */
  spans?: (Span[] | undefined)[];
  line: number;
}

export interface Table extends Located {
  kind: 'table';
  rows: Row[];
  /** The first row is marked as a header. */
  headed: boolean;
}

export type Block = Heading | Paragraph | List | Table | Code | Note | Image;

export interface Records {
  entities: (Entity & { line: number })[];
  passages: (Passage & { line: number })[];
}

/** A link to a whole web address. */
export interface OutwardLink {
  text: string;
  url: string;
  isInFooter: boolean;
}

/** A parsed file, in the form that the readers of all formats share. */
export interface Reading {
  title?: string;
  /** The pieces of an HTML page's `<title>`. One may be the site's name. */
  titleParts?: string[];
  /** The page's summary of itself, from its front matter or a meta tag. */
  description?: string;
  /** The day on which an article says it was published, as YYYY-MM-DD. */
  date?: string;
  /** The address that the file gives for itself. */
  url?: string;
  language?: string;
  /** The language that the page names as its site's `x-default`. */
  defaultLanguage?: string;
  /** The name that the file declares for its site. */
  siteName?: string;
  /** The page has scripts and almost no text, so it needs `--render`. */
  needsRendering?: boolean;
  /** Why the file must not be imported, such as `noindex`. */
  withheld?: string;
  blocks?: Block[];
  /** What every page of a site repeats, such as its footer. */
  siteWide?: Block[];
  /** With those of its menus, which `blocks` lacks. */
  links?: OutwardLink[];
  sheets?: { name?: string; rows: Row[] }[];
  records?: Records;
  defaults?: Defaults;
}

/** A source file with its parsed content. */
export interface ParsedFile {
  file: SourceFile;
  reading: Reading;
}

export interface SheetColumn {
  sheet?: string;
  header: string;
  key: string;
  isFirst: boolean;
}

/** A file's content in the package's own form. */
export interface Imported extends Records, Pick<SourceFile, 'path' | 'standing'> {
  /** Those of a spreadsheet, excluded or not. */
  columns?: SheetColumn[];
  defaults?: Defaults;
}

export function withoutLine<Item>(placed: Item & { line: number }): Item {
  const item: Item & { line?: number } = { ...placed };
  delete item.line;
  return item;
}

interface Entry {
  digest: string;
  reading: Reading;
  omissions: Parameters<LeaveOut>[];
}

/** Caches each parsed file in memory, so that a rebuild parses only the files that changed. */
export class ReadingCache {
  private readonly entries = new Map<string, Entry>();

  async read(
    file: SourceFile,
    leaveOut: LeaveOut,
    parse: (file: SourceFile, leaveOut: LeaveOut) => Promise<Reading>,
  ): Promise<Reading> {
    const { bytes, ...rest } = file;
    const current = digest(bytes, 16) + digest(JSON.stringify(rest), 16);
    let entry = this.entries.get(file.path);
    if (entry?.digest !== current) {
      const omissions: Entry['omissions'] = [];
      entry = { digest: current, omissions, reading: await parse(file, (...each) => void omissions.push(each)) };
      this.entries.set(file.path, entry);
    }
    for (const each of entry.omissions) leaveOut(...each);
    // Later steps change a reading in place.
    return structuredClone(entry.reading);
  }
}
