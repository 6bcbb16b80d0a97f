import type { Language } from '../language/language.ts';
import { unique } from '../language/text.ts';
import { columnOf, filled, isHeader } from './columns.ts';
import { Prose } from './prose.ts';
import { MINOR_HEADING, type Block, type Heading, type Records, type Table } from './reading.ts';
import { readSheet, type SheetContext } from './sheet.ts';
import { digest, HOLE, idMaker, isQuestion, slug } from './text.ts';
import { WORDS } from './words.ts';

export interface PageContext extends SheetContext {
  title?: string;
  siteName?: string;
  language: Language;
}

interface Section {
  /** From the outermost in. */
  headings: Heading[];
  blocks: Block[];
}

const LONGEST_QUESTION = 160;
const LONGEST_SLUG = 48;
/** An id rests on a passage's first words, so it outlives an edit further on, and any edit elsewhere. */
const ID_WORDS = 4;
const LABEL = /^(\p{L}+)[:.] (?=.)/u;

function unlabelled(text: string, list: 'question' | 'answer'): string {
  const [label = '', word = ''] = LABEL.exec(text) ?? [];
  return WORDS[list].has(slug(word)) ? text.slice(label.length) : text;
}

/** A paragraph that is a question heads its answer, whether that follows in the same paragraph or the next. */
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
      return [{ ...block, text: unlabelled(block.text, 'answer') }];
    const heading: Block = { ...block, kind: 'heading', level: MINOR_HEADING, text: question };
    return answer ? [heading, { ...block, text: unlabelled(answer, 'answer') }] : [heading];
  });
}

function sectionsOf(blocks: Block[]): Section[] {
  const sections: Section[] = [{ headings: [], blocks: [] }];
  for (const block of markQuestions(blocks)) {
    const last = sections.at(-1) as Section;
    if (block.kind !== 'heading') {
      last.blocks.push(block);
      continue;
    }
    const outer = last.headings.filter(({ level }) => level < block.level);
    sections.push({ headings: block.text ? [...outer, block] : outer, blocks: [] });
  }
  // A heading with nothing under it may be the fact itself: "Open daily from 9", in large type.
  return sections.map((section, at) => {
    const own = section.headings.at(-1);
    const isFact =
      own &&
      section.blocks.length === 0 &&
      !isQuestion(own.text) &&
      (/\d/.test(own.text) || own.text.split(' ').length > 2) &&
      !sections.slice(at - 1, at + 2).some((other) => other !== section && other.headings.includes(own));
    return isFact ? { headings: section.headings.slice(0, -1), blocks: [{ ...own, kind: 'paragraph' }] } : section;
  });
}

/** The page's title and the nearest headings, less those that say nothing or repeat another. */
function titleOf(headings: Heading[], { title, siteName }: PageContext): string | undefined {
  const texts = headings.map(({ text }) => text);
  const all = [title ?? '', ...texts].map((text) =>
    text
      .replaceAll(HOLE, '')
      .replace(/[.:!]$/, '')
      .trim(),
  );
  const telling = all.filter(
    (text, at) => text && (at === all.length - 1 || (!WORDS.emptyTitle.has(slug(text)) && text !== siteName)),
  );
  const distinct = telling.filter(
    (text, at) => !telling.slice(at + 1).some((later) => `-${slug(later)}-`.includes(`-${slug(text)}-`)),
  );
  const kept = distinct.filter((_, at) => at === 0 || at >= distinct.length - 2);
  // A question above the last heading is not the one that the passage answers.
  return (
    kept.map((text, at) => (at < kept.length - 1 && isQuestion(text) ? text.slice(0, -1) : text)).join(' › ') ||
    undefined
  );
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
    (namesThings && isRegular && !rows.some(({ cells }) => cells.join().includes(HOLE))) ||
    (has('question') && has('answer'))
  );
}

function withoutExcluded(table: Table, { isExcluded }: PageContext): Table {
  const hidden = table.rows[0]?.cells.map((cell) => isExcluded(cell) || isExcluded(columnOf(cell).key)) ?? [];
  return { ...table, rows: table.rows.map((row) => ({ ...row, cells: row.cells.filter((_, at) => !hidden[at]) })) };
}

/** Tables become entities unless two of them use one name, as "Small" under both pizzas and coffees. */
function recordTables(blocks: Block[]): Table[] {
  const tables = blocks.filter((block) => block.kind === 'table').filter(holdsRecords);
  const names = tables.flatMap(({ rows }) => unique(rows.slice(1).map(({ cells }) => slug(cells[0] ?? ''))));
  return unique(names).length === names.length ? tables : [];
}

/** A document's blocks as small passages that keep their headings and link to their place. */
export function readPage(written: Block[], context: PageContext): Records {
  const blocks = written.map((block) => (block.kind === 'table' ? withoutExcluded(block, context) : block));
  const tables: Block[] = recordTables(blocks);
  const prose = new Prose(context.language);
  const passageId = idMaker();
  // A page's own top heading names it better than a title for search engines does.
  const [top, nextTop] = blocks.filter((block): block is Heading => block.kind === 'heading' && block.level === 1);
  const isOver = top && (!nextTop || blocks[blocks.indexOf(top) + 1] === nextTop);
  const pageTitle = isOver ? top.text : context.title;
  const parts = sectionsOf(blocks).flatMap(({ headings, blocks: own }): Records[] => {
    const outer = headings.findLast(({ anchor }) => anchor);
    const linkTo = (
      anchor = outer?.level === 1 && outer.line === blocks[0]?.line ? undefined : outer?.anchor,
    ): string | undefined => (context.url && anchor ? `${context.url}#${encodeURI(anchor)}` : context.url);
    const key = [context.key, slug(headings.at(-1)?.text ?? '').slice(0, LONGEST_SLUG)].filter(Boolean).join('/');
    const title = titleOf(headings, { ...context, title: pageTitle });

    const passages = prose
      .pieces(own.filter((block) => !tables.includes(block)))
      .map(({ text, lead = '', line, anchor }) => {
        const opening = slug(text.slice(lead.length)).split('-', ID_WORDS).join();
        const id = passageId(`${key}-${digest(opening, 4)}`, text);
        return { id, title, text, url: linkTo(anchor), line };
      });
    const sheets = own
      .filter((block): block is Table => tables.includes(block))
      .map(({ rows: [header, ...rows], anchor }) =>
        readSheet(
          { columns: header?.cells.map(columnOf) ?? [], rows, above: [] },
          { ...context, key, url: linkTo(anchor) },
        ),
      );
    return [{ entities: [], passages }, ...sheets];
  });
  return { entities: parts.flatMap(({ entities }) => entities), passages: parts.flatMap(({ passages }) => passages) };
}
