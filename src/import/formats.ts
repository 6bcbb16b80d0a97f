import { extname } from 'node:path/posix';
import { refuse } from '../knowledge/fault.ts';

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
export const FORMAT_NAMES = 'Markdown, MDX, HTML, PDF, DOCX, text, CSV, TSV, XLSX and JSON Resume';

export function formatOf(path: string): Format | undefined {
  const extension = extname(path).toLowerCase();
  return (Object.keys(FORMATS) as Format[]).find((format) => FORMATS[format].extensions.includes(extension));
}

export function checkSize(path: string, format: Format, bytes: number): void {
  const { megabytes } = FORMATS[format];
  if (bytes > megabytes * 2 ** 20) refuse(path, `is larger than ${megabytes} MB, the limit for its type; split it`);
}
