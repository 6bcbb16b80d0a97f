/** Finds the struck-out cells of a workbook. SheetJS does not say which font a cell has, so this reads its XML. */
import { strFromU8, unzipSync } from 'fflate';

const STRIKE = /<(?:\w+:)?strike\b(?![^>]*val="(?:0|false)")/;

function elements(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<((?:\\w+:)?${name})\\b(?:[^>]*/>|[^]*?</\\1>)`, 'g')) ?? [];
}

function attribute(element: string, name: string): string | undefined {
  return new RegExp(`^[^>]*\\s${name}="([^"]*)"`).exec(element)?.[1];
}

/** Rich text without its struck runs, or undefined if it has none. */
export function withoutStruckRuns(richText: string): string | undefined {
  if (!STRIKE.test(richText)) return undefined;
  const kept = elements(richText, 'r').filter((run) => !STRIKE.test(run));
  return kept.flatMap((run) => elements(run, 't').map((text) => text.replace(/<[^>]*>/g, ''))).join('');
}

/** For each sheet in order, the addresses of the cells whose font is struck out. */
export function struckCells(bytes: Uint8Array): Set<string>[] {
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
