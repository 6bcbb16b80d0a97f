import type { RichText, Span } from '../../../core/knowledge/blocks.ts';
import type { Defaults } from '../../../core/knowledge/references.ts';
import type { Entity, Passage } from '../../../core/knowledge/schema.ts';
import type { Format } from './formats.ts';

/** A file or a fetched page, before it is read. */
export interface SourceFile {
  /** From the root of what is imported, with forward slashes. */
  path: string;
  format: Format;
  bytes: Uint8Array;
  /** Set on a fetched page, as is the charset if its server named one. */
  url?: string;
  charset?: string;
  /** The path under which the site publishes it, where that is another. */
  published?: string;
  /** The site's own style sheets that a page links to, by their `href`. */
  stylesheets?: Record<string, string>;
  /** It is the page as a browser drew it. */
  isRendered?: boolean;
}

interface Placed {
  /** In a PDF, the page; in a workbook, the row. */
  line: number;
  /** Where a link to it lands. A heading's anchor holds for its whole section. */
  anchor?: string;
}

/** The level of what serves as a heading without being marked as one: a bold line, a question, a `<summary>`. */
export const MINOR_HEADING = 7;

export interface Heading extends Placed {
  kind: 'heading';
  level: number;
  /** Empty where a minor heading's section ends. */
  text: string;
}

export interface Paragraph extends Placed, RichText {
  kind: 'paragraph';
  /** Nothing but a link: to a place on the same page, or to another page. */
  link?: 'within' | 'away';
}

export interface List extends Placed {
  kind: 'list';
  items: Block[][];
  /** The number of its first item, if it is numbered. */
  start?: number;
}

export interface Code extends Placed {
  kind: 'code';
  text: string;
}

export interface Note extends Placed {
  kind: 'note';
  blocks: Block[];
}

export interface Image extends Placed {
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

export interface Table extends Placed {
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

/** What a reader makes of a file. */
export interface Reading {
  title?: string;
  /** The address that the file gives for itself. */
  url?: string;
  language?: string;
  /** The language that the page names as its site's `x-default`. */
  defaultLanguage?: string;
  siteName?: string;
  /** It has scripts, and no text without them. */
  needsRendering?: boolean;
  /** Why the file is not to be published, if it says so of itself. */
  withheld?: string;
  blocks?: Block[];
  /** What every page of a site repeats, such as its footer. */
  siteWide?: Block[];
  sheets?: { name?: string; rows: Row[] }[];
  records?: Records;
  defaults?: Defaults;
}

export interface Read {
  file: SourceFile;
  reading: Reading;
}

/** A file's content in the package's own form. */
export interface Imported extends Records {
  path: string;
  defaults?: Defaults;
}

export function withoutLine<Item>(placed: Item & { line: number }): Item {
  const item: Item & { line?: number } = { ...placed };
  delete item.line;
  return item;
}
