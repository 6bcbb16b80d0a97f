import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Segment } from '../../knowledge/segments.ts';
import type { Source } from '../../knowledge/sources.ts';
import { lengthOf, numbersOf, segmentsOf, withContext, type Unit } from '../../knowledge/units.ts';
import { aspectTerm, termsOf } from '../../knowledge/views.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { shorten } from '../../language/text/text.ts';
import { readWords } from '../../language/words.ts';
import { quote, type Excerpt, type Statement } from '../contract/contract.ts';
import { coverage, type Term } from '../find/query.ts';

/** In characters: how far an excerpt grows into its section, and how far it may go to keep a list or code whole. */
export interface ExcerptSize {
  usual: number;
  most: number;
}

export const ANSWER_SIZE: ExcerptSize = { usual: 1000, most: 2200 };
/** A related section stays folded until the visitor opens it, so its usual size can be larger. */
export const RELATED_SIZE: ExcerptSize = { usual: 1300, most: 1500 };
/** A section after the first, of those that a model reads. Each character of a prompt costs time. */
export const SECTION_TO_READ_SIZE: ExcerptSize = { usual: 500, most: 800 };
export const SECTION_SIZE: ExcerptSize = { usual: 4000, most: 4000 };

/** In characters. A longer excerpt means that the visitor asked for the whole section, so no model shortens it. */
export const LONGEST_EXCERPT = 3200;
/** The longest fact, or marked text, that a statement holds. */
export const MAX_QUOTE = 600;
/** An excerpt may grow to this multiple of its usual size, to include a second candidate from the same section. */
const RIVAL_SIZE_FACTOR = 1.4;
/** A two-sentence answer to an owner's question is highlighted whole, up to this many characters. */
const MAX_PAIR_LENGTH = 260;
/** A table cell of more characters than this is taken for a value, not for part of the row's label. */
const LONGEST_LABEL = 30;
/**
 * A bonus for the sentence with the price, time or year that was asked for, over those with only the question's words.
 */
const VALUE_BONUS = 1;

/** Whether a sentence needs the one before it: "It costs more.", "But not on Sundays." */
function dependsOnPrevious(segment: Segment | undefined, language: Language): boolean {
  const [first] = readWords(segment?.kind === 'sentence' ? segment.text : '', language);
  return (
    language.is('clauseBreaks', first) ||
    (language.is('pronouns', first) && !language.is('subjects', first)) ||
    language.is('thingPronouns', first)
  );
}

function scoresOf(unit: Unit, terms: readonly Term[], cosines: number[], knowledge: Knowledge): number[] {
  const { titles, body } = knowledge.termsOfUnit(unit);
  // What the heading says already is no reason to prefer one sentence to another.
  const beyondHeading = terms.filter((term) => !term.light && !titles.some((view) => coverage([term], view) > 0));
  return body.map((view, at) => {
    const holdsValue = terms.some(({ aspect }) => aspect && view.has(aspectTerm(aspect)));
    return (
      coverage(beyondHeading, view) + (coverage(terms, view) + (cosines[at] ?? 0)) / 2 + (holdsValue ? VALUE_BONUS : 0)
    );
  });
}

/** The segments to highlight: the best one, and a neighbour that it depends on or that limits it. */
function segmentsToMark(unit: Unit, terms: readonly Term[], cosines: number[], knowledge: Knowledge): number[] {
  const { language } = knowledge;
  const segments = segmentsOf(unit.source, language);
  const { titles, body, answersQuestion } = knowledge.termsOfUnit(unit);
  const scores = scoresOf(unit, terms, cosines, knowledge);
  const addsNothing = (term: Term): boolean =>
    term.light ||
    titles.some((view) => coverage([term], view) > 0) ||
    (answersQuestion && body.every((view) => coverage([term], view) === 0));
  // If the question asks no more than the heading does, mark the first sentence, not one that repeats the heading.
  const top = unit.from + (terms.every(addsNothing) ? 0 : scores.indexOf(Math.max(...scores)));
  const isProse = (at: number): boolean =>
    segments[at]?.kind === 'sentence' && segments[at].group === segments[top]?.group;
  const isBareVerdict = (at: number): boolean => {
    const words = readWords(segments[at]?.text ?? '', language);
    return words.length === 1 && leadingVerdict(words, language) !== undefined;
  };
  const follows = (at: number): boolean =>
    isProse(at - 1) && isProse(at) && (dependsOnPrevious(segments[at], language) || isBareVerdict(at - 1));
  const isPair =
    segments.length === 2 && unit.source.text.length <= MAX_PAIR_LENGTH && top === 0 && isProse(0) && isProse(1);
  if (isPair && answersQuestion) return [0, 1];
  return follows(top) ? [top - 1, top] : follows(top + 1) ? [top, top + 1] : [top];
}

/**
 * A row's label: its first cell and any short cells before the first value. "Gull Island | Child | $7" gives "Gull
 * Island, Child".
 */
function labelOf(cells: string[]): string {
  const value = cells.findIndex((cell, at) => at > 0 && (/\d/.test(cell) || cell.length > LONGEST_LABEL));
  return cells.slice(0, Math.max(1, value)).join(', ');
}

/** The table rows whose labels match the question at least as well as the marked row's. None if all rows do. */
function namedRows(unit: Unit, marked: number, terms: readonly Term[], { language }: Knowledge): number[] {
  const segments = segmentsOf(unit.source, language);
  const { row, group } = segments[marked] ?? {};
  const fits = segments.map((segment) => {
    if (!row || !segment.row || segment.group !== group) return undefined;
    return coverage(
      terms,
      new Set(
        termsOf(readWords(labelOf(segment.row.cells), language), language, () => false).filter(
          (term) => term[0] !== '#',
        ),
      ),
    );
  });
  const fit = fits[marked] ?? 0;
  const isSelective = fit > 0 && fits.some((other) => other !== undefined && other < fit);
  return isSelective ? fits.flatMap((other, at) => (other !== undefined && other >= fit ? at : [])) : [];
}

/**
 * Widens the segments first to whole paragraphs and lists, then to their neighbours, within the size and the
 * subheading.
 */
export function widen(segments: Segment[], own: number[], { usual, most }: ExcerptSize): number[] {
  let from = own[0] ?? 0;
  let to = (own.at(-1) ?? 0) + 1;
  const lengthBetween = (start: number, end: number): number =>
    segments.slice(start, end).reduce((sum, { text }) => sum + text.length, 0);
  const startOf = (at: number): number => segments.findIndex(({ group }) => group === segments[at]?.group);
  const endOf = (at: number): number => segments.findLastIndex(({ group }) => group === segments[at]?.group) + 1;
  const grow = (start: number, end: number, limit: number): boolean => {
    const crossesHeading = [...segments.slice(start + 1, from + 1), ...segments.slice(to, end)].some(
      ({ kind }) => kind === 'heading',
    );
    if (start < 0 || end > segments.length || end === 0 || crossesHeading || lengthBetween(start, end) > limit)
      return false;
    from = start;
    to = end;
    return true;
  };
  if (grow(startOf(from), endOf(to - 1), most))
    while (grow(from, endOf(to), usual) || grow(startOf(from - 1), to, usual));
  else while (grow(from, to + 1, usual) || grow(from - 1, to, usual));
  return withContext(
    Array.from({ length: to - from }, (_, at) => from + at),
    segments,
  );
}

/**
 * Chooses the segments to show and to highlight. `rival` is another candidate from the same source, shown too if it
 * fits.
 */
export function excerptOf(
  { unit, segmentCosines = [] }: { unit: Unit; segmentCosines?: number[] },
  terms: readonly Term[],
  size: ExcerptSize,
  knowledge: Knowledge,
  rival: Unit = unit,
): Excerpt {
  const { language } = knowledge;
  const segments = segmentsOf(unit.source, language);
  const marked = segmentsToMark(unit, terms, segmentCosines, knowledge);
  const rows = namedRows(unit, marked[0] ?? 0, terms, knowledge);
  if (rows.length > 0) return { shown: withContext(rows, segments), marked };
  const both = numbersOf({ ...unit, from: Math.min(unit.from, rival.from), to: Math.max(unit.to, rival.to) }, language);
  const fits = lengthOf(both, segments) <= size.usual * RIVAL_SIZE_FACTOR;
  return { shown: widen(segments, fits ? both : numbersOf(unit, language), size), marked };
}

/**
 * Whether the answer is steps, code, a table or a list, which a one-sentence summary would misrepresent. A list item
 * counts as an answer by itself only if a word of the question tells it from the other items.
 */
function isStructured({ marked }: Excerpt, segments: Segment[], terms: readonly Term[], language: Language): boolean {
  const holds = ({ text }: Segment, term: Term): boolean =>
    coverage([term], new Set(readWords(text, language).map(({ stem }) => stem))) > 0;
  return marked.some((number) => {
    const own = segments[number];
    if (own?.kind !== 'sentence' || own.list === 'steps') return true;
    if (!own.list)
      return segments.some(
        ({ context, kind, list }) => context.includes(number) && kind !== 'image' && (list ?? kind !== 'sentence'),
      );
    const others = segments.filter((other) => other !== own && other.group === own.group);
    return !terms.some((term) => !term.light && holds(own, term) && !others.every((other) => holds(other, term)));
  });
}

/** All of a source, as a statement. */
export function quoteWhole(source: Source, knowledge: Knowledge): Statement {
  const all = [...segmentsOf(source, knowledge.language).keys()];
  return quoteExcerpt(source, { shown: all, marked: all }, [], knowledge);
}

/** A source as a statement. Its text is the fact, or the marked sentences. */
export function quoteExcerpt(
  source: Source,
  excerpt: Excerpt,
  terms: readonly Term[],
  { language }: Knowledge,
): Statement {
  if (source.fact) return quote(source, shorten(source.text, MAX_QUOTE));
  const segments = segmentsOf(source, language);
  const text = shorten(excerpt.marked.flatMap((number) => segments[number]?.text ?? []).join(' '), MAX_QUOTE);
  // All the steps are the answer, unless a value was asked for that one of them has.
  const isHowTo =
    excerpt.marked.some((number) => segments[number]?.list === 'steps') && !terms.some(({ aspect }) => aspect);
  return {
    ...quote(source, text),
    excerpt: isHowTo ? { ...excerpt, supporting: [] } : excerpt,
    fixed: isStructured(excerpt, segments, terms, language),
  };
}

/** A source's excerpt, around the unit that has most of the terms. */
export function excerptIn(source: Source, terms: readonly Term[], knowledge: Knowledge): Statement {
  const coverOf = (unit: Unit): number => coverage(terms, knowledge.termsOfUnit(unit).all);
  const units = knowledge.unitsOf(source).map((number) => knowledge.units[number] as Unit);
  const unit = units.reduce((best, each) => (coverOf(each) > coverOf(best) ? each : best));
  return quoteExcerpt(source, excerptOf({ unit }, terms, ANSWER_SIZE, knowledge), terms, knowledge);
}

/** A source's excerpt around one segment: by default its first that is no image. */
export function excerptAt(source: Source, size: ExcerptSize, knowledge: Knowledge, at?: number): Statement {
  const segments = segmentsOf(source, knowledge.language);
  const marked = [
    at ??
      Math.max(
        0,
        segments.findIndex(({ kind }) => kind !== 'image'),
      ),
  ];
  return quoteExcerpt(source, { shown: widen(segments, marked, size), marked }, [], knowledge);
}
