/** Small PDF, Word and Excel files, written by hand. */
import { strToU8, zipSync } from 'fflate';

export type Printed = [size: number, x: number, y: number, text: string];

/** A PDF with no cross-reference table, which readers rebuild. */
export function pdf(...pages: Printed[][]): string {
  const objects = pages.flatMap((lines, at) => {
    const stream = lines.map(([size, x, y, text]) => `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET`).join('\n');
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents ${5 + at * 2} 0 R/Resources<</Font<</F 3 0 R>>>>>>`,
      `<</Length ${stream.length}>>stream\n${stream}\nendstream`,
    ];
  });
  const all = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${4 + at * 2} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    ...objects,
  ];
  return `%PDF-1.4\n${all.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('')}trailer<</Root 1 0 R>>\n%%EOF`;
}

export function docx(body: string, parts: Record<string, string> = {}): Uint8Array {
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return zipSync({
    'word/document.xml': strToU8(
      `<w:document xmlns:w="${namespace}" xmlns:r="r" xmlns:mc="mc"><w:body>${body}</w:body></w:document>`,
    ),
    ...Object.fromEntries(
      Object.entries(parts).map(([path, xml]) => [path, strToU8(xml.replace('NS', `xmlns:w="${namespace}"`))]),
    ),
  });
}

/** One sheet. A cell that starts with "~" has a struck-out font, and in any other `~words~` is a struck-out run. */
export function xlsx(rows: string[][]): Uint8Array {
  const run = (text: string, at: number): string =>
    `<r>${at % 2 ? '<rPr><strike/></rPr>' : ''}<t xml:space="preserve">${text}</t></r>`;
  const strings = rows
    .flat()
    .map((cell) => (/.~/.test(cell) ? cell.split('~').map(run).join('') : `<t>${cell.replace('~', '')}</t>`));
  let count = 0;
  const cellOf = (cell: string, row: number, column: number): string =>
    `<c r="${'ABCDEF'[column]}${row + 1}" t="s" s="${Number(/^~[^~]*$/.test(cell))}"><v>${count++}</v></c>`;
  const data = rows.map(
    (cells, row) => `<row r="${row + 1}">${cells.map((cell, column) => cellOf(cell, row, column)).join('')}</row>`,
  );
  const type = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
  const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const types = {
    workbook: 'sheet.main',
    'worksheets/sheet1': 'worksheet',
    styles: 'styles',
    sharedStrings: 'sharedStrings',
  };
  const overrides = Object.entries(types).map(
    ([part, kind]) => `<Override PartName="/xl/${part}.xml" ContentType="${type}.${kind}+xml"/>`,
  );
  const parts = {
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${overrides.join('')}</Types>`,
    'xl/workbook.xml': `<workbook ${main} xmlns:r="r"><sheets><sheet name="Prices" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet1.xml"/></Relationships>',
    'xl/styles.xml': `<styleSheet ${main}><fonts><font/><font><strike/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst ${main}>${strings.map((text) => `<si>${text}</si>`).join('')}</sst>`,
    'xl/worksheets/sheet1.xml': `<worksheet ${main}><sheetData>${data.join('')}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
