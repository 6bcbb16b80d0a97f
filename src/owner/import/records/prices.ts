import { labelsFor, WORDS } from '../document/keywords.ts';
import type { Records, Table } from '../document/reading.ts';
import { PLACEHOLDER, isQuestion, slug } from '../document/text.ts';
import { columnOf } from './columns.ts';
import { readSheet, type SheetContext } from './sheet.ts';

const PRICE = /^\D{0,12}(\p{Sc} ?\d|\d[\d., ]*\p{Sc})[^\n]{0,24}$/u;
const LONGEST_NAME = 60;

/**
 * Reads a two-column table of names and prices as entities. A specific heading ("Haircuts", but not "Our prices")
 * is added to their names.
 */
export function readPrices({ rows }: Table, heading = '', context: SheetContext): Records['entities'] {
  const isPriced = ({ cells: [name = '', price = '', other] }: Table['rows'][number]): boolean =>
    other === undefined &&
    /\p{L}/u.test(name) &&
    name.length <= LONGEST_NAME &&
    PRICE.test(price) &&
    !(name + price).includes(PLACEHOLDER);
  const [first, ...rest] = rows;
  if (!first || rest.length === 0 || !rest.every(isPriced)) return [];
  const key = (!isPriced(first) && first.cells[1]) || labelsFor(context.language.code).properties.offers;
  const isSpecific =
    !isQuestion(heading) &&
    slug(heading)
      .split('-')
      .some((word) => word && !WORDS.prices.has(word));
  const table = {
    columns: ['name', key].map(columnOf),
    rows: rows.filter(isPriced).map((row) => ({ ...row, cells: row.cells.map((cell) => cell.replace(/:$/, '')) })),
    above: [],
  };
  return readSheet(table, { ...context, label: isSpecific ? heading : undefined, leaveOut: () => undefined }).entities;
}
