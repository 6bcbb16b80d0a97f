/** Takes the street address and the date of birth out of a CV, whatever its format. The town stays. */
import { CV, PERSONAL } from '../document/keywords.ts';
import type { LeaveOut } from '../document/omissions.ts';
import type { Block, Reading } from '../document/reading.ts';
import { personOfCv } from './cv.ts';

const textOf = (block?: Block): string => (block && 'text' in block ? block.text : '');

/** Without a heading for its first section, a CV's personal details are looked for in this many blocks. */
const TOP_BLOCKS = 6;

const heads = (block: Block, ...kinds: RegExp[]): boolean =>
  textOf(block).length < 40 && kinds.some((kind) => kind.test(textOf(block)));

/** A CV is named as one, or has a CV's sections, and opens with a person's name or its own title. */
function isCv({ blocks = [], title = '' }: Reading, path: string): boolean {
  const opening = [title, textOf(blocks[0])];
  if (opening.some((text) => PERSONAL.title.test(text)) || personOfCv(blocks, title)) return true;
  const hasSections = [PERSONAL.experience, PERSONAL.education].every((kind) =>
    blocks.some((block) => heads(block, kind)),
  );
  return (
    (PERSONAL.fileName.test(path) || hasSections) &&
    opening.some((text) => PERSONAL.person.test(text) && !CV.roles.test(text.split(/,| \p{Pd} /u)[0] ?? ''))
  );
}

function redact(text: string, isPersonal: boolean, leaveOut: LeaveOut): string {
  const patterns = [PERSONAL.labelled, ...(isPersonal ? PERSONAL.unlabelled : [])];
  const rest = patterns.reduce((left, pattern) => left.replace(pattern, ''), text);
  if (rest === text) return text;
  leaveOut('personal');
  return rest
    .replace(/\s*([,;|·•])(?:\s*[,;|·•])+/g, '$1')
    .replace(/^[\s,;.|·•]+|[\s,;|·•]+$/g, '')
    .replace(/ {2,}/g, ' ');
}

function withoutDetails(blocks: Block[], isPersonal: (at: number) => boolean, leaveOut: LeaveOut): Block[] {
  return blocks.flatMap((block, at): Block[] => {
    const inner = (some: Block[]): Block[] => withoutDetails(some, () => isPersonal(at), leaveOut);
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
          [cell, row.cells[column - 1] ?? '', (block.headed && block.rows[0]?.cells[column]) || ''].some((each) =>
            PERSONAL.label.test(each),
          )
            ? ''
            : redact(cell, isPersonal(at), leaveOut),
        );
        return cells.join() === row.cells.join() ? row : { cells, line: row.line };
      });
      return [{ ...block, rows: rows.filter(({ cells }) => cells.some(Boolean)) }];
    }
    if (!('text' in block)) return [block];
    const text = redact(block.text, isPersonal(at), leaveOut);
    return text === block.text ? [block] : text ? [{ ...block, text, spans: undefined } as Block] : [];
  });
}

export function withoutPersonalDetails(reading: Reading, path: string, leaveOut: LeaveOut): Reading {
  const { blocks, siteWide } = reading;
  if (!blocks || !isCv(reading, path)) return reading;
  const first = blocks.findIndex((block) => heads(block, PERSONAL.experience, PERSONAL.education));
  const isPersonal = (at: number): boolean => {
    const heading = blocks.findLast((block, place) => place < at && block.kind === 'heading');
    return at < (first < 0 ? TOP_BLOCKS : first) || (!!heading && heads(heading, PERSONAL.section));
  };
  return {
    ...reading,
    blocks: withoutDetails(blocks, isPersonal, leaveOut),
    siteWide: siteWide && withoutDetails(siteWide, () => true, leaveOut),
  };
}
