import { MINOR_HEADING, type Reading, type SourceFile } from '../document/reading.ts';
import { decode, endsSentence, isQuestion, tidy } from '../document/text.ts';
import { blocksOfLines, type Line } from './lines.ts';

const RULE = /^([=\-_*~])\1{2,}$/;
const LONGEST_HEADING = 60;

function levelOf(text: string, above = '', below = ''): number | undefined {
  if (RULE.test(below) && !endsSentence(text)) return below.startsWith('=') ? 1 : 2;
  if (isQuestion(text) && below !== '' && /^\P{Ll}/u.test(text) && (above === '' || endsSentence(above)))
    return MINOR_HEADING;
  const isLabel =
    above === '' &&
    !/^\p{Ll}/u.test(below) &&
    text.length <= LONGEST_HEADING &&
    /^[\p{L}][^:@\d]*[\p{L})]$/u.test(text);
  const isCapitals = /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text);
  return isLabel && (isCapitals || below === '' || below.length > LONGEST_HEADING || endsSentence(below))
    ? 2
    : undefined;
}

export function readPlain(file: SourceFile): Reading {
  const written = decode(file).split('\n');
  const texts = written.map(tidy);
  const lines = texts.flatMap((text, at): Line[] => {
    if (text === '' || RULE.test(text)) return [];
    const above = RULE.test(texts[at - 1] ?? '') ? '' : texts[at - 1];
    // Two spaces may follow a full stop. More than that, or a row of dots, line up a column.
    const cells = written[at]?.trim().replace(/(?<![.!?] *) {3,}| ?\.{4,} ?/g, '\t') ?? '';
    return [
      {
        text: cells,
        line: at + 1,
        apart: !above,
        level: cells.includes('\t') ? undefined : levelOf(text, above, texts[at + 1]),
      },
    ];
  });
  return { blocks: blocksOfLines(lines) };
}
