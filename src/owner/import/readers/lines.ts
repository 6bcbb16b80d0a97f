import { WORDS } from '../document/keywords.ts';
import { MINOR_HEADING, type Block, type Paragraph } from '../document/reading.ts';
import { endsSentence, joinLines, tidy } from '../document/text.ts';

/** A line of a file that has no markup to say what the line is. */
export interface Line {
  /** Tabs part the cells of a row. */
  text: string;
  line: number;
  anchor?: string;
  /** There is a gap above it. */
  apart: boolean;
  /** It fills a column that is too narrow for its length to show that. */
  isFull?: boolean;
  /** Set on a heading. */
  level?: number;
}

const BULLET = /^\s*(?:[-*–]\s|[•·▪◦●■\p{Co}\x7F]|\d{1,2}[.)]\s)\s*/u;
/** A line this long was ended by the margin, not by the writer. */
const WRAPPED = 50;

/** A hyphen at a line's end is the typesetter's, unless the word has one of its own. The file's other words may tell. */
function acrossHyphen(text: string, next: string, words: Set<string>): string {
  const [start = '', end = ''] = [
    /[\p{L}\p{N}-]*(?=-$)/u.exec(text.slice(-WRAPPED)),
    /^[\p{L}\p{N}-]*/u.exec(next),
  ].map((found) => found?.[0]);
  if (WORDS.and.has(end) && !words.has(start + end)) return `${text} ${next}`;
  const [before, after] = [start.toLowerCase(), end.toLowerCase()];
  const isOwn =
    !/\p{Ll}$/u.test(start) ||
    !/^\p{Ll}/u.test(end) ||
    (start + end).includes('-') ||
    WORDS.hyphenated.has(before) ||
    words.has(`${before}-${after}`) ||
    (words.has(before) && words.has(after));
  return (isOwn && !words.has(before + after) ? text : text.slice(0, -1)) + next;
}

function continued(text: string, last: string, isWrapped: boolean, next: string, words: Set<string>): string {
  if (/[\p{L}\p{N}]-$/u.test(last)) return acrossHyphen(text, next, words);
  return isWrapped || /^\p{Ll}/u.test(next) ? `${text} ${next}` : text + joinLines([last, next]).slice(last.length);
}

export function blocksOfLines(lines: Line[]): Block[] {
  const blocks: Block[] = [];
  const whole = lines.map(({ text }) => text.toLowerCase()).join('\n');
  const words = new Set(whole.match(/[\p{L}-]+(?:(?<=-)\n[\p{L}-]+)?/gu));
  let open: Paragraph | undefined;
  lines.forEach(({ text: written, apart, level, line, anchor }, at) => {
    const [last, before] = [blocks.at(-1), tidy(lines[at - 1]?.text ?? '')];
    const text = tidy(written.replace(BULLET, ''));
    const cells = written.trim().split(/\t+/).map(tidy);
    const paragraph: Paragraph = { kind: 'paragraph', text, line, anchor };
    const isWrapped = before.length >= WRAPPED || lines[at - 1]?.isFull === true;
    const carriesOn = open && (!apart || (!endsSentence(before) && /^\p{Ll}/u.test(text)));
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
    } else if (open && carriesOn && (last?.kind !== 'list' || isWrapped || /^\p{Ll}/u.test(text))) {
      open.text = continued(open.text, before, isWrapped, text, words);
    } else blocks.push((open = paragraph));
  });
  return blocks;
}
