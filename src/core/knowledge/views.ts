import { humpsOf, readIdentifiers } from '../language/identifiers.ts';
import type { Language } from '../language/language.ts';
import type { Aspect } from '../language/locales/language-data.ts';
import { outside, type Span } from '../language/phrases.ts';
import { isDuration, isMoney, readQuantities } from '../language/quantities.ts';
import { contentStems, joinedStem, readWords, writeWords, type Word } from '../language/words.ts';
import { PATH_SEPARATOR } from './blocks.ts';
import type { Entity } from './schema.ts';
import type { Source } from './sources.ts';
import { numbersOf, segmentsOf, withContext, type Unit } from './units.ts';

/** The fields of a unit that a question is matched against, each without its entity's name. */
export interface Views {
  /** The title and the phrasings: how someone would ask for it. */
  titles: Word[][];
  /** The text, by segment. */
  body: Word[][];
  /** The surrounding text: the headings above a question, and the words that introduce the unit's list. */
  context: Word[];
}

/** The spans where the entity's name appears: whole, or as two or more of its capitalised words in a row. */
export function nameSpans(words: readonly Word[], entity: Entity, language: Language): Span[] {
  const name = readWords(entity.name, language).map((word) => word.norm);
  const spans: Span[] = [];
  for (let from = 0; from < words.length; from++) {
    const offset = name.indexOf(words[from]?.norm ?? '');
    if (offset < 0) continue;
    let to = from;
    while (to < words.length && words[to]?.norm === name[offset + to - from]) to++;
    const run = words.slice(from, to);
    const isPart = offset <= 1 && run.filter((word) => word.name).length >= 2;
    if (run.length === name.length || isPart) spans.push({ from, to });
  }
  return spans;
}

/** The question that a passage answers, if its last heading is one. */
export function questionOf({ title }: Pick<Source, 'title'>): string | undefined {
  const heading = title?.split(PATH_SEPARATOR).at(-1);
  return heading && /[?？]/.test(heading) ? heading : undefined;
}

/** Splits a unit into views. The entity's name is removed, since it does not tell that entity's sources apart. */
export function viewsOf(unit: Unit, language: Language): Views {
  const { source } = unit;
  const read = (text: string): Word[] => {
    const words = readWords(text, language);
    return source.entity ? outside(words, nameSpans(words, source.entity, language)) : words;
  };
  if (source.fact) {
    const { key, values } = source.fact;
    const body = [readWords(`${key}: ${values.join(', ')}`, language)];
    return { titles: [readWords(key, language)], body, context: [] };
  }
  const segments = segmentsOf(source, language);
  const textOf = (number: number): string => segments[number]?.text ?? '';
  const own = numbersOf(unit, language);
  const question = questionOf(source);
  const above = question ? (source.title?.split(PATH_SEPARATOR).slice(0, -1) ?? []) : [];
  const leads = withContext(own, segments).filter((number) => number < unit.from);
  return {
    titles: [question ?? source.title ?? [], source.phrasings ?? []].flat().map(read),
    body: own.map(textOf).map(read),
    context: read([...above, ...leads.map(textOf)].join('. ')),
  };
}

/** A synthetic index term for a source that has a kind of value: `#price` for "$89", `#date` for "2019". */
export function aspectTerm(aspect: Aspect): string {
  return `#${aspect}`;
}

/** An email address, or seven or more digits formatted like a phone number. */
const CONTACT = /\w@\w|(?:\d[ ().-]{0,2}){7}/;

const YEAR = /^(1\d|20)\d\d$/;

/** The index terms of some words: content stems, identifiers, joined compounds ("check-in" adds "checkin") and aspect terms. */
export function termsOf(words: readonly Word[], language: Language, isCompound: (stem: string) => boolean): string[] {
  const terms = [...contentStems(words), ...readIdentifiers(words, language).map(({ term }) => term)];
  words.forEach((word, at) => {
    for (const hump of humpsOf(word)) if (!language.is('stop', { norm: hump })) terms.push(language.stem(hump));
    const joined = joinedStem(word, words[at + 1], language);
    if (joined && (words[at + 1]?.before === '-' || isCompound(joined))) terms.push(joined);
  });
  const quantities = readQuantities(words, language);
  if (quantities.some(isMoney)) terms.push(aspectTerm('price'));
  if (quantities.some(isDuration)) terms.push(aspectTerm('duration'));
  if (quantities.some(({ unit }) => unit === 'clock')) terms.push(aspectTerm('hours'));
  if (words.some(({ norm }) => YEAR.test(norm))) terms.push(aspectTerm('date'));
  if (CONTACT.test(writeWords(words))) terms.push(aspectTerm('contact'));
  return terms;
}

/**
 * The texts to embed for a unit: the whole unit, then its title and phrasings, then each segment. A line of code says
 * too little alone, so it gets the whole unit's text.
 */
export function encoderTexts(unit: Unit, language: Language): string[] {
  const { source } = unit;
  const { titles, body, context } = viewsOf(unit, language);
  const title = source.title === undefined ? [] : titles.slice(0, 1);
  const whole = [...title, ...(context.length > 0 ? [context] : []), ...body].map(writeWords).join('. ');
  const isCode = (at: number): boolean => segmentsOf(source, language)[unit.from + at]?.kind === 'code';
  const sentences = body.map((words, at) => (isCode(at) ? whole : writeWords(words)));
  return [whole, ...(source.fact ? [] : titles.map(writeWords)), ...sentences].map((text) => text.toLowerCase());
}
