/** Takes the street address and the date of birth out of a CV, whatever its format. The town stays. */
import { PERSONAL } from '../document/keywords.ts';
import type { LeaveOut } from '../document/omissions.ts';
import type { Block, Reading } from '../document/reading.ts';
import { readCv } from './cv.ts';

const textOf = (block?: Block): string => (block && 'text' in block ? block.text : '');

function isCv({ blocks = [], title = '' }: Reading, path: string): boolean {
  const has = (heading: RegExp): boolean =>
    blocks.some((block) => textOf(block).length < 40 && heading.test(textOf(block)));
  const isNamed = [path, title, textOf(blocks[0])].some((text) => text.length < 100 && PERSONAL.cv.test(text));
  return isNamed || (has(PERSONAL.experience) && has(PERSONAL.education)) || readCv(blocks, title) !== undefined;
}

function redact(text: string, isTop: boolean, leaveOut: LeaveOut): string {
  const patterns = [PERSONAL.birth, PERSONAL.address, PERSONAL.street, ...(isTop ? [PERSONAL.house] : [])];
  const rest = patterns.reduce((left, pattern) => left.replace(pattern, ''), text);
  if (rest === text) return text;
  leaveOut('personal');
  return rest
    .replace(/\s*([,;|·•])(?:\s*[,;|·•])+/g, '$1')
    .replace(/^[\s,;.|·•]+|[\s,;|·•]+$/g, '')
    .replace(/ {2,}/g, ' ');
}

function withoutDetails(blocks: Block[], isTop: (at: number) => boolean, leaveOut: LeaveOut): Block[] {
  return blocks.flatMap((block, at): Block[] => {
    const inner = (some: Block[]): Block[] => withoutDetails(some, () => isTop(at), leaveOut);
    // A label may stand apart from its value, as a heading or in a cell of its own.
    if (PERSONAL.label.test(textOf(block))) return [];
    if (PERSONAL.label.test(textOf(blocks[at - 1])) && block.kind !== 'heading') {
      leaveOut('personal');
      return [];
    }
    if (block.kind === 'list') return [{ ...block, items: block.items.map(inner).filter((item) => item.length > 0) }];
    if (block.kind === 'note') return [{ ...block, blocks: inner(block.blocks) }];
    if (block.kind === 'table') {
      const rows = block.rows.map((row) => {
        const cells = row.cells.map((cell, column) =>
          [cell, row.cells[column - 1] ?? ''].some((each) => PERSONAL.label.test(each))
            ? ''
            : redact(cell, isTop(at), leaveOut),
        );
        return cells.join() === row.cells.join() ? row : { cells, line: row.line };
      });
      return [{ ...block, rows: rows.filter(({ cells }) => cells.some(Boolean)) }];
    }
    if (!('text' in block)) return [block];
    const text = redact(block.text, isTop(at), leaveOut);
    return text === block.text ? [block] : text ? [{ ...block, text, spans: undefined } as Block] : [];
  });
}

export function withoutPersonalDetails(reading: Reading, path: string, leaveOut: LeaveOut): Reading {
  const { blocks, siteWide } = reading;
  if (!blocks || !isCv(reading, path)) return reading;
  const firstSection = blocks.findIndex((block) =>
    [PERSONAL.experience, PERSONAL.education].some((heading) => heading.test(textOf(block))),
  );
  return {
    ...reading,
    blocks: withoutDetails(blocks, (at) => at < firstSection, leaveOut),
    siteWide: siteWide && withoutDetails(siteWide, () => true, leaveOut),
  };
}
