import { refuse } from '../../../core/knowledge/package-error.ts';
import { unique } from '../../../core/language/text/text.ts';
import { HEADER_SEARCH_ROWS, MAX_ROWS, TOO_MANY_ROWS } from '../document/formats.ts';
import { WORDS, type WordList } from '../document/keywords.ts';
import type { Row } from '../document/reading.ts';
import { endsSentence, slug, tidy } from '../document/text.ts';
import { cleanCell } from './cells.ts';

export interface Column {
  /** As written. */
  header: string;
  /** In lower case, and without the unit. */
  key: string;
  /** From a header such as "Price ($)". */
  unit?: string;
}

export interface HeadedRows {
  columns: Column[];
  rows: Row[];
  /** The lines above the header. */
  above: Row[];
}

/** A cell in a row of units under the header, such as "(kg)" or "EUR". */
const UNIT = /^[([].+[)\]]$|^\D{1,4}$/;
export const NUMBER = /^\p{Sc}? ?-?\d[\d.,' ]*[%\p{Sc}]?$/u;

/** The cells of a row that are not empty. */
export function filled({ cells }: Row): string[] {
  return cells.filter(Boolean);
}

export function columnOf(header: string): Column {
  const [, name = header, unit] = /^(.+?) ?[([]([^()[\]]{1,12})[)\]]$/.exec(header) ?? [];
  return {
    header,
    key: name
      .replace(/[_\s]+/g, ' ')
      .replace(/[:*]$/, '')
      .trim()
      .toLowerCase(),
    unit,
  };
}

/** Whether a header is one of a list's words, or its plural. */
export function isHeader(list: WordList, header: string): boolean {
  const word = slug(header);
  return (
    WORDS[list].has(word) ||
    (word.length > 3 && WORDS[list].has(word.replace(/e?s$/, ''))) ||
    WORDS[list].has(word.replace(/(?<=...)s$/, ''))
  );
}

function hasNameColumn({ cells }: Row): boolean {
  return cells.some((cell) => isHeader('name', cell) || isHeader('thing', cell) || isHeader('question', cell));
}

const isValue = (cell: string): boolean => NUMBER.test(cell) && !/^(19|20)\d\d$/.test(cell);

/** One header from two rows, if the upper one groups the lower one's columns: "Fare" over "Summer" and "Winter". */
function joinedHeader({ cells: upper, line }: Row, { cells: lower }: Row): Row | undefined {
  // A merged cell is repeated, or else blank after its first column.
  const groups: string[] = [];
  lower.forEach((cell, at) => groups.push(upper[at] || (cell && at > 1 ? (groups[at - 1] ?? '') : '')));
  const isGrouped = groups.some(
    (group, at) => group && group === groups[at + 1] && lower[at] && lower[at + 1] && lower[at] !== lower[at + 1],
  );
  const sharesCorner = !upper[0] || !lower[0] || upper[0] === lower[0];
  if (!isGrouped || !sharesCorner || upper.filter(Boolean).length < 2 || [...upper, ...lower].some(isValue))
    return undefined;
  const width = Math.max(upper.length, lower.length);
  const cells = Array.from({ length: width }, (_, at) =>
    unique([groups[at] ?? upper[at], lower[at]].filter(Boolean)).join(' '),
  );
  return { cells, line };
}

/** Merges a header of several rows, starting at row `at`, into one row. */
export function withOneHeader(rows: Row[], at = 0): Row[] {
  const [upper, lower, body] = rows.slice(at, at + 3);
  const header = upper && lower && body && joinedHeader(upper, lower);
  return header ? withOneHeader(rows.toSpliced(at, 2, header), at) : rows;
}

/** If one-cell rows head groups ("Summer", "Winter") and names repeat, adds the group to each name: "Adult (Winter)". */
export function withGroupsNamed(rows: Row[]): Row[] {
  const headsGroup = (row: Row, at: number): boolean =>
    filled(row).length === 1 &&
    !!row.cells[0] &&
    !endsSentence(row.cells[0]) &&
    (rows[at + 1]?.cells.filter(Boolean).length ?? 0) > 1;
  const names = rows.flatMap(({ cells: [name] }) => name || []);
  if (!rows.some(headsGroup) || new Set(names).size === names.length) return rows;
  let group: string | undefined;
  return rows.flatMap((row, at) => {
    const [name, ...rest] = row.cells;
    if (!headsGroup(row, at))
      return group && name && rest.some(Boolean) ? { ...row, cells: [`${name} (${group})`, ...rest] } : row;
    group = name?.replace(/:$/, '');
    return [];
  });
}

function headerIn(rows: Row[]): number {
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  const widest = Math.max(0, ...top.map((row) => filled(row).length));
  const isWide = (row: Row): boolean => filled(row).length > widest / 2;
  const named = top.findIndex((row) => isWide(row) && hasNameColumn(row));
  return named >= 0 ? named : top.findIndex(isWide);
}

/** Finds the header under any title, and drops empty rows and repeats of the header. */
export function findHeader(written: Row[], path: string): HeadedRows | undefined {
  const cleaned = written
    .map(({ cells, line }) => ({
      line,
      cells: cells.map((cell) => cleanCell(cell, path)),
    }))
    .filter((row) => filled(row).length > 0);
  // In a two-row header, the row that was found may be the upper or the lower, so try both.
  const found = headerIn(cleaned);
  const all = [found - 1, found].reduce(
    (rows, at) => (at >= 0 && rows.length === cleaned.length ? withOneHeader(rows, at) : rows),
    cleaned,
  );
  const header = all[headerIn(all)];
  if (!header) return undefined;
  if (!hasNameColumn(header) && filled(header).some(isValue)) {
    refuse(path, 'has no header row; add a row above the data that names each column', header.line);
  }

  const at = all.indexOf(header);
  const rows = all.slice(at + 1).filter(({ cells }) => cells.join() !== header.cells.join());
  if (rows.length > MAX_ROWS) refuse(path, TOO_MANY_ROWS, rows[MAX_ROWS]?.line);
  for (const { cells, line } of rows) {
    // A first column with no header holds row numbers or names.
    const stray = cells.find((cell, column) => cell && column > 0 && !header.cells[column]);
    if (stray)
      refuse(
        path,
        `"${stray}" stands in a column with no header; name the column, or put quotation marks around a cell that holds the delimiter`,
        line,
      );
  }
  const units =
    rows[0] && !rows[0].cells[0] && rows.length > 1 && filled(rows[0]).every((cell) => UNIT.test(cell))
      ? rows.shift()?.cells
      : [];
  const columns = header.cells.map((cell, column) => {
    // A dash stands for no unit.
    const unit = units?.[column]?.replace(/[()[\]]/g, '').replace(/^\p{Pd}+$/u, '');
    return columnOf(tidy(unit && !columnOf(cell).unit ? `${cell} (${unit})` : cell));
  });
  return { columns, rows: withGroupsNamed(rows), above: all.slice(0, at) };
}
