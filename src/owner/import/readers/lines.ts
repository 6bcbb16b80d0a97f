import { WORDS } from '../document/keywords.ts';
import { MINOR_HEADING, type Block, type Paragraph } from '../document/reading.ts';
import { endsSentence, joinLines, tidy } from '../document/text.ts';

/** A line of a file that has no markup to say what the line is. */
export interface Line {
  /** Tabs separate the cells of a row. */
  text: string;
  line: number;
  anchor?: string;
  /** There is a gap above it. */
  apart: boolean;
  /** The line fills its column, so it was wrapped even if it is shorter than `WRAPPED_LENGTH`. */
  isFull?: boolean;
  /** Set on a heading. */
  level?: number;
}

const BULLET = /^\s*(?:[-*–]\s|[•·▪◦●■\p{Co}\x7F]|\d{1,2}[.)]\s)\s*/u;
/** A line of this many characters is assumed to have been wrapped, and not broken on purpose. */
const WRAPPED_LENGTH = 50;

/**
 * Joins lines across a hyphen, dropping it ("appoint-ment") unless it belongs to the word ("self-service"). `words`,
 * the file's vocabulary, helps to decide.
 */
function joinAcrossHyphen(text: string, next: string, words: Set<string>): string {
  const [start = '', end = ''] = [
    /[\p{L}\p{N}-]*(?=-$)/u.exec(text.slice(-WRAPPED_LENGTH)),
    /^[\p{L}\p{N}-]*/u.exec(next),
  ].map((found) => found?.[0]);
  if (WORDS.and.has(end) && !words.has(start + end)) return `${text} ${next}`;
  const before = start.toLowerCase();
  const after = end.toLowerCase();
  const keepsHyphen =
    !/\p{Ll}$/u.test(start) ||
    !/^\p{Ll}/u.test(end) ||
    (start + end).includes('-') ||
    WORDS.hyphenated.has(before) ||
    words.has(`${before}-${after}`) ||
    (words.has(before) && words.has(after));
  return (keepsHyphen && !words.has(before + after) ? text : text.slice(0, -1)) + next;
}

function appendLine(text: string, last: string, isWrapped: boolean, next: string, words: Set<string>): string {
  if (/[\p{L}\p{N}]-$/u.test(last)) return joinAcrossHyphen(text, next, words);
  return isWrapped || /^\p{Ll}/u.test(next) ? `${text} ${next}` : text + joinLines([last, next]).slice(last.length);
}

/** Groups the lines of a PDF or a text file into headings, paragraphs, lists and tables. */
export function blocksOfLines(lines: Line[]): Block[] {
  const blocks: Block[] = [];
  const whole = lines.map(({ text }) => text.toLowerCase()).join('\n');
  const words = new Set(whole.match(/[\p{L}-]+(?:(?<=-)\n[\p{L}-]+)?/gu));
  let open: Paragraph | undefined;
  lines.forEach(({ text: written, apart, level, line, anchor }, at) => {
    const last = blocks.at(-1);
    const before = tidy(lines[at - 1]?.text ?? '');
    const text = tidy(written.replace(BULLET, ''));
    const cells = written.trim().split(/\t+/).map(tidy);
    const paragraph: Paragraph = { kind: 'paragraph', text, line, anchor };
    const isWrapped = before.length >= WRAPPED_LENGTH || lines[at - 1]?.isFull === true;
    const continues = open && (!apart || (!endsSentence(before) && /^\p{Ll}/u.test(text)));
    if (level !== undefined) {
      const wraps = last?.kind === 'heading' && last.level === level && level < MINOR_HEADING && !apart;
      if (wraps) last.text += ` ${text}`;
      else blocks.push({ kind: 'heading', level, text, line, anchor });
      open = undefined;
    } else if (BULLET.test(written)) {
      const start = /^\s*\d/.test(written) ? parseInt(written) : undefined;
      if (last?.kind === 'list' && (last.start === undefined) === (start === undefined)) last.items.push([paragraph]);
      else blocks.push({ kind: 'list', items: [[paragraph]], start, line, anchor });
      open = paragraph;
    } else if (cells.length > 1) {
      if (last?.kind === 'table') last.rows.push({ cells, line });
      else blocks.push({ kind: 'table', rows: [{ cells, line }], headed: false, line, anchor });
      open = undefined;
    } else if (open && continues && (last?.kind !== 'list' || isWrapped || /^\p{Ll}/u.test(text))) {
      open.text = appendLine(open.text, before, isWrapped, text, words);
    } else blocks.push((open = paragraph));
  });
  return blocks;
}
