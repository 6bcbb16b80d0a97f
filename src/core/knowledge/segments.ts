import type { Language } from '../language/language.ts';
import { sentenceEnds } from '../language/sentences.ts';
import { joinTexts, rowText, sliceText, type Block, type RichText, type TextBlock } from './blocks.ts';

/** The smallest piece of a passage that can be shown or marked: a sentence, a table's row, a line of code. */
export interface Segment {
  kind: 'sentence' | 'heading' | 'row' | 'code' | 'image';
  text: string;
  /** Segments of one group belong together: a paragraph, with the list, table or code that it introduces. */
  group: number;
  /** The segments needed to understand this one: the heading above it, and the sentence that introduces its list. */
  context: number[];
  /** The kind of the outermost list that it is in. */
  list?: 'list' | 'steps';
  row?: { cells: string[]; head: string[] };
}

/** Says whether to keep a segment, and whether to mark it. */
type Visitor = (segment: Segment, number: number) => 'keep' | 'mark' | undefined;

/** Past this, text with no full stop is cut at a space, so that it can still be searched and shown in parts. */
const MAX_SEGMENT_LENGTH = 1000;
const LONG_RUN = new RegExp(
  `[^]{${MAX_SEGMENT_LENGTH / 2},${MAX_SEGMENT_LENGTH}}?\\s|[^]{1,${MAX_SEGMENT_LENGTH}}`,
  'gu',
);

function marked<Text extends RichText>(whole: Text): Text {
  const { text, spans = [] } = whole;
  return { ...whole, spans: [...spans, { from: 0, to: text.trimEnd().length, marked: true }] };
}

/** Where each segment of a text ends. The white space between two segments goes with the first. */
function endsIn({ kind, text }: TextBlock, language: Language): number[] {
  if (kind === 'heading') return [text.length];
  const stops = kind === 'code' ? [...text.matchAll(/\n/g)].map(({ index }) => index) : sentenceEnds(text, language);
  // A line of code keeps its indentation.
  const gap = kind === 'code' ? /(\s*\n)?/y : /\s*/y;
  const ends: number[] = [];
  for (const stop of [...stops, text.length]) {
    const from = ends.at(-1) ?? 0;
    if (stop <= from) continue;
    gap.lastIndex = stop;
    const to = stop + (gap.exec(text)?.[0].length ?? 0);
    if (to - from <= MAX_SEGMENT_LENGTH) ends.push(to);
    else for (const run of text.slice(from, to).matchAll(LONG_RUN)) ends.push(from + run.index + run[0].length);
  }
  return ends;
}

function introduces(before: Block | undefined, block: Block): boolean {
  if (before?.kind === 'heading') return true;
  if (before?.kind !== 'paragraph' || block.kind === 'heading') return false;
  return /[:：]$/.test(before.text) || block.kind !== 'paragraph';
}

/** Numbers a passage's segments in reading order, and rebuilds its blocks from those that the visitor keeps. */
class Walker {
  private count = 0;
  private group = -1;
  private readonly lists: ('list' | 'steps')[] = [];

  constructor(
    private readonly language: Language,
    private readonly visitor: Visitor,
  ) {}

  blocks(blocks: Block[], outer?: number[]): Block[] {
    let heading: number[] = [];
    return blocks.flatMap((block, at) => {
      const isIntroduced = introduces(blocks[at - 1], block);
      if (!outer && !isIntroduced) this.group++;
      if (block.kind === 'heading') heading = [];
      const context = [...new Set([...(outer ?? []), ...heading, ...(isIntroduced ? [this.count - 1] : [])])];
      if (block.kind === 'heading') heading = [this.count];
      return this.block(block, context) ?? [];
    });
  }

  private block(block: Block, context: number[]): Block | undefined {
    switch (block.kind) {
      case 'list':
      case 'steps': {
        this.lists.push(block.kind);
        const all = block.items.map((item) => this.blocks(item, context));
        this.lists.pop();
        const first = all.findIndex((item) => item.length > 0);
        const items = all.filter((item) => item.length > 0);
        const start = block.kind === 'steps' && first > 0 ? { start: (block.start ?? 1) + first } : {};
        return first < 0 ? undefined : { ...block, items, ...start };
      }
      case 'table': {
        const textsOf = (cells: RichText[] = []): string[] => cells.map(({ text }) => text);
        const rows = block.rows.flatMap((cells) => {
          const row = { cells: textsOf(cells), head: textsOf(block.head) };
          const choice = this.visit({ kind: 'row', text: rowText(cells, block.head), context, row });
          return choice ? [choice === 'mark' ? cells.map(marked) : cells] : [];
        });
        return rows.length > 0 ? { ...block, rows } : undefined;
      }
      case 'note': {
        const blocks = this.blocks(block.blocks, context);
        return blocks.length > 0 ? { ...block, blocks } : undefined;
      }
      case 'image':
        return this.visit({ kind: 'image', text: block.alt, context }) && block;
      default:
        return this.text(block, context);
    }
  }

  private text(block: TextBlock, context: number[]): Block | undefined {
    const kind = block.kind === 'paragraph' ? 'sentence' : block.kind;
    const kept = endsIn(block, this.language).flatMap((to, at, ends) => {
      const piece = sliceText(block, ends[at - 1] ?? 0, to);
      const choice = this.visit({ kind, text: piece.text.trim(), context });
      return choice ? [choice === 'mark' ? marked(piece) : piece] : [];
    });
    const joined = joinTexts(kept);
    return kept.length > 0 ? { kind: block.kind, ...sliceText(joined, 0, joined.text.trimEnd().length) } : undefined;
  }

  private visit(segment: Omit<Segment, 'group' | 'list'>): ReturnType<Visitor> {
    return this.visitor({ ...segment, group: this.group, list: this.lists[0] }, this.count++);
  }
}

export function readSegments(blocks: Block[], language: Language): Segment[] {
  const segments: Segment[] = [];
  new Walker(language, (segment) => void segments.push(segment)).blocks(blocks);
  return segments;
}

/** The blocks with only these segments left in them. A row keeps its column names, and a step its number. */
export function selectSegments(
  blocks: Block[],
  kept: readonly number[],
  marks: readonly number[],
  language: Language,
): Block[] {
  const wanted = new Set(kept);
  const choose: Visitor = (_, number) => (marks.includes(number) ? 'mark' : wanted.has(number) ? 'keep' : undefined);
  return new Walker(language, choose).blocks(blocks);
}
