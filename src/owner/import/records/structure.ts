import {
  joinTexts,
  richText,
  sliceText,
  type Block as SectionBlock,
  type RichText,
} from '../../../core/knowledge/blocks.ts';
import type { Language } from '../../../core/language/language.ts';
import { sentenceEnds } from '../../../core/language/sentences.ts';
import type { LeaveOut } from '../document/omissions.ts';
import type { Block, List, Paragraph, Row, Table } from '../document/reading.ts';
import { PLACEHOLDER } from '../document/text.ts';
import { CROSS, markAsWord } from './cells.ts';

export interface StructureContext {
  language: Language;
  leaveOut: LeaveOut;
  /** A link's address as it is published, if that is known. */
  resolve: (href: string) => string | undefined;
}

const MOSTLY = 0.75;

/** A table of contents, or a menu: a list of links that neither a heading nor a sentence introduces. */
function isNavigation({ items }: List, isIntroduced: boolean): boolean {
  const links = items.flatMap(([first]) => (first?.kind === 'paragraph' && first.link) || []);
  const isMost = (count: number): boolean => count >= items.length * MOSTLY;
  return isMost(links.filter((link) => link === 'within').length) || (!isIntroduced && isMost(links.length));
}

/** The text with its links resolved, and without any sentence that has an unresolved template value (`PLACEHOLDER`). */
function resolveText({ text, spans = [] }: RichText, { language, resolve, leaveOut }: StructureContext): RichText {
  const resolved = spans.flatMap((span) => {
    const href = span.href && resolve(span.href);
    return !span.href ? span : href ? { ...span, href } : [];
  });
  const whole = richText(text, resolved);
  if (!text.includes(PLACEHOLDER)) return whole;
  const sentences = [...sentenceEnds(text, language), text.length].map((to, at, ends) =>
    sliceText(whole, ends[at - 1] ?? 0, to),
  );
  leaveOut('template', sentences.filter((sentence) => sentence.text.includes(PLACEHOLDER)).length);
  const kept = joinTexts(sentences.filter((sentence) => !sentence.text.includes(PLACEHOLDER)));
  return sliceText(kept, kept.text.length - kept.text.trimStart().length);
}

/** Clears `link`, so that the item is not dropped as navigation, and spells out a cross: "✗ Parking" → "Parking: No". */
function itemOf(item: Paragraph, language: Language): Paragraph {
  const cross = CROSS.exec(item.text)?.[0];
  if (!cross) return { ...item, link: undefined };
  const { text, spans } = sliceText(item, cross.length);
  return {
    ...item,
    link: undefined,
    spans,
    text: `${text.replace(/[.:]$/, '')}: ${markAsWord(cross.trim(), language)}`,
  };
}

/**
 * Whether the first row is a header. Word and PDF files seldom mark one, so a first row with no digits counts too, but
 * not in a two-column table, where "Monday | closed" would look like a header.
 */
function hasHead({ rows: [first, ...body], headed }: Table): boolean {
  const isWide = body.some(({ cells }) => cells.length > 2);
  return !!first && body.length > 0 && (headed || (isWide && !/\d/.test(first.cells.join())));
}

function tableOf(table: Table, context: StructureContext): SectionBlock[] {
  const cellsOf = ({ cells, spans }: Row): RichText[] =>
    cells.map((cell, at) => resolveText({ text: markAsWord(cell, context.language), spans: spans?.[at] }, context));
  const all = table.rows.map(cellsOf);
  const head = hasHead(table) ? all.shift() : undefined;
  const rows = all.filter((cells) => cells.some(({ text }) => text));
  // A PDF has no text for an empty top-left cell, so its header comes out one cell short.
  if (head && head.length === Math.max(...rows.map(({ length }) => length)) - 1) head.unshift({ text: '' });
  return rows.length > 0 ? [{ kind: 'table', head, rows }] : [];
}

/** Steps keep their numbers when one is left out, so that a visitor sees the gap. */
function stepsOf(items: SectionBlock[][], start: number): SectionBlock[] {
  const runs: { kind: 'steps'; items: SectionBlock[][]; start: number }[] = [];
  items.forEach((item, at) => {
    if (item.length === 0) return;
    if (!items[at - 1]?.length) runs.push({ kind: 'steps', items: [], start: start + at });
    runs.at(-1)?.items.push(item);
  });
  return runs;
}

/** Converts a section's blocks to the package's form, dropping navigation links. `isHeaded`: the section has a subheading. */
export function structureOf(blocks: Block[], isHeaded: boolean, context: StructureContext): SectionBlock[] {
  const introduces = (block?: Block): boolean => block?.kind === 'paragraph' && /[:：]$/.test(block.text);
  const isDropped = (block: Block | undefined, before?: Block): boolean => {
    const isIntroduced = isHeaded || introduces(before);
    if (block?.kind === 'list') return isNavigation(block, isIntroduced);
    return block?.kind === 'paragraph' && (block.link === 'within' || (block.link === 'away' && !isIntroduced));
  };
  return blocks.flatMap((block, at): SectionBlock[] => {
    if (block.kind === 'list' && isDropped(block, blocks[at - 1])) context.leaveOut('links');
    if (isDropped(block, blocks[at - 1]) || (introduces(block) && isDropped(blocks[at + 1], block))) return [];
    switch (block.kind) {
      case 'list': {
        const items = block.items
          .map((item) => item.map((each) => (each.kind === 'paragraph' ? itemOf(each, context.language) : each)))
          .map((item) => structureOf(item, true, context));
        if (block.start !== undefined) return stepsOf(items, block.start);
        const kept = items.filter((item) => item.length > 0);
        return kept.length > 0 ? [{ kind: 'list', items: kept }] : [];
      }
      case 'note': {
        const inner = structureOf(block.blocks, true, context);
        return inner.length > 0 ? [{ kind: 'note', blocks: inner }] : [];
      }
      case 'table':
        return tableOf(block, context);
      case 'code':
        return block.text.includes(PLACEHOLDER) ? [] : [{ kind: 'code', text: block.text }];
      case 'image': {
        const src = context.resolve(block.src);
        return src && !block.alt.includes(PLACEHOLDER) ? [{ kind: 'image', alt: block.alt, src }] : [];
      }
      default: {
        const text = resolveText(block, context);
        return text.text ? [{ kind: 'paragraph', ...text }] : [];
      }
    }
  });
}
