import type { Language } from '../../../core/language/language.ts';
import type { Row } from '../document/reading.ts';
import { tidy } from '../document/text.ts';
import { writesDecimalPoints } from '../document/values.ts';
import { InlineReader } from '../html/inline.ts';
import { rewriteSuperscripts } from '../html/superscripts.ts';
import { parseHtml } from '../html/tree.ts';

/** What a spreadsheet shows where a formula failed, and the fence around a table that was pasted from a chat. */
const NO_VALUE = /^(#(DIV\/0!|N\/A|NAME\?|NULL!|NUM!|REF!|VALUE!)|NaN|NULL|```\w*)$/;
const HTML = /<\/[a-z]\w*>|<br\b|&(\w+|#\d+);/i;
const AMOUNT = /^\D{0,4}\d[\d., ]*\D{0,8}$/;
/** Scientific notation, such as "1.5E+03". A larger exponent is usually a bar code or phone number that has lost digits. */
const EXPONENT = /^-?\d\.(\d{1,20})E([+-]0[0-6])$/i;
export const CROSS = /^[✗✘✕✖×❌]\uFE0F?\s*/u;

/** A tick or a cross that stands alone, as the language's yes or no. */
export function markAsWord(cell: string, { data: { templates } }: Language): string {
  if (/^[✓✔✅☑]\uFE0F?$/u.test(cell)) return templates.yes;
  return cell && !cell.replace(CROSS, '') ? templates.no : cell;
}

function writtenOut(number: string, decimals: string, power: string): string {
  return Number(number).toFixed(Math.max(0, decimals.length - Number(power)));
}

/** A cell or field as plain text, with its line breaks. Exported sheets often contain HTML and Markdown. */
export function cleanCell(written: string, path: string): string {
  if (!written) return '';
  const tree = HTML.test(written) ? parseHtml(written, path) : undefined;
  if (tree) rewriteSuperscripts(tree);
  const text = (tree ? new InlineReader(tree).read(tree.children) : written)
    .replace(/\*\*(.+?)\*\*/g, '$1')
    .replace(/\[([^[\]]+)\]\((?:https?:|\/)[^\s()]*\)/g, '$1')
    .replace(/[０-９．（）]/g, (wide) => wide.normalize('NFKC'));
  const lines = text.split('\n').map((line) => tidy(line).replace(EXPONENT, writtenOut));
  return lines.filter((line) => line && !NO_VALUE.test(line)).join('\n');
}

/**
 * Rewrites decimal commas as points, if the language uses points. It takes an amount such as "7,50" to show that a
 * sheet has decimal commas, since "1,200" alone could be a thousands separator.
 */
export function withDecimalPoints(rows: Row[], language: string): Row[] {
  const amounts = rows.flatMap(({ cells }) => cells.filter((cell) => AMOUNT.test(cell)));
  const has = (mark: RegExp): boolean => amounts.some((amount) => mark.test(amount));
  if (!writesDecimalPoints(language) || !has(/^[^,]*\d,\d\d?(?![\d,])/) || has(/^[^.]*\d\.\d\d?(?![\d.])/)) return rows;
  const rewrite = (cell: string): string =>
    cell.replace(/(?<=\d)[. ](?=\d{3}(?![\d]))/g, '').replace(/(?<=\d),(?=\d)/, '.');
  const isDecimal = (cell: string): boolean =>
    /^\D{0,4}\d{1,3}([. ]?\d{3})*(,\d+)?\D{0,8}$/.test(cell) && !/^\D*(0\d|\d+ \d+ \d+\D*$)/.test(cell);
  return rows.map((row) => ({ ...row, cells: row.cells.map((cell) => (isDecimal(cell) ? rewrite(cell) : cell)) }));
}
