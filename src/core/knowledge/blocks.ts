/** A stretch of a text, from `from` up to `to`. Spans may overlap, as code within a link does. */
export interface Span {
  from: number;
  to: number;
  href?: string;
  code?: boolean;
  /** Highlights the text that answers the question. Set only in an excerpt. */
  marked?: boolean;
}

export interface RichText {
  text: string;
  spans?: Span[];
}

export interface TextBlock extends RichText {
  /** A heading here is one within a passage's own Markdown. */
  kind: 'paragraph' | 'heading' | 'code';
}

export interface ListBlock {
  kind: 'list' | 'steps';
  items: Block[][];
  /** The number of the first step, if it is not 1. */
  start?: number;
}

export interface TableBlock {
  kind: 'table';
  head?: RichText[];
  rows: RichText[][];
}

export interface NoteBlock {
  kind: 'note';
  blocks: Block[];
}

export interface ImageBlock {
  kind: 'image';
  alt: string;
  src: string;
}

/** What a section of a document is made of. */
export type Block = TextBlock | ListBlock | TableBlock | NoteBlock | ImageBlock;

/** Separates the headings in a passage's title, outermost first. */
export const PATH_SEPARATOR = ' › ';

export function richText(text: string, spans: Span[]): RichText {
  return spans.length > 0 ? { text, spans } : { text };
}

export function sliceText({ text, spans = [] }: RichText, from: number, to = text.length): RichText {
  const clipped = spans
    .map((span) => ({ ...span, from: Math.max(span.from, from) - from, to: Math.min(span.to, to) - from }))
    .filter((span) => span.from < span.to);
  return richText(text.slice(from, to), clipped);
}

export function joinTexts(texts: RichText[], separator = ''): RichText {
  let offset = 0;
  const spans = texts.flatMap(({ text, spans: own = [] }) => {
    const shifted = own.map((span) => ({ ...span, from: span.from + offset, to: span.to + offset }));
    offset += text.length + separator.length;
    return shifted;
  });
  return richText(texts.map(({ text }) => text).join(separator), spans);
}

export type Run = Omit<Span, 'from' | 'to'> & { text: string };

/** The text cut wherever a span starts or ends, so that each piece has one style. */
export function runsOf({ text, spans = [] }: RichText): Run[] {
  const cuts = [...new Set([0, text.length, ...spans.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, at) => {
    const from = cuts[at] ?? 0;
    const over = spans.filter((span) => span.from <= from && to <= span.to);
    return {
      text: text.slice(from, to),
      href: over.find(({ href }) => href)?.href,
      code: over.some(({ code }) => code),
      marked: over.some(({ marked }) => marked),
    };
  });
}

/** A row in words: "Monday: 9-5", or with more than two columns "Sauna – Basic: No; Pro: Yes". */
export function rowText(row: RichText[], head: RichText[] = []): string {
  const [name = '', ...cells] = row.map(({ text }) => text);
  const isLabelled = head.length > 2;
  const values = cells.flatMap((cell, at) => {
    const label = isLabelled && head[at + 1]?.text;
    return !cell ? [] : label ? `${label}: ${cell}` : cell;
  });
  return [name.replace(/:$/, ''), values.join('; ')].filter(Boolean).join(isLabelled ? ' – ' : ': ');
}

function linesOf(block: Block): string {
  switch (block.kind) {
    case 'list':
    case 'steps':
      return block.items
        .map((item, at) => {
          const marker = block.kind === 'list' ? '- ' : `${(block.start ?? 1) + at}. `;
          return marker + plainText(item).replaceAll('\n', '\n  ');
        })
        .join('\n');
    case 'table': {
      const { head = [], rows } = block;
      // In a wider table each row names its own columns.
      const names = head.length > 2 ? '' : head.flatMap(({ text }) => text || []).join(' – ');
      return [names, ...rows.map((row) => rowText(row, head))].filter(Boolean).join('\n');
    }
    case 'note':
      return plainText(block.blocks);
    case 'image':
      return block.alt;
    default:
      return block.text;
  }
}

/** The links in paragraphs and lists, each with the whole text that it is in. */
export function linksIn(blocks: Block[]): { href: string; text: string; line: string }[] {
  return blocks.flatMap((block) => {
    if ('items' in block) return block.items.flatMap(linksIn);
    const runs = block.kind === 'paragraph' ? runsOf(block) : [];
    return runs.flatMap(({ href, text }) => (href ? { href, text, line: linesOf(block) } : []));
  });
}

export function plainText(blocks: Block[]): string {
  return blocks.map(linesOf).join('\n');
}
