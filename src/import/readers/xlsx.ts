import { read, utils, type CellObject, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { refuse } from '../../knowledge/fault.ts';
import { MAX_ROWS } from '../formats.ts';
import type { Reading, Row, SourceFile } from '../reading.ts';
import { checkArchive } from './zip.ts';

/** Cells as the owner sees them, currency signs included. Hidden rows and columns are left out. */
function rowsOf(sheet: WorkSheet, path: string): Row[] {
  const grid = (sheet['!data'] ?? []) as (CellObject | undefined)[][];
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    // A cell that is merged downward holds for each of its rows.
    for (const row of grid.slice(start.r + 1, end.r + 1)) if (row) row[start.c] = grid[start.r]?.[start.c];
  }
  return grid.flatMap((row, at): Row[] => {
    if (sheet['!rows']?.[at]?.hidden) return [];
    const cells = Array.from(row, (cell, column) => {
      if (!cell || sheet['!cols']?.[column]?.hidden || cell.t === 'e') return '';
      if (cell.f && (cell.t === 'z' || cell.v === undefined)) {
        refuse(
          path,
          `the formula in ${utils.encode_cell({ r: at, c: column })} has no saved result; open and save the file in a spreadsheet program`,
          at + 1,
        );
      }
      return cell.w ?? String(cell.v ?? '');
    });
    return [{ cells, line: at + 1 }];
  });
}

function open({ bytes, path }: SourceFile): WorkBook {
  try {
    // One row more than the limit is enough to tell that a sheet is past it. Styles say what is hidden.
    return read(bytes, {
      dense: true,
      cellStyles: true,
      cellHTML: false,
      dateNF: 'yyyy-mm-dd',
      sheetRows: MAX_ROWS + 1,
    });
  } catch (error) {
    return refuse(path, `is corrupt, or is not an XLSX file: ${(error as Error).message}`);
  }
}

export function readXlsx(file: SourceFile): Reading {
  checkArchive(file);
  const book = open(file);
  const sheets = book.SheetNames.flatMap((name, at) => {
    const sheet = book.Sheets[name];
    if (!sheet) refuse(file.path, `is corrupt: the sheet "${name}" cannot be read`);
    if (book.Workbook?.Sheets?.[at]?.Hidden) return [];
    if (sheet['!data']?.[MAX_ROWS]?.some(({ v }) => v !== undefined))
      refuse(file.path, `has more than ${MAX_ROWS} rows; split it`);
    return [{ name, rows: rowsOf(sheet, file.path) }];
  });
  return { sheets };
}
