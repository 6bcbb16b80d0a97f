import { read, utils, type CellObject, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { strFromU8, unzipSync } from 'fflate';
import { refuse } from '../../../core/knowledge/package-error.ts';
import { checkGrid, HEADER_SEARCH_ROWS } from '../document/formats.ts';
import type { LeaveOut } from '../document/omissions.ts';
import type { Reading, Row, SourceFile } from '../document/reading.ts';
import { endsSentence } from '../document/text.ts';
import { parseHtml, textOf } from '../html/tree.ts';
import { isHeader } from '../records/columns.ts';
import { checkArchive } from './zip.ts';

const STRIKE = /<(?:\w+:)?strike\b(?![^>]*val="(?:0|false)")/;

function elements(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<((?:\\w+:)?${name})\\b(?:[^>]*/>|[^]*?</\\1>)`, 'g')) ?? [];
}

function attribute(element: string, name: string): string | undefined {
  return new RegExp(`^[^>]*\\s${name}="([^"]*)"`).exec(element)?.[1];
}

/** Rich text without its struck runs, or undefined if it has none. */
function withoutStruckRuns(richText: string): string | undefined {
  if (!STRIKE.test(richText)) return undefined;
  const kept = elements(richText, 'r').filter((run) => !STRIKE.test(run));
  return kept.flatMap((run) => elements(run, 't').map((text) => text.replace(/<[^>]*>/g, ''))).join('');
}

/** For each sheet in order, the addresses of the struck-out cells. SheetJS does not give fonts, so this reads the XML. */
function struckCells(bytes: Uint8Array): Set<string>[] {
  const parts = unzipSync(bytes, {
    filter: ({ name }) => /^xl\/(styles|workbook|_rels\/workbook|worksheets\/)[^/]*$/.test(name),
  });
  const read = (name: string): string => strFromU8(parts[name] ?? new Uint8Array());
  const within = (group: string, name: string): string[] =>
    elements(elements(read('xl/styles.xml'), group)[0] ?? '', name);
  const fonts = within('fonts', 'font').map((font) => STRIKE.test(font));
  const styles = within('cellXfs', 'xf').map((style) => fonts[Number(attribute(style, 'fontId') ?? 0)]);
  if (!styles.includes(true)) return [];
  const relations = elements(read('xl/_rels/workbook.xml.rels'), 'Relationship');
  return elements(read('xl/workbook.xml'), 'sheet').map((sheet) => {
    const relation = relations.find((each) => attribute(each, 'Id') === attribute(sheet, '\\w+:id')) ?? '';
    const cells =
      read(`xl/${attribute(relation, 'Target')?.replace(/^\/xl\//, '')}`).match(/<(?:\w+:)?c\s[^>]*>/g) ?? [];
    return new Set(cells.flatMap((cell) => (styles[Number(attribute(cell, 's') ?? 0)] && attribute(cell, 'r')) || []));
  });
}

/** Copies a merged cell into each of its rows, and into each of its columns unless it is a title or a note. */
function fillMerges(sheet: WorkSheet, grid: Map<number, Map<number, string>>, columns: number[]): void {
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const text = grid.get(start.r)?.get(start.c);
    if (!text) continue;
    const last = start.c === columns[0] || endsSentence(text) ? start.c : end.c;
    const spanned = columns.filter((column) => start.c <= column && column <= last);
    // Merges cannot overlap, so stop at a cell that already has a value.
    for (let row = start.r; row === start.r || (row <= end.r && grid.get(row)?.has(start.c) === false); row++)
      for (const column of spanned) grid.get(row)?.set(column, text);
  }
}

/**
 * Cells as the owner sees them, currency signs included. Hidden and empty rows and columns are left out, and so is
 * struck-out text. A row whose name or first words are struck out goes whole.
 */
function rowsOf(sheet: WorkSheet, struck: Set<string> | undefined, path: string, leaveOut: LeaveOut): Row[] {
  const grid = new Map<number, Map<number, string>>();
  const columns = new Set<number>();
  const hidden = new Set<string>();
  // The rows that have had words, the columns that name a row, and the rows that are struck out.
  const begun = new Set<number>();
  const names = new Set<number>();
  const cancelled = new Set<number>();
  for (const [address, cell] of Object.entries(sheet) as [string, CellObject][]) {
    if (address.startsWith('!')) continue;
    const { r: row, c: column } = utils.decode_cell(address);
    const hiddenBy = sheet['!rows']?.[row]?.hidden
      ? `row ${row}`
      : sheet['!cols']?.[column]?.hidden && `column ${column}`;
    if (!hiddenBy && cell.f && (cell.t === 'z' || cell.v === undefined))
      refuse(
        path,
        `the formula in ${address} has no saved result; open and save the file in a spreadsheet program`,
        row + 1,
      );
    const written = cell.w ?? String(cell.v ?? '');
    if (!written) continue;
    const rest = withoutStruckRuns(String(cell.r ?? ''));
    const text = rest === undefined ? (struck?.has(address) ? '' : written) : textOf(parseHtml(rest, path)).trim();
    if (text !== written) leaveOut('struck');
    if (row < HEADER_SEARCH_ROWS && (isHeader('name', text) || isHeader('thing', text))) names.add(column);
    if (!text && (!begun.has(row) || names.has(column))) cancelled.add(row);
    if (/\p{L}/u.test(written) && !hiddenBy) begun.add(row);
    if (!text) continue;
    if (hiddenBy) hidden.add(hiddenBy);
    else if (cell.t === 'e') leaveOut('failed');
    else {
      grid.set(row, (grid.get(row) ?? new Map<number, string>()).set(column, text));
      checkGrid(path, grid.size, columns.add(column).size, row + 1);
    }
  }
  leaveOut('cells', hidden.size);
  for (const row of cancelled) grid.delete(row);
  const order = [...columns].sort((a, b) => a - b);
  fillMerges(sheet, grid, order);
  return [...grid]
    .sort(([a], [b]) => a - b)
    .map(([row, cells]) => ({ cells: order.map((column) => cells.get(column) ?? ''), line: row + 1 }));
}

function open({ bytes, path }: SourceFile): WorkBook {
  try {
    // `cellStyles` reveals hidden rows and columns. `dense` would allocate every column up to the last one used.
    return read(bytes, { dense: false, cellStyles: true, cellHTML: false, dateNF: 'yyyy-mm-dd' });
  } catch (error) {
    return refuse(path, `is corrupt, or is not an XLSX file: ${(error as Error).message}`);
  }
}

export function readXlsx(file: SourceFile, leaveOut: LeaveOut): Reading {
  checkArchive(file);
  const book = open(file);
  const struck = struckCells(file.bytes);
  const sheets = book.SheetNames.flatMap((name, at) => {
    const sheet = book.Sheets[name];
    if (!sheet) refuse(file.path, `is corrupt: the sheet "${name}" cannot be read`);
    if (!book.Workbook?.Sheets?.[at]?.Hidden) return [{ name, rows: rowsOf(sheet, struck[at], file.path, leaveOut) }];
    leaveOut('cells');
    return [];
  });
  return { sheets };
}
