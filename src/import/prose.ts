import type { Language } from '../language/language.ts';
import { splitSentences } from '../language/sentences.ts';
import type { Block, List, Paragraph, Row, Table } from './reading.ts';
import { asSentence, endsSentence, HOLE, joinLines, slug } from './text.ts';
import { WORDS } from './words.ts';

/** Text that can be read on its own. */
export interface Piece {
  text: string;
  /** What introduced it, which the text starts with. */
  lead?: string;
  line: number;
  anchor?: string;
}

/** A little under what a quoted answer may hold. */
export const LONGEST_PIECE = 560;
/** Shorter than this, a paragraph is a line of an address or a card, and a list's item is a name. */
const SHORT = 70;
const LONGEST_LEAD = 200;
const MOSTLY = 0.75;

/** Parts texts into the fewest runs of about equal length that each fit. */
export function pack(texts: string[], room: number): string[][] {
  const total = texts.reduce((sum, text) => sum + text.length + 2, 0);
  const even = total / Math.ceil(total / room);
  const runs: string[][] = [];
  let length = Infinity;
  for (const text of texts) {
    if (length >= even || length + text.length > room) [length] = [0, runs.push([])];
    runs.at(-1)?.push(text);
    length += text.length + 2;
  }
  return runs;
}

function cutAtSpaces(sentence: string): string[] {
  if (sentence.length <= LONGEST_PIECE * 2) return [sentence];
  return (sentence.match(new RegExp(`.{1,${LONGEST_PIECE}}(?: |$)|.{${LONGEST_PIECE}}`, 'gu')) ?? []).map((part) =>
    part.trim(),
  );
}

function introduces(block: Block | undefined): block is Paragraph {
  return block?.kind === 'paragraph' && /[:：]$/.test(block.text);
}

function after(lead: string, text: string): string {
  return lead ? `${lead} ${text}` : text;
}

function isNavigation({ items }: List, lead: string): boolean {
  const links = items.flatMap(([first]) => (first?.kind === 'paragraph' && first.link) || []);
  const isMost = (count: number): boolean => count >= items.length * MOSTLY;
  return isMost(links.filter((link) => link === 'within').length) || (!lead && isMost(links.length));
}

/** Word and PDF files seldom mark a header. Of two columns it is left in, since "Monday: closed" looks the same. */
function headersOf({ rows: [first, ...body], headed }: Table): string[] {
  if (!first || body.length === 0) return [];
  const hasFigure = ({ cells }: Row): boolean => /\d/.test(cells.join());
  const width = Math.max(...body.map(({ cells }) => cells.length));
  const looksHeaded = !hasFigure(first) && width > 2;
  // A PDF has no cell where the corner is empty.
  return headed || looksHeaded ? [...(first.cells.length === width - 1 ? [''] : []), ...first.cells] : [];
}

/** Turns one section's blocks into pieces. */
export class Prose {
  constructor(private readonly language: Language) {}

  /** `lead` is what introduced the blocks. It starts every piece, since "You may not:" changes what an item means. */
  pieces(blocks: Block[], lead = ''): Piece[] {
    const joined = this.joinParagraphs(blocks);
    return joined.flatMap((block, at) => {
      const [before, next] = [joined[at - 1], joined[at + 1]];
      if (block.kind === 'heading') return [];
      if (block.kind === 'paragraph') {
        const leads = introduces(block) && next !== undefined;
        return block.link && !lead
          ? []
          : this.paragraph(leads ? { ...block, text: this.splitLead(block.text).rest } : block, lead);
      }
      const own = introduces(before) ? this.splitLead(before.text).lead : '';
      const both = own && lead.length + own.length > LONGEST_LEAD * 1.5 ? own : after(lead, own).trim();
      return block.kind === 'list' ? this.list(block, both) : this.table(block, both);
    });
  }

  private sentences(text: string): string[] {
    return splitSentences(text, this.language).filter((sentence) => !sentence.includes(HOLE));
  }

  /** A short introduction is kept whole. Of a long one, only the last sentence is repeated. */
  private splitLead(text: string): { rest: string; lead: string } {
    const sentences = this.sentences(text);
    const from = text.length <= LONGEST_LEAD ? 0 : -1;
    return { rest: sentences.slice(0, from).join(' '), lead: sentences.slice(from).join(' ') };
  }

  /** Joins the paragraphs that say nothing alone to their neighbours. */
  private joinParagraphs(blocks: Block[]): Block[] {
    const joined: Block[] = [];
    blocks.forEach((block, at) => {
      const [last, before] = [joined.at(-1), blocks[at - 1]];
      if (block.kind !== 'paragraph' || last?.kind !== 'paragraph' || before?.kind !== 'paragraph')
        return void joined.push(block);
      const isFragment = ({ text }: Paragraph): boolean => text.length < SHORT && !endsSentence(text);
      const leansBack = WORDS.leansBack.has(slug(block.text.split(' ', 1).join()));
      const belongs =
        introduces(before) ||
        (!block.link && !last.link && !introduces(block) && (isFragment(before) || isFragment(block) || leansBack));
      if (!belongs || last.text.length + block.text.length > LONGEST_PIECE) return void joined.push(block);
      const isProse = !introduces(before) && !isFragment(block);
      joined[joined.length - 1] = {
        ...last,
        text: joinLines([isProse ? asSentence(last.text) : last.text, block.text]),
      };
    });
    return joined;
  }

  private paragraph({ text, line, anchor }: Paragraph, lead: string): Piece[] {
    const sentences = this.sentences(text).flatMap(cutAtSpaces);
    const separator = text.includes('\n') ? '\n' : ' ';
    return pack(sentences, LONGEST_PIECE - Math.min(lead.length, LONGEST_LEAD)).map((run) => ({
      text: after(lead, run.join(separator)),
      lead,
      line,
      anchor,
    }));
  }

  /** Short items run on as one sentence, so that an answer can give them all. */
  private series(items: Piece[], lead: string): Piece[] {
    const kept = items.filter(({ text }) => !text.includes(HOLE));
    const texts = kept.map(({ text }) => text.replace(/[.;,]$/, '').replace(/(?<=[\p{Ll})]{2})\. (?=\p{Lu})/gu, ' – '));
    let at = 0;
    return pack(texts, LONGEST_PIECE - Math.min(lead.length, LONGEST_LEAD)).map((run) => {
      const first = kept[at] as Piece;
      at += run.length;
      return { ...first, lead, text: asSentence(after(lead, joinLines(run))) };
    });
  }

  private list(list: List, lead: string): Piece[] {
    if (isNavigation(list, lead)) return [];
    const isPlain = (item: Block[]): item is [Paragraph] => item.length === 1 && item[0]?.kind === 'paragraph';
    // One step or one requirement, given alone, would pass for all of them.
    const length = list.items.reduce((sum, item) => sum + (isPlain(item) ? item[0].text.length + 3 : Infinity), 0);
    const fitsWhole = lead !== '' && lead.length + length <= LONGEST_PIECE;
    const isShort = (item: Block[]): item is [Paragraph] =>
      isPlain(item) && (fitsWhole || item[0].text.length < SHORT * 1.3);
    const short = list.items.filter(isShort);
    const isSeries = short.length > list.items.length / 2;
    const long = (isSeries ? list.items.filter((item) => !isShort(item)) : list.items).flatMap((item) => {
      const [first, second] = item;
      // An item with a list under it introduces that list, with or without a colon.
      const opens =
        first?.kind === 'paragraph' && second?.kind === 'list' && !endsSentence(first.text) && !introduces(item[0]);
      return this.pieces(opens ? [{ ...first, text: `${first.text}:` }, ...item.slice(1)] : item, lead);
    });
    const pieces = [
      ...(isSeries ? this.series(short.flat(), lead) : []),
      ...long.map((piece) => ({ ...piece, text: asSentence(piece.text) })),
    ];
    return pieces.sort((a, b) => a.line - b.line);
  }

  /** Two columns are a list of pairs. With more, each row is written out with its headers. */
  private table(table: Table, lead: string): Piece[] {
    const { rows, anchor } = table;
    const { yes, no } = this.language.data.templates;
    const worded = (cell: string): string => cell.replace(/^[✓✔✅☑]\uFE0F?$/u, yes).replace(/^[✗✘✕×❌]\uFE0F?$/u, no);
    const headers = headersOf(table);
    const isPairs = rows.every(({ cells }) => cells.length <= 2);
    const pieces = rows.slice(headers.length > 0 ? 1 : 0).flatMap(({ cells, line }): Piece[] => {
      const [name = '', ...rest] = cells.map(worded);
      const values = rest.flatMap((cell, at) =>
        !cell ? [] : headers[at + 1] && !isPairs ? `${headers[at + 1]}: ${cell}` : cell,
      );
      const text = [name.replace(/:$/, ''), values.join('; ')]
        .filter(Boolean)
        .join(isPairs || headers.length === 0 ? ': ' : ' – ');
      return text ? [{ text, line, anchor }] : [];
    });
    if (isPairs && pieces.every(({ text }) => text.length < SHORT * 1.3))
      return this.series(pieces, after(lead, headers[1] ? `${headers[1]} –` : '').trim());
    return pieces.flatMap((piece) =>
      this.paragraph({ ...piece, kind: 'paragraph', text: asSentence(piece.text) }, lead),
    );
  }
}
