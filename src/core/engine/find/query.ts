import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { aspectTerm } from '../../knowledge/views.ts';
import { mayBeShort, spelledOut } from '../../language/abbreviation.ts';
import { humpsOf, kindOf, readIdentifiers, spacedIdentifiers } from '../../language/identifiers.ts';
import type { Aspect } from '../../language/locales/language-data.ts';
import { outside, type Phrases, type Span } from '../../language/phrases.ts';
import { isMoney, readQuantities } from '../../language/quantities.ts';
import { readDays } from '../../language/schedule.ts';
import { contentStems, joinedStem, readWords, writeWords, type Word } from '../../language/words.ts';
import { asideWords } from '../understand/question.ts';

/** Factors on a term's IDF (`light` to `localSpread`), and the credit for a match by another word (the rest). */
export const TERM_WEIGHTS = {
  /** A general word, such as "get", says little about the topic. */
  light: 0.2,
  /** A word that no source has. It still counts, so that a question on an absent topic gets low coverage. */
  outOfVocabulary: 0.7,
  /** The same in a language with no stop list, where such a word may just be grammar. */
  outOfVocabularyOrGrammar: 0.35,
  /** "Where" and "how many", which say less about the answer than "how much" does. */
  vagueAspect: 0.4,
  /** A word of a side remark: "if my plans change". */
  aside: 0.4,
  /** A word that n of the subject's own sources have is divided by n to this power: an IDF within the entity. */
  localSpread: 0.25,
  synonym: 0.8,
  /** A more general word ("vehicle" for "van"), or a derived form ("director" for "direct"). */
  kind: 0.6,
  /** A word that shares a long piece with it. With no stemmer, that is as near as two forms of one word come. */
  piece: 0.75,
  /** One half of a compound: "check" for "check-in". */
  compoundPart: 0.5,
};

/** One thing that a question asks about. */
export interface Term {
  words: Word[];
  /** The index terms that match it, each with its credit from 0 to 1. */
  forms: Map<string, number>;
  weight: number;
  /** Too general for its absence from a source to matter. */
  light: boolean;
  /** False if it is out-of-vocabulary: no source has any of its forms. */
  known: boolean;
  /** Part of a side remark that gives the question's reason or setting. */
  aside: boolean;
  aspect?: Aspect;
}

export interface Query {
  terms: Term[];
  /** What the encoder reads. */
  text: string;
  /** The text without stop words, light words and side remarks. The encoder reads this too. */
  keywords: string;
  /** The stems on either side of a "to". */
  direction?: string[];
}

/** The credit of the term's best form among these index terms; 0 if none is there. */
export function matchOf(term: Term, indexTerms: ReadonlySet<string>): number {
  let best = 0;
  for (const [form, fit] of term.forms) if (fit > best && indexTerms.has(form)) best = fit;
  return best;
}

/** The weighted share of the terms that these index terms match, from 0 to 1. */
export function coverage(terms: readonly Term[], indexTerms: ReadonlySet<string>): number {
  const total = terms.reduce((sum, term) => sum + term.weight, 0);
  return total && terms.reduce((sum, term) => sum + term.weight * matchOf(term, indexTerms), 0) / total;
}

/** Lowers the weight of a word that many of the subject's sources have, since it does not tell them apart. */
function localShare(forms: [string, number][], own: ReadonlySet<string>[]): number {
  const holders = own.filter((indexTerms) => indexTerms.has(forms[0]?.[0] ?? '')).length;
  return 1 / Math.max(1, holders) ** TERM_WEIGHTS.localSpread;
}

/** The words that an abbreviation stands for in these sources: "Amazon Web Services" for "AWS". */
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
  const indexed = forms.filter(([form]) => index.has(form));
  const idf =
    indexed.length > 0
      ? index.idf(indexed[0]?.[0] ?? '')
      : language.hasGrammar
        ? index.idf('') * TERM_WEIGHTS.outOfVocabulary
        : index.singletonIdf * TERM_WEIGHTS.outOfVocabularyOrGrammar;
  const weight = idf * (light ? TERM_WEIGHTS.light : 1);
  return { words, forms: new Map(forms.toReversed()), weight, light, known: indexed.length > 0, aside: false };
}

/**
 * Drops the words that a cue's wildcard matched, since they are the topic: "lockers" in "where are the lockers
 * located?".
 */
function withoutGap(matched: Word[], cues: Phrases): Word[] {
  const isGap = (word: Word, at: number): boolean =>
    !word.stop && at > 0 && cues.find(matched.toSpliced(at, 1)).some(({ to }) => to === matched.length - 1 && at < to);
  return matched.filter((word, at) => !isGap(word, at));
}

/** Terms for the kinds of value that are asked for: "how much" matches any source that has a price. */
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
    terms.push({ ...makeTerm(own, [[aspectTerm(aspect), TERM_WEIGHTS.synonym], ...forms], false, knowledge), aspect });
    if (vague) (terms.at(-1) as Term).weight *= TERM_WEIGHTS.vagueAspect;
    spans.push(...own.map((word) => ({ from: words.indexOf(word), to: words.indexOf(word) + 1 })));
  }
  return { terms, spans };
}

/** Turns a question's topic into weighted terms, each expanded with synonyms, derived forms and general words. */
export function makeQuery(topic: Word[], subjects: readonly Entity[], knowledge: Knowledge): Query {
  const { language, index, names } = knowledge;
  const ownTypes = new Set(subjects.flatMap(({ type }) => (type ? names.typeKey(type) : [])));
  const { terms, spans } = aspectTerms(topic, knowledge);
  const spaced = spacedIdentifiers(topic).find(({ term }) => index.has(term));
  const identifiers = [spaced ?? [], readIdentifiers(topic, language)].flat();
  for (const { from, to, term } of identifiers.filter(({ term }) => index.has(term))) {
    terms.push(makeTerm(topic.slice(from, to), [[term, 1]], false, knowledge));
    // Its pieces would match its neighbours too.
    if (kindOf(term)) spans.push({ from, to });
  }
  const asksPrice = subjects.length > 0 && terms.some(({ aspect }) => aspect === 'price');
  const words = outside(topic, spans);
  const days = readDays(words, language);
  const quantities = readQuantities(words, language);
  const boundWords = Object.values(language.bounds)
    .flatMap((cues) => cues.find(words))
    .flatMap(({ from, to }) => (quantities.some((quantity) => quantity.from === to) ? words.slice(from, to) : []));
  const seen = new Set<string>();
  const subjectSources = subjects.flatMap((entity) => knowledge.sourcesOf(entity));
  const subjectTerms = subjectSources.map((source) => knowledge.termsOf(source).all);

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
      ...like([...language.related(stem), language.opposites.get(word.norm) ?? []].flat(), TERM_WEIGHTS.synonym),
      ...like(language.derivatives(stem), TERM_WEIGHTS.kind),
      ...like(knowledge.piecesOf(word), language.hasGrammar ? TERM_WEIGHTS.piece : 1),
      ...like(
        humpsOf(word).map((hump) => language.stem(hump)),
        TERM_WEIGHTS.compoundPart,
      ),
      ...like(contentStems(spelledOutIn(word, subjectSources, knowledge)), TERM_WEIGHTS.synonym),
      ...like([...language.kinds(stem), ...aspects.map(aspectTerm)], TERM_WEIGHTS.kind),
      ...like(isCompound ? own.filter((part) => !part.stop).map((part) => part.stem) : [], TERM_WEIGHTS.compoundPart),
    ];
    // The 4 of "how much for 4?" is how many the visitor wants, so a source need not have it.
    const isCount =
      asksPrice &&
      amount !== undefined &&
      !amount.unit &&
      words[at - 1]?.stop === true &&
      !subjectTerms.some((own) => own.has(stem));
    const isLight =
      (language.isLight(stem) && !word.name) ||
      (/^[a-z]$/.test(word.text) && !index.has(stem)) ||
      boundWords.includes(word) ||
      isCount;
    const term = makeTerm(own, forms, isLight || ownTypes.has(stem), knowledge);
    terms.push({ ...term, weight: term.weight * localShare(forms, subjectTerms) });
  }

  const asides = asideWords(topic, language);
  const isAside = ({ words: [first] }: Term): boolean =>
    topic.every((word) => word.stem !== first?.stem || asides.has(word));
  const hasMain = terms.some((term) => !term.light && !isAside(term));
  const weighed = terms.map((term) =>
    hasMain && isAside(term) ? { ...term, aside: true, weight: term.weight * TERM_WEIGHTS.aside } : term,
  );
  const main = new Set(weighed.flatMap((term) => (term.light || term.aside ? [] : term.words)));
  const written = (some: Word[]): string => writeWords(some).replace(/\s+/g, ' ').toLowerCase();
  const to = topic.findLastIndex((word, at) => language.is('through', word) && main.has(topic[at + 1] as Word));
  const direction =
    to > 0
      ? contentStems([
          ...topic
            .slice(0, to)
            .filter((word) => main.has(word))
            .slice(-1),
          topic[to + 1] as Word,
        ])
      : undefined;
  return { terms: weighed, text: written(topic), keywords: written(topic.filter((word) => main.has(word))), direction };
}

/** The things asked for that no source has, as typed. One takes in the words that it qualifies: "machine learning". */
export function absentIn(things: Term[], { names }: Knowledge): string[] {
  const isAbsent = ({ known, words }: Term): boolean => !known && !words.some(({ stem }) => names.has(stem));
  const runs: Word[][] = [];
  for (const term of things) {
    const run = runs.at(-1);
    if (run && term.words[0]?.start === (run.at(-1)?.end ?? 0) + 1) run.push(...term.words);
    else if (isAbsent(term)) runs.push([...term.words]);
  }
  return runs.map(writeWords);
}
