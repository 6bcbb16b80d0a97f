import Papa from 'papaparse';
import { refuse } from '../../../core/knowledge/package-error.ts';
import { checkGrid } from '../document/formats.ts';
import type { Reading, Row, SourceFile } from '../document/reading.ts';
import { decode } from '../document/text.ts';

const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 50;

/** The delimiter that gives the most rows of equal width. Papa Parse's own guess fails on two columns with a title or a note. */
function delimiterOf(text: string): string {
  const agreement = (delimiter: string): number => {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: SAMPLE_ROWS, skipEmptyLines: true });
    const widths = data.map((row) => row.length).filter((width) => width > 1);
    return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length + width / 1000));
  };
  const scores = DELIMITERS.map(agreement);
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
}

export function readCsv(file: SourceFile): Reading {
  const text = decode(file);
  const rows: Row[] = [];
  let line = 1;
  let offset = 0;
  let width = 0;
  Papa.parse<string[]>(text, {
    delimiter: delimiterOf,
    newline: '\n',
    step: ({ data: cells, errors, meta }) => {
      if (errors.length > 0) refuse(file.path, 'a quotation mark is not closed, or is not doubled inside a cell', line);
      // Drop trailing empty cells: a spreadsheet exports every column that was ever formatted.
      cells.length = cells.findLastIndex(Boolean) + 1;
      if (cells.length > 0) rows.push({ cells, line });
      checkGrid(file.path, rows.length, (width = Math.max(width, cells.length)), line);
      line += text.slice(offset, meta.cursor).split('\n').length - 1;
      offset = meta.cursor;
    },
  });
  return { sheets: [{ rows }] };
}
