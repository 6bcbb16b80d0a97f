import { plainText, richText, type Block } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { selectSegments } from '../../knowledge/segments.ts';
import { blocksOf, type Fact, type Source } from '../../knowledge/sources.ts';
import { segmentsOf } from '../../knowledge/units.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import type { Aspect, LanguageData } from '../../language/locales/language-data.ts';
import { isDuration, isMoney, readQuantities } from '../../language/quantities.ts';
import { capitalise, enumerate, fill, shorten } from '../../language/text/text.ts';
import { contentStems, readWords } from '../../language/words.ts';
import { quote, type Excerpt, type Statement } from '../contract/contract.ts';
import type { CitedSource, Related } from '../types/answer.ts';
import { MAX_QUOTE, SECTION_SIZE, widen } from './excerpt.ts';

/** The forms that read well whatever the key is. "The seats of Fleet is 50" does not, so other facts are cards. */
const SENTENCE_FORMS = ['price', 'duration'];
const LONGEST_LINE = 140;
const MAX_SUBSECTIONS = 10;
const DATELINE_LENGTH = 30;
/** A text fragment identifies a long sentence by this many words from each end. */
const FRAGMENT_WORDS = 4;

/**
 * A link that opens the page at the sentence, where `next` follows it. A browser that does not find it there goes to the
 * link's own anchor.
 */
export function linkTo(url: string, sentence: string, next?: string): string {
  // A lone surrogate cannot be encoded, and a dash has a meaning in the directive.
  const encode = (words: string[]): string =>
    encodeURIComponent(words.join(' ').replace(/\p{Cs}/gu, '')).replaceAll('-', '%2D');
  const words = sentence.split(/\s+/);
  const ends =
    words.length > 2 * FRAGMENT_WORDS ? [words.slice(0, FRAGMENT_WORDS), words.slice(-FRAGMENT_WORDS)] : [words];
  const terms = [...ends.map(encode), ...(next ? [`-${encode(next.split(/\s+/, FRAGMENT_WORDS))}`] : [])];
  return `${url.replace(/:~:.*/, '')}${url.includes('#') ? '' : '#'}:~:text=${terms.join(',')}`;
}

/** A section may only introduce its subsections, whose headings are then the answer: "Our plans", "Basic", "Pro". */
export function outlineOf(source: Source, knowledge: Knowledge): { text: string; url?: string }[] {
  const subsections = knowledge.subsectionsOf(source);
  return subsections.length > 1 && subsections.length <= MAX_SUBSECTIONS ? subsections : [];
}

function outlineBlocks(source: Source, knowledge: Knowledge): Block[] {
  const items = outlineOf(source, knowledge).map(({ text, url }): Block[] => [
    { kind: 'paragraph', ...richText(text, url ? [{ from: 0, to: text.length, href: url }] : []) },
  ]);
  return items.length > 0 ? [{ kind: 'list', items }] : [];
}

function citeExcerpt(
  source: Source,
  { shown, marked, supporting = marked }: Excerpt,
  knowledge: Knowledge,
): CitedSource {
  const { language } = knowledge;
  const segments = segmentsOf(source, language);
  // Highlighting the whole excerpt would point at nothing.
  const marks = shown.length > supporting.length ? supporting : [];
  const select = (numbers: number[]): Block[] => [
    ...selectSegments(blocksOf(source), numbers, marks, language),
    ...(numbers.includes(segments.length - 1) ? outlineBlocks(source, knowledge) : []),
  ];
  const blocks = select(shown);
  const wider = [...new Set([...shown, ...widen(segments, marked, SECTION_SIZE)])];
  const { kind, text: sentence = '', row } = segments[supporting[0] ?? shown[0] ?? 0] ?? {};
  // A row's first cell alone may be anywhere on its page.
  const [start = sentence, next] = row?.cells.filter(Boolean) ?? [];
  const isOnPage = source.url && kind !== 'image' && !/^(mailto|tel):|#page=/.test(source.url);
  return {
    ...cite(source, knowledge),
    text: plainText(blocks),
    blocks,
    ...(wider.length > shown.length && { section: select(wider) }),
    ...(isOnPage && { link: linkTo(source.url ?? '', start, next) }),
  };
}

/** What was true when it was written may not be now, so a dated page shows its date, unless its text opens with it. */
function datedTitle({ title, date, text }: Source, { language }: Knowledge): string | undefined {
  if (!title || !date || text.slice(0, DATELINE_LENGTH).includes(date.slice(0, 4))) return title;
  return `${title} (${new Date(date).toLocaleDateString(language.code, { dateStyle: 'medium', timeZone: 'UTC' })})`;
}

/** A source as an answer lists it. A fact is a sentence, or a card of one row. */
export function cite(source: Source, knowledge: Knowledge, excerpt?: Excerpt): CitedSource {
  if (excerpt) return citeExcerpt(source, excerpt, knowledge);
  const { language } = knowledge;
  const { id, entity, fact, url } = source;
  const cited = {
    id,
    text: shorten(source.text, MAX_QUOTE),
    title: datedTitle(source, knowledge) ?? entity?.name,
    url,
  };
  if (!fact || !entity) return cited;
  if (language.hasGrammar && SENTENCE_FORMS.includes(formOf(fact, language)))
    return { ...cited, text: shorten(factSentence(fact, entity.name, language), MAX_QUOTE) };
  const row = [capitalise(fact.key), shorten(fact.values.join(', '), MAX_QUOTE)].map((text) => ({ text }));
  const blocks: Block[] = [{ kind: 'table', rows: [row] }];
  return { ...cited, text: plainText(blocks), blocks };
}

/** A source's title and text, as plain text. */
export function headedText({ title, text }: CitedSource): string {
  return title ? `${title}\n${text}` : text;
}

export function relatedOf({ text, sources: [source], excerpt }: Statement, knowledge: Knowledge): Related[] {
  if (!source) return [];
  const cited = cite(source, knowledge, excerpt);
  const line = shorten(source.fact ? cited.text : text, LONGEST_LINE);
  return [{ ...cited, title: cited.title ?? shorten(line, LONGEST_LINE / 2), line }];
}

type Form = keyof LanguageData['spoken'];

/** Recognises a plain "price: $89" or "time: 45 minutes", which have their own sentence templates. */
function aspectOf(key: string, values: string[], language: Language): 'price' | 'duration' | undefined {
  const [only, other] = readWords(key, language);
  const quantities = readQuantities(readWords(values.join(', '), language), language);
  const is = (aspect: Aspect): boolean =>
    !!only && !other && language.aspects[aspect].stems.slice(0, 2).includes(only.stem);
  if (is('price') && quantities.some(isMoney)) return 'price';
  return is('duration') && quantities.some(isDuration) ? 'duration' : undefined;
}

/**
 * Which sentence template fits a fact, such as `has` for "wifi: yes". A key is never made a verb or a predicate: it may
 * be a table's header ("Uses", "What it is for"), and the sentence would be one that the owner never wrote.
 */
export function formOf({ key, values }: Fact, language: Language): Form {
  const valueWords = readWords(values.join(', '), language);
  const flag = valueWords.length === 1 ? leadingVerdict(valueWords, language) : undefined;
  if (flag) return flag === 'yes' ? 'has' : 'lacks';
  return aspectOf(key, values, language) ?? (values.length > 1 ? 'values' : 'value');
}

export function factSentence(fact: Fact, entity: string, language: Language, form = formOf(fact, language)): string {
  const { spoken, templates } = language.data;
  const value = enumerate(fact.values, templates.and).replace(/\.$/, '');
  return fill(spoken[form], { entity, key: fact.key, value });
}

export function stemsOf(texts: (string | undefined)[], { language }: Knowledge): string[] {
  return contentStems(readWords(texts.join('. '), language));
}

/** A source with its strength named, so that a course is never read as a job. */
export function withStrength(source: Source, text: string, knowledge: Knowledge): Statement {
  const { strength } = source;
  const textStems = new Set(stemsOf([text], knowledge));
  if (!strength || stemsOf([strength], knowledge).every((stem) => textStems.has(stem))) return quote(source, text);
  return { ...quote(source, text), strength };
}
