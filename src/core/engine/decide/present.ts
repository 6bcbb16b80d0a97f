import { plainText, richText, type Block } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { selectSegments } from '../../knowledge/segments.ts';
import { blocksOf, type Source } from '../../knowledge/sources.ts';
import { segmentsOf } from '../../knowledge/units.ts';
import { capitalise, shorten } from '../../language/text/text.ts';
import type { Excerpt, Statement } from '../contract/statement.ts';
import type { CitedSource, Related } from '../types/answer.ts';
import { MAX_QUOTE, SECTION_SIZE, widen } from './excerpt.ts';
import { factSentence, formOf } from './fact-sentence.ts';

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
