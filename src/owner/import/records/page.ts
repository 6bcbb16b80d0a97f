import { PATH_SEPARATOR, plainText, sliceText } from '../../../core/knowledge/blocks.ts';
import { writeMarkdown } from '../../../core/knowledge/markdown.ts';
import { unique } from '../../../core/language/text/text.ts';
import { labelsFor, WORDS } from '../document/keywords.ts';
import {
  MINOR_HEADING,
  type Block,
  type Heading,
  type Paragraph,
  type Records,
  type Table,
} from '../document/reading.ts';
import { idMaker, isQuestion, PLACEHOLDER, slug } from '../document/text.ts';
import { columnOf, filled, isHeader, withGroupsNamed, withOneHeader } from './columns.ts';
import { readSheet, type SheetContext } from './sheet.ts';
import { structureOf, type StructureContext } from './structure.ts';

const PRICE = /^\D{0,12}(\p{Sc} ?\d|\d[\d., ]*\p{Sc})[^\n]{0,24}$/u;
const LONGEST_NAME = 60;

/**
 * Reads a two-column table of names and prices as entities. A specific heading ("Haircuts", but not "Our prices")
 * is added to their names.
 */
function readPrices({ rows }: Table, heading = '', context: SheetContext): Records['entities'] {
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

interface PageContext extends SheetContext, StructureContext {
  title?: string;
  siteName?: string;
  /** Gets each block's words, and says whether to keep it. */
  shouldKeep: (text: string) => boolean;
}

interface Section {
  /** From the outermost in. */
  headings: Heading[];
  blocks: Block[];
}

const LONGEST_QUESTION = 160;
const LONGEST_SLUG = 48;
const STEP = /^(\p{L}+) (\d+)\b/u;
const LABEL = /^(\p{L}+)[:.] (?=.)/u;

function unlabelled(text: string, list: 'question' | 'answer'): string {
  const [label = '', word = ''] = LABEL.exec(text) ?? [];
  return WORDS[list].has(slug(word)) ? text.slice(label.length) : text;
}

/** Cuts a paragraph down to `suffix`, the end of its text, and keeps the spans aligned. */
function keepSuffix(paragraph: Paragraph, suffix: string): Paragraph {
  return { ...paragraph, spans: undefined, ...sliceText(paragraph, paragraph.text.length - suffix.length) };
}

/** Makes a question a heading, if its answer is in the next block or, after a label such as "Q:", in the same paragraph. */
function markQuestions(blocks: Block[]): Block[] {
  return blocks.flatMap((block, at): Block[] => {
    if (block.kind === 'heading') return [{ ...block, text: unlabelled(block.text, 'question') }];
    if (block.kind !== 'paragraph' || block.link) return [block];
    const text = unlabelled(block.text, 'question');
    const [, question = '', answer] = /^([^.!?]+[?？])(?: (.+))?$/.exec(text) ?? [];
    const isAnswered = answer
      ? text !== block.text
      : blocks[at + 1] !== undefined && blocks[at + 1]?.kind !== 'heading';
    if (!question || question.length > LONGEST_QUESTION || !isAnswered)
      return [keepSuffix(block, unlabelled(block.text, 'answer'))];
    const heading: Block = { ...block, kind: 'heading', level: MINOR_HEADING, text: question };
    return answer ? [heading, keepSuffix(block, unlabelled(answer, 'answer'))] : [heading];
  });
}

/** A heading with nothing under it becomes a paragraph, since it may be a fact in large type: "Open daily from 9". */
function demoteEmptyHeadings(blocks: Block[]): Block[] {
  return blocks.map((block, at) => {
    const next = blocks[at + 1];
    const isEmpty = block.kind === 'heading' && (!next || (next.kind === 'heading' && next.level <= block.level));
    return isEmpty && block.text ? { ...block, kind: 'paragraph', anchor: undefined } : block;
  });
}

/** Joins sections headed "Step 1", "Step 2"… into one list, so that a single step is not shown as the whole procedure. */
function joinSteps(blocks: Block[]): Block[] {
  const numberOf = (block?: Block): number | undefined => {
    const [, word = '', number] = (block?.kind === 'heading' && STEP.exec(block.text)) || [];
    return WORDS.step.has(slug(word)) ? Number(number) : undefined;
  };
  const joined: Block[] = [];
  for (let at = 0; at < blocks.length;) {
    const first = blocks[at] as Block;
    const items: Block[][] = [];
    let end = at;
    while (numberOf(blocks[end]) === items.length + 1) {
      const heading = blocks[end++] as Heading;
      items.push([{ kind: 'paragraph', text: heading.text, line: heading.line }]);
      while (blocks[end] && blocks[end]?.kind !== 'heading') items.at(-1)?.push(blocks[end++] as Block);
    }
    const isWhole =
      items.length > 1 &&
      numberOf(blocks[end]) === undefined &&
      (blocks[end] as Heading | undefined)?.level !== (first as Heading).level + 1;
    joined.push(isWhole ? { kind: 'list', items, start: 1, line: first.line } : first);
    at = isWhole ? end : at + 1;
  }
  return joined;
}

function sectionsOf(blocks: Block[]): Section[] {
  const sections: Section[] = [{ headings: [], blocks: [] }];
  const marked = markQuestions(joinSteps(blocks));
  demoteEmptyHeadings(marked).forEach((block, at) => {
    const last = sections.at(-1) as Section;
    const written = marked[at];
    const outer = last.headings.filter(({ level }) => written?.kind !== 'heading' || level < written.level);
    if (block.kind === 'heading')
      return sections.push({ headings: block.text ? [...outer, block] : outer, blocks: [] });
    // Each PDF page has its own anchor (#page=2), so a new page starts a new section.
    const startsPdfPage =
      last.blocks.length > 0 && block.anchor !== undefined && block.anchor !== last.blocks[0]?.anchor;
    if (outer.length < last.headings.length || startsPdfPage) sections.push({ headings: outer, blocks: [block] });
    else last.blocks.push(block);
  });
  return sections;
}

/** The page's title and the path of headings, without generic ones ("Home", the site's name) and repeats. */
function titleOf(headings: Heading[], { title, siteName }: PageContext): string | undefined {
  const texts = headings.map(({ text }) => text);
  const all = [title ?? '', ...texts].map((text) =>
    text
      .replaceAll(PLACEHOLDER, '')
      .replace(/[.:!]$/, '')
      .trim(),
  );
  const informative = all.filter(
    (text, at) => text && (at === all.length - 1 || (!WORDS.emptyTitle.has(slug(text)) && text !== siteName)),
  );
  const distinct = informative.filter(
    (text, at) => !informative.slice(at + 1).some((later) => `-${slug(later)}-`.includes(`-${slug(text)}-`)),
  );
  return distinct.join(PATH_SEPARATOR) || undefined;
}

/** A table whose first column names products, plans or the like, or whose columns are question and answer. */
function holdsRecords({ rows }: Table): boolean {
  const [header, ...body] = rows;
  if (!header || body.length === 0 || header.cells.length < 2) return false;
  const has = (list: 'question' | 'answer'): boolean => header.cells.some((cell) => isHeader(list, cell));
  const namesThings = isHeader('thing', header.cells[0] ?? '') || isHeader('name', header.cells[0] ?? '');
  const isRegular = body.every(
    (row) => row.cells[0] && filled(row).length > 1 && row.cells.length <= header.cells.length,
  );
  return (
    (namesThings && isRegular && !rows.some(({ cells }) => cells.join().includes(PLACEHOLDER))) ||
    (has('question') && has('answer'))
  );
}

function withLabelsJoined(table: Table): Table {
  const rows = withOneHeader(table.rows);
  const named = withGroupsNamed(rows);
  // A first row that named a group is gone, and the row after it is no header.
  const keepsFirst = named[0] === rows[0];
  return { ...table, rows: named, headed: keepsFirst && (table.headed || rows.length < table.rows.length) };
}

function withoutExcluded(table: Table, { isExcluded }: PageContext): Table {
  const hidden = table.rows[0]?.cells.map((cell) => isExcluded(cell) || isExcluded(columnOf(cell).key)) ?? [];
  const isShown = (_: unknown, at: number): boolean => !hidden[at];
  return {
    ...table,
    rows: table.rows.map((row) => ({ ...row, cells: row.cells.filter(isShown), spans: row.spans?.filter(isShown) })),
  };
}

/** The tables whose rows become entities. None do if two share a row name, such as "Small" for both pizza and coffee. */
function recordTables(blocks: Block[]): Table[] {
  const tables = blocks.filter((block) => block.kind === 'table').filter(holdsRecords);
  const names = tables.flatMap(({ rows }) => unique(rows.slice(1).map(({ cells }) => slug(cells[0] ?? ''))));
  return unique(names).length === names.length ? tables : [];
}

/** A document's blocks as a passage for each section, in Markdown, under its path of headings. */
export function readPage(written: Block[], context: PageContext): Records {
  const blocks = written.map((block) =>
    block.kind === 'table' ? withoutExcluded(withLabelsJoined(block), context) : block,
  );
  const tables: Block[] = recordTables(blocks);
  const passageId = idMaker();
  // Prefer the page's main <h1> to its <title>, which is written for search engines.
  const [top, nextTop] = blocks.filter((block): block is Heading => block.kind === 'heading' && block.level === 1);
  const isPageHeading = top && (!nextTop || blocks[blocks.indexOf(top) + 1] === nextTop);
  const pageTitle = isPageHeading ? top.text : context.title;
  const priced: Records['entities'] = [];
  const parts = sectionsOf(blocks).flatMap(({ headings, blocks: own }): Records[] => {
    const outer = headings.findLast(({ anchor }) => anchor);
    const linkTo = (
      anchor = outer?.level === 1 && outer.line === blocks[0]?.line ? undefined : outer?.anchor,
    ): string | undefined => (context.url && anchor ? `${context.url}#${encodeURI(anchor)}` : context.url);
    const key = [context.key, slug(headings.at(-1)?.text ?? '').slice(0, LONGEST_SLUG)].filter(Boolean).join('/');
    const title = titleOf(headings, { ...context, title: pageTitle });

    const prose = own.filter((block) => !tables.includes(block));
    const isHeaded = headings.some(({ level }) => level > 1);
    const kept = structureOf(prose, isHeaded, context).filter((block) => context.shouldKeep(plainText([block])));
    const [first] = prose;
    const text = writeMarkdown(kept);
    // The id comes from the heading, so it survives edits to the text.
    const passages =
      first && text
        ? [
            {
              id: passageId(key, `${title} ${linkTo(first.anchor)}`),
              title,
              text,
              url: linkTo(first.anchor),
              line: first.line,
            },
          ]
        : [];
    const sheets = own
      .filter((block): block is Table => tables.includes(block))
      .map(({ rows: [header, ...rows], anchor }) =>
        readSheet(
          { columns: header?.cells.map(columnOf) ?? [], rows, above: [] },
          { ...context, key, url: linkTo(anchor) },
        ),
      );
    const prices = prose.flatMap((block) =>
      block.kind === 'table' && text
        ? readPrices(block, headings.at(-1)?.text, { ...context, url: linkTo(block.anchor) })
        : [],
    );
    priced.push(...prices);
    return [{ entities: [], passages }, ...sheets];
  });
  const entities = parts.flatMap((part) => part.entities);
  // A name that occurs twice is ambiguous without the text around it, so its price gets no entity.
  const counts = new Map<string, number>();
  for (const { id } of [...entities, ...priced]) counts.set(id, (counts.get(id) ?? 0) + 1);
  return {
    entities: [...entities, ...priced.filter(({ id }) => counts.get(id) === 1)],
    passages: parts.flatMap(({ passages }) => passages),
  };
}
