import { PATH_SEPARATOR } from '../../../core/knowledge/blocks.ts';
import { escapeMarkdown } from '../../../core/knowledge/markdown.ts';
import { refuse } from '../../../core/knowledge/package-error.ts';
import type { Language } from '../../../core/language/language.ts';
import { unique } from '../../../core/language/text/text.ts';
import { WORDS, type WordList } from '../document/keywords.ts';
import type { LeaveOut } from '../document/omissions.ts';
import type { Records, Row } from '../document/reading.ts';
import {
  asSentence,
  digest,
  endsSentence,
  idMaker,
  joinLines,
  LONGEST_CHUNK,
  pack,
  slug,
  tidy,
} from '../document/text.ts';
import { markAsWord } from './cells.ts';
import { filled, isHeader, NUMBER, type Column, type HeadedRows } from './columns.ts';
import { entityConflicts } from './join.ts';

export interface SheetContext {
  path: string;
  /** Starts the id of each passage. */
  key: string;
  url?: string;
  language: Language;
  isExcluded: (column: string) => boolean;
  leaveOut: LeaveOut;
  /** Distinguishes this table's rows from another's, as in "Haircut (Downtown)". It is the sheet's name or the heading. */
  label?: string;
}

/** A cell this long is prose, whatever its column is called. */
const LONGEST_FACT = 200;
const SHORTEST_NOTE = 4;
const LONGEST_UNIT = 3;

function isUnit(text: string): boolean {
  return text.length <= LONGEST_UNIT || WORDS.unit.has(slug(text));
}

function withUnit(value: string, { unit }: Column): string {
  if (!unit || !isUnit(unit) || !/^[\d.,' -]+$/.test(value)) return value;
  if (/^\p{Sc}$/u.test(unit)) return unit + value;
  return `${value} ${WORDS.unit.has(slug(unit)) && unit === unit.toUpperCase() ? unit.toLowerCase() : unit}`;
}

function asOneLine(cell: string): string {
  return joinLines(cell.split('\n'));
}

/** A sentence on a row of its own, such as "All prices include tax." */
function isNote(row: Row): boolean {
  const [only = '', other] = filled(row);
  return !other && endsSentence(only) && only.split(' ').length >= SHORTEST_NOTE;
}

class Sheet {
  private readonly records: Records = { entities: [], passages: [] };
  private readonly passageId = idMaker();
  private readonly columnIndexes = new Map<WordList, number>();
  private readonly columns: Column[];
  private readonly rows: Row[];

  constructor(
    { columns, rows, above }: HeadedRows,
    private readonly context: SheetContext,
  ) {
    const shows = columns.map(({ key, header }) => ![key, header].some(context.isExcluded));
    const shown = (row: Row): Row => ({
      ...row,
      cells: row.cells.map((cell, at) => (shows[at] === false ? '' : markAsWord(cell, context.language))),
    });
    const all = [...above, ...rows.map(shown)];
    this.columns = columns;
    this.rows = all.slice(above.length).filter((row) => filled(row).length > 0 && !isNote(row));
    for (const note of all.filter(isNote)) {
      const text = asOneLine(filled(note).join(''));
      this.records.passages.push({
        id: this.passageId(`${context.key}/${digest(text, 4)}`, text),
        text,
        url: context.url,
        line: note.line,
      });
    }
  }

  read(): Records {
    if (this.find('question') >= 0 && this.find('answer') >= 0) this.readAnswers();
    else if (this.columns.filter(({ key }) => key).length === 1 && this.find('name') < 0 && this.find('thing') < 0)
      this.readList();
    else this.readEntities();
    const { label } = this.context;
    for (const passage of this.records.passages) {
      passage.text = escapeMarkdown(passage.text);
      if (label && !passage.about) passage.title = [label, passage.title ?? []].flat().join(PATH_SEPARATOR);
    }
    return this.records;
  }

  private find(list: WordList): number {
    const at = this.columnIndexes.get(list) ?? this.columns.findIndex(({ key }) => isHeader(list, key));
    this.columnIndexes.set(list, at);
    return at;
  }

  private cell({ cells }: Row, list: WordList): string {
    return cells[this.find(list)] ?? '';
  }

  private readAnswers(): void {
    const { key, url } = this.context;
    for (const row of this.rows) {
      const title = tidy(this.cell(row, 'question'));
      const text = asOneLine(this.cell(row, 'answer'));
      const id = this.cell(row, 'id') || slug(title).slice(0, 60) || digest(text, 4);
      if (text)
        this.records.passages.push({
          id: this.passageId(`${key}/${id}`, text),
          title: title || undefined,
          text,
          url: this.cell(row, 'url') || url,
          line: row.line,
        });
    }
  }

  /** A lone column, such as "Towns", is a list. */
  private readList(): void {
    const title = this.columns.find(({ key }) => key)?.header ?? '';
    for (const run of pack(
      this.rows.map((row) => asOneLine(filled(row).join(''))),
      LONGEST_CHUNK,
    )) {
      const text = asSentence(`${title}: ${joinLines(run)}`);
      const id = this.passageId(`${this.context.key}/${slug(title)}`, text);
      this.records.passages.push({ id, title, text, url: this.context.url, line: this.rows[0]?.line ?? 1 });
    }
  }

  /** The column that a header calls the name, else the first whose cells are words. */
  private nameColumn(): number {
    const isWords = (at: number): boolean => !this.rows.every(({ cells }) => NUMBER.test(cells[at] ?? ''));
    const places = this.columns.map((_, at) => at).filter((at) => at !== this.find('id'));
    return [this.find('name'), this.find('thing'), ...places].find((at) => at >= 0 && isWords(at)) ?? 0;
  }

  /** Names each row. Rows that share a name get the first text column in which they all differ: "Margherita (Large)". */
  private namedRows(nameAt: number): { row: Row; name: string; alias?: string }[] {
    const groups = new Map<string, Map<string, Row>>();
    for (const row of this.rows) {
      const name = tidy(row.cells[nameAt] ?? '');
      // A last row of bare numbers is a sum.
      const isSum = !name && filled(row).every((cell) => NUMBER.test(cell)) && row === this.rows.at(-1);
      if (isSum || isHeader('total', filled(row)[0] ?? '')) {
        this.context.leaveOut('totals');
        continue;
      }
      if (!name)
        refuse(
          this.context.path,
          `this row has nothing under "${this.columns[nameAt]?.header}", so its facts belong to nothing`,
          row.line,
        );
      groups.set(name, (groups.get(name) ?? new Map<string, Row>()).set(row.cells.join('\t'), row));
    }
    return [...groups].flatMap(([name, group]) => {
      const rows = [...group.values()];
      const distinguishes = (_: Column, at: number): boolean =>
        at !== this.find('id') &&
        rows.every(({ cells }) => cells[at] && !NUMBER.test(cells[at])) &&
        unique(rows.map(({ cells }) => cells[at])).length === rows.length;
      const at = rows.length > 1 ? this.columns.findIndex(distinguishes) : -1;
      return rows.map((row) => {
        const detail = [tidy(row.cells[at] ?? ''), this.context.label].filter(Boolean).join(', ');
        return detail ? { row, name: `${name} (${detail})`, alias: name } : { row, name };
      });
    });
  }

  private readEntities(): void {
    const nameAt = this.nameColumn();
    const special = [nameAt, ...(['id', 'type', 'aliases', 'url'] as const).map((list) => this.find(list))];
    const thing = this.columns[nameAt]?.key.replace(/ name$/, '') ?? '';
    const entityId = idMaker();
    const isProse = this.columns.map(({ key }) => isHeader('description', key));
    for (const { row, name, alias } of this.namedRows(nameAt)) {
      const { cells, line } = row;
      // An id with no letter is ignored as a row number: those shift when a row is added, and repeat across tables.
      const written = /\p{L}/u.test(this.cell(row, 'id')) ? this.cell(row, 'id') : '';
      const id = entityId(
        (written && [written, slug(this.context.label ?? '') || []].flat().join('-')) ||
          slug(name.replaceAll('+', ' plus')) ||
          digest(name),
        cells.join(),
      );
      const facts = new Map<string, string[]>();
      this.columns.forEach((column, at) => {
        const cell = cells[at];
        if (!cell || special.includes(at) || !column.key) return;
        if (isProse[at] || cell.length > LONGEST_FACT) {
          const passage = { about: id, title: name, text: asSentence(asOneLine(cell)), line };
          this.records.passages.push({ id: this.passageId(`${id}/${slug(column.key)}`, column.header), ...passage });
          return;
        }
        const values = cell.split(/\s*[;|\n]\s*/).filter(Boolean);
        // What stands in brackets is not always a unit: "Price (members)".
        const key = column.unit && !isUnit(column.unit) ? column.header.toLowerCase() : column.key;
        facts.set(key, [...(facts.get(key) ?? []), ...values.map((value) => withUnit(value, column))]);
      });
      const aliases = [alias ?? '', ...this.cell(row, 'aliases').split(/\s*[,;|\n]\s*/)].filter(Boolean);
      this.records.entities.push({
        id,
        name,
        type: this.cell(row, 'type') || (isHeader('thing', thing) ? thing : undefined),
        aliases: aliases.length > 0 ? aliases : undefined,
        url: this.cell(row, 'url') || this.context.url,
        facts: Object.fromEntries(facts),
        line,
      });
    }
  }
}

/** A row is an entity, or a passage if the columns are question and answer. */
export function readSheet(table: HeadedRows, context: SheetContext): Records {
  return new Sheet(table, context).read();
}

/**
 * Reads a workbook's sheets. Sheets that disagree about a row are taken for branches or seasons, and their rows get the
 * sheet's name: "Haircut (Downtown)". Other rows keep their names and merge later, as a price list and a stock list do.
 */
export function readSheets(sheets: { name?: string; table: HeadedRows }[], context: SheetContext): Records[] {
  if (sheets.length < 2) return sheets.map(({ table }) => readSheet(table, context));
  const plain = sheets.map(({ table }) => readSheet(table, { ...context, leaveOut: () => undefined }));
  const first = new Map<string, [at: number, Records['entities'][number] | Records['passages'][number]]>();
  const conflicting = new Set<number>();
  plain.forEach(({ entities, passages }, at) => {
    for (const item of [...entities, ...passages.filter(({ about }) => !about)]) {
      const [place = at, other] = first.get(item.id) ?? [];
      if (!other) first.set(item.id, [at, item]);
      else if (
        'text' in item
          ? 'text' in other && item.text !== other.text
          : 'name' in other && entityConflicts(other, item).length > 0
      )
        conflicting.add(place).add(at);
    }
  });
  // Label every sheet with the same columns as a conflicting one: a third branch may happen to match the first's prices.
  const headerOf = (at: number): string | undefined => sheets[at]?.table.columns.map(({ key }) => key).join();
  const headers = new Set([...conflicting].map(headerOf));
  return sheets.map(({ name, table }, at) =>
    readSheet(
      table,
      headers.has(headerOf(at)) ? { ...context, label: name, key: `${context.key}/${slug(name ?? '')}` } : context,
    ),
  );
}
