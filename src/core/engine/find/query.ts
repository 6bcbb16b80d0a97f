import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { aspectTerm } from '../../knowledge/views.ts';
import { mayBeShort, spelledOut } from '../../language/abbreviation.ts';
import type { Language } from '../../language/language.ts';
import type { Aspect } from '../../language/locales/language-data.ts';
import { outside, type Phrases, type Span } from '../../language/phrases.ts';
import { isMoney, readQuantities } from '../../language/quantities.ts';
import { readDays } from '../../language/schedule.ts';
import { contentStems, joinedStem, readWords, writeWords, type Word } from '../../language/words.ts';
import { asideWords } from '../understand/aside.ts';

/** What a word weighs against its idf, and how fully another word stands in for the one that was asked. */
export const FIT = {
  light: 0.2,
  outOfVocabulary: 0.7,
  /** With no data file, a word that no source has is as likely to be grammar as a topic. */
  outOfVocabularyOrGrammar: 0.35,
  vagueAspect: 0.4,
  aside: 0.4,
  /** The power of the number of the subject's sources that hold a word, by which its weight is divided. */
  localSpread: 0.25,
  synonym: 0.8,
  kind: 0.6,
  compoundPart: 0.5,
};

/** One thing that a question asks about. */
export interface Term {
  words: Word[];
  /** The index terms that satisfy it, each with how fully. */
  forms: Map<string, number>;
  weight: number;
  /** Too general for its absence from a source to matter. */
  light: boolean;
  /** Some source holds one of its forms. */
  known: boolean;
  /** Said beside the question, as its reason or its setting. */
  aside: boolean;
  aspect?: Aspect;
}

export interface Query {
  terms: Term[];
  /** What the encoder reads. */
  text: string;
  /** The words that matter most, which the encoder reads too. */
  gist: string;
}

export function matchOf(term: Term, held: ReadonlySet<string>): number {
  let best = 0;
  for (const [form, fit] of term.forms) if (fit > best && held.has(form)) best = fit;
  return best;
}

/** The share of the terms' weight that is held. */
export function coverage(terms: readonly Term[], held: ReadonlySet<string>): number {
  const total = terms.reduce((sum, term) => sum + term.weight, 0);
  return total && terms.reduce((sum, term) => sum + term.weight * matchOf(term, held), 0) / total;
}

/** A word that runs through the subject's own sources tells little of which one is meant. */
function localShare(forms: [string, number][], own: ReadonlySet<string>[]): number {
  const holders = own.filter((held) => held.has(forms[0]?.[0] ?? '')).length;
  return 1 / Math.max(1, holders) ** FIT.localSpread;
}

function spelledOutIn(word: Word, sources: Source[], { language, index }: Knowledge): Word[] {
  if (!word.name && index.has(word.stem)) return [];
  if (!mayBeShort(word)) return [];
  const texts = sources.flatMap(({ title, text }) => [title ?? [], text].flat());
  return (
    texts.map((text) => spelledOut({ ...word, name: true }, readWords(text, language))).find((run) => run.length > 0) ??
    []
  );
}

function makeTerm(words: Word[], forms: [string, number][], light: boolean, { index, language }: Knowledge): Term {
  const held = forms.filter(([form]) => index.has(form));
  const idf =
    held.length > 0
      ? index.idf(held[0]?.[0] ?? '')
      : index.idf('') * (language.understood ? FIT.outOfVocabulary : FIT.outOfVocabularyOrGrammar);
  const weight = idf * (light ? FIT.light : 1);
  return { words, forms: new Map(forms.toReversed()), weight, light, known: held.length > 0, aside: false };
}

/** A cue's own words. Those in its gap are the topic: "where are the lockers located?". */
function withoutGap(matched: Word[], cues: Phrases): Word[] {
  const isGap = (word: Word, at: number): boolean =>
    !word.stop && at > 0 && cues.find(matched.toSpliced(at, 1)).some(({ to }) => to === matched.length - 1 && at < to);
  return matched.filter((word, at) => !isGap(word, at));
}

function aspectTerms(words: Word[], knowledge: Knowledge): { terms: Term[]; spans: Span[] } {
  const { language } = knowledge;
  const terms: Term[] = [];
  const spans: Span[] = [];
  const found = (Object.keys(language.aspects) as Aspect[])
    .flatMap((aspect) => language.aspects[aspect].cues.find(words).map((span) => ({ aspect, ...span })))
    .sort((a, b) => b.to - b.from - (a.to - a.from));
  for (const { aspect, from, to } of found) {
    if (spans.some((span) => from < span.to && span.from < to) || terms.some((term) => term.aspect === aspect))
      continue;
    const own = withoutGap(words.slice(from, to), language.aspects[aspect].cues);
    // "How much space is there?" asks for an amount of the thing, not for its price.
    const isAmount =
      own.every(({ stop }) => stop) && words[to]?.stop === false && language.is('auxiliaries', words[to + 1]);
    if (aspect === 'price' && isAmount) continue;
    const stems = [
      ...contentStems(own).filter((stem) => !language.isOffering(stem)),
      ...language.aspects[aspect].stems,
    ];
    const forms = stems.map((stem): [string, number] => [stem, 1]);
    const vague = aspect === 'place' || aspect === 'count';
    terms.push({ ...makeTerm(own, [[aspectTerm(aspect), FIT.synonym], ...forms], false, knowledge), aspect });
    if (vague) (terms.at(-1) as Term).weight *= FIT.vagueAspect;
    spans.push(...own.map((word) => ({ from: words.indexOf(word), to: words.indexOf(word) + 1 })));
  }
  return { terms, spans };
}

/** Most of what `makeQuery` will look up for these words, so that a sharded index can be fetched in one round trip. */
export function likelyTerms(words: Word[], language: Language): string[] {
  const formsOf = (stem: string): string[] => [
    stem,
    ...language.related(stem),
    ...language.derivatives(stem),
    ...language.kinds(stem),
  ];
  const cued = Object.values(language.aspects).flatMap(({ cues, stems }) => (cues.test(words) ? stems : []));
  const joined = words.flatMap((word, at) => joinedStem(word, words[at + 1], language) ?? []);
  return [...contentStems(words).flatMap(formsOf), ...joined, ...cued];
}

export function makeQuery(topic: Word[], subjects: readonly Entity[], knowledge: Knowledge): Query {
  const { language, index, names } = knowledge;
  const ownTypes = new Set(subjects.flatMap(({ type }) => (type ? names.typeKey(type) : [])));
  const { terms, spans } = aspectTerms(topic, knowledge);
  const asksPrice = subjects.length > 0 && terms.some(({ aspect }) => aspect === 'price');
  const words = outside(topic, spans);
  const days = readDays(words, language);
  const quantities = readQuantities(words, language);
  const boundWords = Object.values(language.bounds)
    .flatMap((cues) => cues.find(words))
    .flatMap(({ from, to }) => (quantities.some((quantity) => quantity.from === to) ? words.slice(from, to) : []));
  const seen = new Set<string>();
  const subjectSources = subjects.flatMap((entity) => knowledge.sourcesOf(entity));
  const held = subjectSources.map((source) => knowledge.termsOf(source).all);

  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Word;
    const joined = joinedStem(word, words[at + 1], language);
    const isCompound = joined !== undefined && index.has(joined) && (!word.stop || words[at + 1]?.before === '-');
    const own = words.slice(at, at + (isCompound ? 2 : 1));
    const stem = isCompound ? joined : word.stem;
    const amount = quantities.find(({ from, to }) => from <= at && at < to);
    const isDay = days.some(({ from, to }) => from <= at && at < to);
    at += own.length - 1;
    if ((word.stop && !isCompound) || seen.has(stem)) continue;
    seen.add(stem);

    const isCost = (amount && isMoney(amount)) || (language.cues.free.test(own) && !index.has(stem));
    const aspects = (['price', 'hours'] as const).filter(
      (aspect) => language.aspects[aspect].stems.includes(stem) || (aspect === 'hours' ? isDay : isCost),
    );
    const like = (stems: string[], fit: number): [string, number][] => stems.map((form) => [form, fit]);
    const forms: [string, number][] = [
      [stem, 1],
      ...like([...language.related(stem), language.opposites.get(word.norm) ?? []].flat(), FIT.synonym),
      ...like(language.derivatives(stem), FIT.kind),
      ...like(contentStems(spelledOutIn(word, subjectSources, knowledge)), FIT.synonym),
      ...like([...language.kinds(stem), ...aspects.map(aspectTerm)], FIT.kind),
      ...like(isCompound ? own.filter((part) => !part.stop).map((part) => part.stem) : [], FIT.compoundPart),
    ];
    // The 4 of "how much for 4?" is the visitor's own count.
    const isCount = asksPrice && amount !== undefined && !amount.unit && words[at - 1]?.stop === true;
    const isSlight = (language.isLight(stem) && !word.name) || boundWords.includes(word) || isCount;
    const term = makeTerm(own, forms, isSlight || ownTypes.has(stem), knowledge);
    terms.push({ ...term, weight: term.weight * localShare(forms, held) });
  }

  const asides = asideWords(topic, language);
  const isAside = ({ words: [first] }: Term): boolean =>
    topic.every((word) => word.stem !== first?.stem || asides.has(word));
  const hasMain = terms.some((term) => !term.light && !isAside(term));
  const weighed = terms.map((term) =>
    hasMain && isAside(term) ? { ...term, aside: true, weight: term.weight * FIT.aside } : term,
  );
  const main = new Set(weighed.flatMap((term) => (term.light || term.aside ? [] : term.words)));
  const written = (some: Word[]): string => writeWords(some).replace(/\s+/g, ' ').toLowerCase();
  return { terms: weighed, text: written(topic), gist: written(topic.filter((word) => main.has(word))) };
}
