import { extname } from 'node:path/posix';
import { refuse } from '../../../core/knowledge/package-error.ts';

/** Each format's extensions, and the megabytes past which a file is refused unread. */
const FORMATS = {
  markdown: { extensions: ['.md', '.markdown', '.mdx'], megabytes: 1 },
  html: { extensions: ['.html', '.htm', '.xhtml'], megabytes: 5 },
  plain: { extensions: ['.txt', '.text'], megabytes: 5 },
  csv: { extensions: ['.csv', '.tsv'], megabytes: 5 },
  pdf: { extensions: ['.pdf'], megabytes: 25 },
  docx: { extensions: ['.docx'], megabytes: 25 },
  xlsx: { extensions: ['.xlsx'], megabytes: 5 },
  data: { extensions: ['.json', '.yaml', '.yml'], megabytes: 50 },
};

export type Format = keyof typeof FORMATS;

export const MAX_DEPTH = 100;
export const MAX_ROWS = 20_000;
export const TOO_MANY_ROWS = `has more than ${MAX_ROWS} rows; split it`;
/** A sheet's header is looked for in this many rows. They are allowed on top of `MAX_ROWS`. */
export const HEADER_SEARCH_ROWS = 20;
export const MAX_STYLESHEET_BYTES = 5 * 2 ** 20;
const MAX_COLUMNS = 500;
const MAX_CELLS = 2_000_000;
export const FORMAT_NAMES = 'Markdown, MDX, HTML, PDF, DOCX, text, CSV, TSV, XLSX, OpenAPI and JSON Resume';

export function formatOf(path: string): Format | undefined {
  const extension = extname(path).toLowerCase();
  return (Object.keys(FORMATS) as Format[]).find((format) => FORMATS[format].extensions.includes(extension));
}

export const isPage = (path: string): boolean => ['markdown', 'html'].includes(formatOf(path) ?? '');
export const isSheet = (path: string): boolean => ['csv', 'xlsx'].includes(formatOf(path) ?? '');

export function checkSize(path: string, format: Format, bytes: number): void {
  const { megabytes } = FORMATS[format];
  if (bytes > megabytes * 2 ** 20) refuse(path, `is larger than ${megabytes} MB, the limit for its type; split it`);
}

/** Refuses an oversized sheet. Readers call it as they go, so that they stop early. */
export function checkGrid(path: string, rows: number, columns: number, line?: number): void {
  if (rows > MAX_ROWS + HEADER_SEARCH_ROWS) refuse(path, TOO_MANY_ROWS, line);
  if (columns > MAX_COLUMNS)
    refuse(path, `has more than ${MAX_COLUMNS} columns; keep those that visitors ask about`, line);
  if (rows * columns > MAX_CELLS) refuse(path, `has more than ${MAX_CELLS} cells; split it`, line);
}
