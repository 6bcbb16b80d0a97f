import { getDocumentProxy } from 'unpdf';
import { refuse } from '../../../core/knowledge/package-error.ts';
import { unique } from '../../../core/language/text/text.ts';
import type { LeaveOut } from '../document/omissions.ts';
import { MINOR_HEADING, type Reading, type SourceFile } from '../document/reading.ts';
import { endsSentence, isQuestion } from '../document/text.ts';
import { blocksOfLines, type Line } from './lines.ts';
import { columnsOf, linesOf, type PrintedLine, type Run } from './pdf-layout.ts';

const MAX_PAGES = 500;
// As multiples of the font size: how much larger a heading is, and the line spacing that starts a new paragraph.
const HEADING_SIZE = 1.12;
const PARAGRAPH_GAP = 1.6;
/** A line counts as full when it spans this share of its column's width. */
const FULL_LINE_SHARE = 0.7;
const LONGEST_HEADING = 80;

type PageLine = PrintedLine & { page: number; isFull: boolean };
type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

async function linesOfPage(pdf: Pdf, page: number): Promise<PageLine[]> {
  const { items } = await (await pdf.getPage(page)).getTextContent();
  const runs = items.flatMap((item): Run[] => {
    if (!('str' in item) || item.str.trim() === '') return [];
    const [x = 0, y = 0] = (item.transform as number[]).slice(4);
    // A soft hyphen (U+00AD) or U+2010 at a line's end is printed as an ordinary hyphen.
    const text = item.str.replace(/[\u00AD\u2010]$/, '-');
    return [{ text, x, y, right: x + item.width, size: Math.round(item.height * 2) / 2, font: item.fontName }];
  });
  return columnsOf(runs).flatMap((column, _, { length: count }) => {
    const left = column.reduce((least, { x }) => Math.min(least, x), Infinity);
    const right = column.reduce((most, run) => Math.max(most, run.right), 0);
    return linesOf(column).map((line) => ({
      ...line,
      page,
      isFull: count > 1 && line.right - left >= (right - left) * FULL_LINE_SHARE,
    }));
  });
}

/** Drops page numbers, and keeps only the first copy of a running header or footer. */
function withoutRunningText(pages: PageLine[][]): PageLine[] {
  const placeOf = ({ text, y }: PageLine): string => `${Math.round(y)} ${text}`;
  const seen = new Set<string>();
  return pages.flatMap((lines) => {
    const heights = lines.map(({ y }) => y);
    const edges = [Math.min(...heights), Math.max(...heights)];
    return lines.filter((line) => {
      if (!edges.includes(line.y)) return true;
      const isNumber = new RegExp(`^\\W*(\\p{L}+\\.? )?${line.page}( ?(/|\\p{L}+) ?${pages.length})?\\W*$`, 'u').test(
        line.text,
      );
      const isRepeat = seen.has(placeOf(line));
      seen.add(placeOf(line));
      return !isNumber && !isRepeat;
    });
  });
}

function commonest<Value>(lines: PageLine[], valueOf: (line: PageLine) => Value): Value | undefined {
  const counts = new Map<Value, number>();
  for (const line of lines) counts.set(valueOf(line), (counts.get(valueOf(line)) ?? 0) + line.text.length);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function layOut(printed: PageLine[]): Line[] {
  const bodySize = commonest(printed, ({ size }) => size) ?? 0;
  const bodyFont = commonest(printed, ({ fonts }) => [...fonts][0]) ?? '';
  const larger = unique(printed.map(({ size }) => size))
    .filter((size) => size > bodySize * HEADING_SIZE)
    .sort((a, b) => b - a);
  return printed.map(({ text, page, y, size, fonts, isFull }, at) => {
    const above = printed[at - 1];
    const apart = !above || above.page !== page || above.y - y > size * PARAGRAPH_GAP || above.y < y;
    const isLabel =
      text.length <= LONGEST_HEADING && !text.includes('\t') && (apart || endsSentence(above?.text ?? ''));
    const standsOut =
      isLabel && (isQuestion(text) || (!fonts.has(bodyFont) && !endsSentence(text) && !/\d/.test(text)));
    const level =
      larger.includes(size) && !text.includes('\t')
        ? Math.min(larger.indexOf(size) + 1, 6)
        : standsOut
          ? MINOR_HEADING
          : undefined;
    // NFKC splits ligatures: "ﬁ" → "fi".
    const withoutLigatures = text.replace(/[\uFB00-\uFB06]/g, (ligature) => ligature.normalize('NFKC'));
    return {
      text: withoutLigatures.replace(/ ?\.{4,} ?/g, '\t'),
      line: page,
      anchor: `page=${page}`,
      apart,
      isFull,
      level,
    };
  });
}

export async function readPdf({ path, bytes }: SourceFile, leaveOut: LeaveOut): Promise<Reading> {
  const unreadable = ({ name, message }: Error): never =>
    refuse(
      path,
      name === 'PasswordException'
        ? 'has a password; save a copy without one'
        : `is corrupt, or is not a PDF: ${message}`,
    );
  // PDF.js takes ownership of the buffer, so it gets a copy.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch(unreadable);
  try {
    if (pdf.numPages > MAX_PAGES) refuse(path, `has more than ${MAX_PAGES} pages; split it`);
    const pages: PageLine[][] = [];
    for (let page = 1; page <= pdf.numPages; page++) pages.push(await linesOfPage(pdf, page).catch(unreadable));
    leaveOut('pictures', pages.filter(({ length }) => length === 0).length);
    const printed = withoutRunningText(pages);
    if (printed.length === 0)
      refuse(
        path,
        'has no text, so it is probably scanned; run OCR on it, or import the document that it was made from',
      );
    return { blocks: blocksOfLines(layOut(printed)) };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
