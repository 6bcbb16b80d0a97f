/** A PDF holds only runs of text and where they are drawn. This finds their lines and columns. */
import { endsSentence } from '../document/text.ts';
import { centsAfter, superscriptText } from '../document/values.ts';

export interface Run {
  text: string;
  x: number;
  /** From the bottom of the page. */
  y: number;
  right: number;
  size: number;
  font: string;
}

export interface PrintedLine extends Omit<Run, 'x' | 'font'> {
  fonts: Set<string>;
}

/** As multiples of the font size: the gaps between words, columns and cells, and a superscript's rise above its line. */
const GAP = { word: 0.15, column: 0.8, cell: 1.5, raised: 0.15 };
/** In characters. A column of prose has longer lines than a column of a table's cells. */
const SHORTEST_PROSE = 20;
const FEWEST_LINES = 2;
const MAX_GUTTERS = 12;

const sharesLine = (a: PrintedLine | Run, b: Run): boolean => Math.abs(a.y - b.y) < Math.max(a.size, b.size) / 2;

/** Joins consecutive runs on the same line. A wide gap becomes a tab, which separates cells. */
export function linesOf(runs: Run[]): PrintedLine[] {
  const lines: PrintedLine[] = [];
  runs.forEach((run, at) => {
    const { text, x, y, right, size, font } = run;
    const last = lines.at(-1);
    if (!last || !sharesLine(last, run)) return void lines.push({ text, y, right, size, fonts: new Set([font]) });
    const gap = (x - last.right) / size;
    const isSuperscript = size < last.size && y - last.y > last.size * GAP.raised && gap < GAP.column;
    if (isSuperscript)
      last.text += centsAfter(last.text, text, runs[at + 1]?.text ?? '') ?? superscriptText(last.text, text);
    else last.text += (gap > GAP.cell ? '\t' : gap > GAP.word ? ' ' : '') + text;
    // A bullet or a footnote's mark does not set the size of its line.
    if (text.length * 2 > last.text.length && !isSuperscript) last.size = size;
    last.right = right;
    last.fonts.add(font);
  });
  return lines;
}

function inReadingOrder(runs: Run[]): Run[] {
  const rows: Run[][] = [];
  for (const run of runs.toSorted((a, b) => b.y - a.y)) {
    const row = rows.at(-1);
    if (row?.[0] && sharesLine(row[0], run)) row.push(run);
    else rows.push([run]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.x - b.x));
}

/** Long lines, some of which run on into the next. */
function isProse(runs: Run[]): boolean {
  const cells = linesOf(runs).map(({ text }) => text.split('\t')[0] ?? '');
  const long = cells.filter(({ length }) => length >= SHORTEST_PROSE);
  const runsOn = cells.some(
    (text, at) => long.includes(text) && !endsSentence(text) && /^\p{Ll}/u.test(cells[at + 1] ?? ''),
  );
  return long.length >= FEWEST_LINES && long.length * 2 >= cells.length && runsOn;
}

/** Candidate column boundaries, left to right: the x positions at which several runs start after a gap. */
function guttersOf(runs: Run[]): number[] {
  const left = runs.reduce((least, { x }) => Math.min(least, x), Infinity);
  const counts = new Map<number, number>();
  runs.forEach((run, at) => {
    const before = runs[at - 1];
    const isApart = !before || !sharesLine(before, run) || run.x - before.right > run.size * GAP.column;
    const x = Math.floor(run.x);
    if (isApart && x > left + run.size * GAP.cell) counts.set(x, (counts.get(x) ?? 0) + 1);
  });
  const commonest = [...counts].filter(([, count]) => count >= FEWEST_LINES).sort((a, b) => b[1] - a[1]);
  return commonest
    .slice(0, MAX_GUTTERS)
    .map(([x]) => x)
    .sort((a, b) => a - b);
}

/**
 * Splits a page into its columns of prose and the text above and below them, in reading order. A page without columns
 * is one group.
 */
export function columnsOf(drawn: Run[]): Run[][] {
  const runs = inReadingOrder(drawn);
  for (const gutter of guttersOf(runs)) {
    const crossing = runs.filter(({ x, right, size }) => x < gutter && right > gutter - size * GAP.word * 2);
    // Split the page into horizontal bands, which alternate between lines that cross the gutter and lines that do not.
    const bands: { runs: Run[]; crosses: boolean }[] = [];
    for (const run of runs) {
      const crosses = crossing.some((other) => sharesLine(other, run));
      if (bands.at(-1)?.crosses !== crosses) bands.push({ runs: [], crosses });
      bands.at(-1)?.runs.push(run);
    }
    const sides = bands.map((band) => {
      const pair = [band.runs.filter(({ x }) => x < gutter), band.runs.filter(({ x }) => x >= gutter)];
      return !band.crosses && pair.every(isProse) ? pair : [band.runs];
    });
    if (sides.some(({ length }) => length > 1)) return sides.flat().flatMap(columnsOf);
  }
  return [drawn];
}
