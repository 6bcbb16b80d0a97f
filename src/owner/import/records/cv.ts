/** Extracts jobs as entities from a CV that is a page or a document. Its sections are still imported as passages. */
import { CV } from '../document/keywords.ts';
import { MINOR_HEADING, type Block, type Heading } from '../document/reading.ts';
import { endsSentence, slug, tidy } from '../document/text.ts';

export interface Cv {
  basics: { name: string };
  work: { name: string; position: string; startDate: string; endDate: string }[];
}

const DATE = String.raw`(?:(?:${CV.months})\p{L}*\.? |\d\d?/)?(?:19|20)\d\d(?:-[01]\d\b)?`;
const PERIOD = new RegExp(
  String.raw`\(?(?:(?:from )?(${DATE}) ?(?:\p{Pd}|to|until) ?(?:(${DATE})|${CV.present})|since (${DATE}))\)?`,
  'iu',
);
const SEPARATOR = /, | [\p{Pd}|·•@] |; | at /u;
const LONGEST_LINE = 120;

/** The lines that may hold a job's title, employer or dates: headings, short lines, table rows and dated list items. */
function linesOf(block: Block): string[] {
  if (block.kind === 'list')
    return block.items.flatMap(([first]) => (first ? linesOf(first).filter((line) => PERIOD.test(line)) : []));
  if (block.kind === 'table') return block.rows.map(({ cells }) => cells.join(' | '));
  if (!('text' in block)) return [];
  // A PDF's lines are joined into paragraphs, so the text after the dates may be the job's description.
  const period = PERIOD.exec(block.text);
  const text = period
    ? block.text.slice(0, endsSentence(block.text) ? period.index + period[0].length : undefined)
    : block.text;
  return [text.length <= LONGEST_LINE && !endsSentence(text) ? text : ''];
}

/** The job whose dates are on line `at`. `CV.roles` separates the title from the employer; without both, there is no job. */
function jobIn(lines: string[], at: number): Cv['work'] {
  const [period = '', start, end = '', since] = PERIOD.exec(lines[at] ?? '') ?? [];
  const partsOf = (line = ''): string[] =>
    line
      .replace(period, ' | ')
      .split(SEPARATOR)
      .map((part) => tidy(part).replace(/^[|,\s]+|[|,:\s]+$/g, ''))
      .filter(Boolean);
  const isRole = (part: string): boolean => CV.roles.test(part);
  const parts = partsOf(lines[at]);
  const isWhole = (): boolean => parts.some(isRole) && !parts.every(isRole);
  for (let from = at - 1; from >= at - 2 && lines[from] && !PERIOD.test(lines[from] ?? '') && !isWhole(); from--)
    parts.unshift(...partsOf(lines[from]));
  if (!isWhole() && !PERIOD.test(lines[at + 1] ?? '')) parts.push(...partsOf(lines[at + 1]));
  const [position, name] = [parts.find(isRole), parts.find((part) => !isRole(part))];
  return period && position && name ? [{ name, position, startDate: start ?? since ?? '', endDate: end }] : [];
}

export function readCv(blocks: Block[], title = ''): Cv | undefined {
  const headings = blocks.filter((block): block is Heading => block.kind === 'heading');
  const section = headings.find(({ text }) => CV.experience.includes(slug(text)));
  if (!section) return undefined;
  const [first] = blocks;
  const name = [first && 'text' in first ? first.text : '', title]
    .flatMap((text) => text.split(SEPARATOR))
    .find(
      (text) =>
        /^\p{Lu}[\p{L}'’.-]*( \p{L}[\p{L}'’.-]*){1,3}$/u.test(text) &&
        !CV.roles.test(text) &&
        !CV.titles.test(text) &&
        text !== section.text,
    );
  const after = blocks.slice(blocks.indexOf(section) + 1);
  const end = after.findIndex(
    (block) =>
      block.kind === 'heading' &&
      (block.level < section.level ||
        CV.sections.test(block.text) ||
        (block.level === section.level && block.level < MINOR_HEADING && block.text !== '')),
  );
  const lines = after.slice(0, end < 0 ? undefined : end).flatMap(linesOf);
  const work = lines.flatMap((_, at) => jobIn(lines, at));
  return name && work.length > 0 ? { basics: { name }, work } : undefined;
}
