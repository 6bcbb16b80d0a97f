/**
 * Extracts jobs as entities from a CV that is a page or a document. Its sections are still imported as passages.
 * It is all or nothing: the jobs become the list of the person's employers, which one missing job would make false.
 */
import { CV } from '../document/keywords.ts';
import { MINOR_HEADING, type Block, type Heading } from '../document/reading.ts';
import { endsSentence, slug, tidy } from '../document/text.ts';

interface Job {
  name: string;
  position: string;
  startDate: string;
  endDate: string;
}

export interface Cv {
  basics: { name: string };
  work: Job[];
  /** Each job has a heading, and so a section, of its own. */
  isHeaded: boolean;
}

interface Line {
  text: string;
  /** How it is marked up. The same part of every job is marked up alike. */
  form: string;
  /** It may name a job, where any other line describes one. */
  isLabel: boolean;
}

const MONTH = String.raw`\b(?:${CV.months})\b\.?`;
const YEAR = /\b(?:19|20)\d\d\b/;
const DATE = String.raw`(?:${MONTH},? |\b\d\d?/)?${YEAR.source}(?:-[01]\d\b)?`;
const UNTIL = String.raw` ?(?:\p{Pd}+|to|until) ?`;
const PERIODS = [
  String.raw`(?<start>${DATE})${UNTIL}(?:(?<end>${DATE})|(?:${CV.present})\b)`,
  String.raw`(?<month>${MONTH})${UNTIL}(?<monthEnd>${MONTH},? ${YEAR.source})`,
  // With a hyphen, "2010-12" may be a month.
  String.raw`(?<year>${YEAR.source})–(?<shortEnd>\d\d)\b`,
  `since (?<since>${DATE})`,
];
const PERIOD = new RegExp(String.raw`\(?(?:from )?(?:${PERIODS.join('|')})\)?`, 'iu');
const SEPARATOR = new RegExp(String.raw`, (?!(?:${CV.companyForms})\b)| [\p{Pd}|·•@] |; | at `, 'u');
const LONGEST_LINE = 120;
const LONGEST_ROLE = 7;

const isDated = ({ text }: Line): boolean => PERIOD.test(text);
const isRole = (text: string): boolean => CV.roles.test(text);
/** A name has capitals at both ends, which a description without a full stop has not. */
const isName = (text: string): boolean => /^\S*[\p{Lu}\d](.* \S*[\p{Lu}\d])?\S*$/u.test(text) && !CV.terms.test(text);

function partsOf(text: string): string[] {
  return text
    .split(SEPARATOR)
    .map((part) => tidy(part).replace(/^[\p{Pd}|·•,;:\s]+|[\p{Pd}|·•,;:\s]+$/gu, ''))
    .filter(Boolean);
}

function paragraphLines(text: string, form: string): Line[] {
  const period = PERIOD.exec(text);
  // A PDF's lines are joined into paragraphs, so the text after the dates may be the job's description.
  if (period && endsSentence(text)) {
    const end = period.index + period[0].length;
    const rest = /\p{L}/u.test(text.slice(end)) ? [{ text: text.slice(end), form, isLabel: false }] : [];
    return [{ text: text.slice(0, end), form, isLabel: true }, ...rest];
  }
  const isShort = text.length <= LONGEST_LINE && (!endsSentence(text) || isName(text)) && !text.includes(':');
  // A sentence with a year and a role may tell of one more job.
  const isLabel = isShort
    ? YEAR.test(text) || isRole(text) || partsOf(text).some(isName)
    : YEAR.test(text) && isRole(text);
  return [{ text, form, isLabel: isLabel || period !== null }];
}

function linesOf(block: Block): Line[] {
  if (block.kind === 'heading')
    return [{ text: block.text, form: `heading ${block.level}`, isLabel: /[^:]$/.test(block.text) }];
  if (block.kind === 'paragraph') return paragraphLines(block.text, 'paragraph');
  if (block.kind === 'note') return block.blocks.flatMap(linesOf);
  if (block.kind === 'table')
    return block.rows.flatMap(({ cells }, at) => {
      const text = cells.join(' | ');
      return at === 0 && block.headed && !YEAR.test(text) ? [] : paragraphLines(text, 'paragraph');
    });
  if (block.kind !== 'list') return [];
  const items = block.items.map((item) => item.flatMap(linesOf));
  // In a list of jobs every item is one, dated or not. Any other list describes a job.
  const holdsJobs = items.flat().some(isDated);
  return items.flatMap((lines) =>
    lines.map((line, at) => ({
      ...line,
      isLabel: holdsJobs ? at === 0 || line.isLabel : YEAR.test(line.text) && isRole(line.text),
    })),
  );
}

function datesOf(period: RegExpExecArray): Pick<Job, 'startDate' | 'endDate'> | undefined {
  const { start, end, month, monthEnd, year, shortEnd, since } = period.groups as Record<string, string | undefined>;
  if (year)
    return Number(shortEnd) > Number(year.slice(2))
      ? { startDate: year, endDate: year.slice(0, 2) + shortEnd }
      : undefined;
  if (!month || !monthEnd) return { startDate: start ?? since ?? '', endDate: end ?? '' };
  const order = (text: string): number =>
    CV.months.split('|').findIndex((each) => each.startsWith(text.slice(0, 3).toLowerCase()));
  // "Nov – Feb 2025" does not say in which year it began.
  return order(month) <= order(monthEnd)
    ? { startDate: `${month} ${monthEnd.slice(-4)}`, endDate: monthEnd }
    : undefined;
}

/** The job that these lines name, and where its parts stand, if one part alone can be the role and one the employer. */
function jobIn(lines: Line[], dated: number): { job: Job; layout: string } | undefined {
  const { text } = lines[dated] as Line;
  const period = PERIOD.exec(text) as RegExpExecArray;
  // The dates divide their line in two.
  const texts = lines.map((line) => line.text);
  texts.splice(dated, 1, text.slice(0, period.index), text.slice(period.index + period[0].length));
  const rows = texts.map((each) => partsOf(each).filter((part) => !CV.terms.test(part)));
  const [position, otherRole] = rows.flat().filter(isRole);
  if (!position || otherRole || texts.some((each) => YEAR.test(each) || each.length > LONGEST_LINE)) return undefined;
  if (position.split(' ').length > LONGEST_ROLE || CV.prose.test(position)) return undefined;

  const roleAt = rows.findIndex((row) => row.includes(position));
  const others = rows
    .map((row, at) => ({ at, parts: row.filter((part) => part !== position) }))
    .filter(({ parts }) => parts.length > 0);
  // What follows the dates is a place or a team, if the job was named before them.
  const isDetail = (at: number): boolean => at === dated + 1 && roleAt !== at;
  const [employer, rival] = others.filter(({ at }, place) => !(isDetail(at) && place > 0));
  const [name = '', more] = employer?.parts ?? [];
  // Beside a role, either of two names could be a team or a town.
  if (!employer || rival || isDetail(employer.at) || (employer.at === roleAt && more) || !isName(name))
    return undefined;
  const dates = datesOf(period);
  const layout = [roleAt, employer.at, rows[roleAt]?.indexOf(position), ...lines.map(({ form }) => form)].join();
  return dates && { job: { name, position, ...dates }, layout };
}

/** Every job, provided that the labels divide into entries of one layout with none left over. */
function jobsIn(lines: Line[]): Omit<Cv, 'basics'> | undefined {
  const labels = lines.filter((line) => line.isLabel || isDated(line));
  const size = labels.length / labels.filter(isDated).length;
  const dated = labels.findIndex(isDated);
  if (!Number.isInteger(size) || dated >= size) return undefined;
  const work: Job[] = [];
  const layouts = new Set<string>();
  for (let at = 0; at < labels.length; at += size) {
    const entry = labels.slice(at, at + size);
    const first = lines.indexOf(entry[0] as Line);
    // A description between two labels shows that they belong to different jobs.
    const isWhole = entry.every(
      (line, place) => line.isLabel && line === lines[first + place] && isDated(line) === (place === dated),
    );
    const found = isWhole && jobIn(entry, dated);
    if (!found || layouts.add(found.layout).size > 1) return undefined;
    work.push(found.job);
  }
  return { work, isHeaded: labels.slice(0, size).some(({ form }) => form.startsWith('heading')) };
}

/** The lines under "Experience", and under any other heading of its kind, such as "Earlier employment". */
function experienceIn(blocks: Block[]): Line[] {
  const main = blocks.find(
    (block): block is Heading => block.kind === 'heading' && CV.experience.includes(slug(block.text)),
  );
  if (!main) return [];
  let isInside = false;
  return blocks.flatMap((block) => {
    if (block.kind !== 'heading' || block.level > main.level) return isInside ? linesOf(block) : [];
    const { text, level } = block;
    const isSection = CV.sections.test(text) && !isRole(text);
    if (CV.experience.includes(slug(text)) || (CV.moreExperience.test(text) && !isSection && !isRole(text))) {
      isInside = true;
      return [];
    }
    // Where all headings are of one level, as bold lines are, a job's does not end the section.
    if (isSection || level < main.level || (level < MINOR_HEADING && text !== '')) isInside = false;
    return isInside ? linesOf(block) : [];
  });
}

/** Whose CV this is, if it is one, whether or not its jobs can be told apart. */
export function personOfCv(blocks: Block[], title = ''): string | undefined {
  const lines = experienceIn(blocks);
  if (!lines.some(isDated) || !lines.some(({ text }) => isRole(text))) return undefined;
  const [first] = blocks;
  return [first && 'text' in first ? first.text : '', title]
    .flatMap((text) => text.split(SEPARATOR))
    .find(
      (text) =>
        /^\p{Lu}[\p{L}'’.-]*( \p{L}[\p{L}'’.-]*){1,3}$/u.test(text) &&
        !isRole(text) &&
        !CV.titles.test(text) &&
        !CV.experience.includes(slug(text)),
    );
}

export function readCv(blocks: Block[], title = ''): Cv | undefined {
  const name = personOfCv(blocks, title);
  const jobs = name && jobsIn(experienceIn(blocks));
  return name && jobs ? { basics: { name }, ...jobs } : undefined;
}
