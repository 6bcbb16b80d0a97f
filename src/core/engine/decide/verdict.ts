/**
 * Yes and no come only from structured data, and only when it accounts for every word of the question. A leftover word
 * may be what is really asked: "seats: 8" does not answer "can my 8 year old come?".
 */
import type { Source } from '../../knowledge/sources.ts';
import { segmentsOf } from '../../knowledge/units.ts';
import { nameSpans, questionOf } from '../../knowledge/views.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { outside } from '../../language/phrases.ts';
import { isMoney, readQuantities, sameQuantity } from '../../language/quantities.ts';
import { unique } from '../../language/text/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import { readBound, valueOf, withinBound, type FactSource } from '../find/facts.ts';
import { asksInTheNegative, keyWords, readQuestion, type Question } from '../understand/question.ts';
import { hasThingPronoun } from '../understand/subject.ts';
import type { ToolRequest } from './finding.ts';

export type Verdict = 'yes' | 'no' | 'mixed' | 'stated';

const verdictOf = (agrees: boolean): Verdict => (agrees ? 'yes' : 'no');

/** The stance of several answers together. */
export function jointVerdict<Each extends string>(stances: Each[]): Each | 'mixed' | 'stated' {
  const [first, other] = unique(stances);
  if (first && !other) return first;
  return first && stances.every((stance) => ['yes', 'no', 'mixed'].includes(stance)) ? 'mixed' : 'stated';
}

/** Whether one of the words is this word, or a synonym of it. */
export function isAmong({ stem }: Word, words: readonly Word[], language: Language): boolean {
  return words.some((word) => word.stem === stem || language.synonyms(stem).includes(word.stem));
}

/**
 * Whether a yes or no is safe: the question asks for one, is not negated, and has no content word that `accounts`
 * rejects.
 */
export function allowsVerdict(
  request: ToolRequest,
  accounts: (word: Word) => boolean,
  asked = request.interpretation.topic,
): boolean {
  const { knowledge, question, interpretation } = request;
  const { language, names, settings } = knowledge;
  const types = interpretation.subjects.flatMap(({ type }) => (type ? names.typeKey(type) : []));
  const isIgnorable = (word: Word): boolean =>
    (word.stop && !language.is('or', word)) || language.isOffering(word.stem) || types.includes(word.stem);
  return (
    question.polar &&
    settings.verdicts !== false &&
    !asksInTheNegative(asked, language) &&
    // "Helmets: yes" does not answer "do I need a helmet?".
    !language.cues.necessity.test(asked.filter((word) => !accounts(word))) &&
    [...request.search.earlier, ...asked].every((word) => isIgnorable(word) || accounts(word))
  );
}

/** Whether the question has every keyword of `words`, which are those of a key, a value or a cell. */
function namesAll(words: Word[], asked: readonly Word[], language: Language): boolean {
  const keywords = keyWords(words, language).filter(({ stem }) => !language.isLinking(stem));
  return keywords.length > 0 && keywords.every((word) => isAmong(word, asked, language));
}

/** A lone "yes" or "no". */
function flagIn(text: string, language: Language): Verdict | undefined {
  const words = readWords(text, language);
  return words.length === 1 ? leadingVerdict(words, language) : undefined;
}

/** The fact's entity is the one that the question is about, and no other is. */
export function isOfSubject({ entity }: Source, { interpretation, knowledge }: ToolRequest): boolean {
  const isMeant = interpretation.origin !== 'referred' || hasThingPronoun(interpretation, knowledge.language);
  return isMeant && interpretation.subjects.length === 1 && interpretation.subjects[0] === entity;
}

/** Yes if the question names two entities and the fact that links them: "does the tune-up include an oil change?". */
function edgeVerdict(source: FactSource, key: Word[], request: ToolRequest): Verdict {
  const { knowledge, interpretation } = request;
  const [first, second, third] = interpretation.subjects;
  const isEdge =
    first && second && !third && knowledge.graph.between(first, second).some((edge) => edge.source === source);
  // "A includes B" does not say that B includes A. A key such as "done by" is asked either way round.
  const isInOrder = first === source.entity || key.at(-1)?.stop;
  const isKeyAsked = keyWords(key, knowledge.language).every((word) =>
    isAmong(word, interpretation.topic, knowledge.language),
  );
  return isEdge && isInOrder && isKeyAsked && allowsVerdict(request, (word) => isAmong(word, key, knowledge.language))
    ? 'yes'
    : 'stated';
}

/** "Is it under $50?" and "is it $50?", of a fact that is one amount. */
function amountVerdict(source: FactSource, key: Word[], request: ToolRequest): Verdict | undefined {
  const { knowledge, interpretation } = request;
  const { language } = knowledge;
  const asked = interpretation.topic;
  const value = readWords(valueOf(source), language);
  const [given, another] = readQuantities(value, language);
  const isPrice = given && isMoney(given) && key.some(({ stem }) => language.aspects.price.stems.includes(stem));
  // An amount of money asks for the price, but "under 2 hours" must say what it measures.
  if (!given || another || !(isPrice || namesAll(key, asked, language))) return undefined;
  const allows = (rest: Word[]): boolean =>
    allowsVerdict(request, (word) => !rest.includes(word) || isAmong(word, key, language));

  const { bound, rest } = readBound(asked, knowledge);
  const within = bound && withinBound(source, bound, knowledge);
  if (within !== undefined) return allows(rest) ? verdictOf(within) : undefined;
  // "$15 per wheel" may well come to the $60 that was asked about.
  if (!isPrice || bound || keyWords(outside(value, [given]), language).length > 0) return undefined;
  const [proposed] = readQuantities(asked, language);
  return proposed && proposed.unit === given.unit && allows(outside(asked, [proposed]))
    ? verdictOf(sameQuantity(proposed, given))
    : undefined;
}

export function factVerdict(source: FactSource, request: ToolRequest): Verdict {
  const { knowledge, interpretation } = request;
  const { language } = knowledge;
  const asked = interpretation.topic;
  const key = readWords(source.fact.key, language);
  if (!isOfSubject(source, request)) return edgeVerdict(source, key, request);
  const values = source.fact.values.map((value) => readWords(value, language));
  const allows = (own: readonly Word[]): boolean =>
    allowsVerdict(request, (word) => own.includes(word) || isAmong(word, key, language));

  const flag = flagIn(valueOf(source), language);
  if (flag) return namesAll(key, asked, language) && allows([]) ? flag : 'stated';

  const amount = amountVerdict(source, key, request);
  if (amount) return amount;

  // A listed value gives yes with any general verb: "can I use it with C#?" against "languages: C#, Go".
  const isListed = (value: Word[]): boolean =>
    !value.some((word) => language.is('negators', word) || language.opposites.has(word.norm)) &&
    namesAll(value, asked, language) &&
    allows(asked.filter((word) => isAmong(word, value, language) || language.isLight(word.stem)));
  return values.some(isListed) ? 'yes' : 'stated';
}

/** A table's "yes" or "no", in the one row and the one column that the question names. */
export function cellVerdict(source: Source, marked: number, request: ToolRequest): Verdict {
  const { language } = request.knowledge;
  const asked = outside(request.question.words, request.question.framing);
  const { cells: [label = '', ...cells] = [], head = [] } = segmentsOf(source, language)[marked]?.row ?? {};
  const row = readWords(label, language);
  const named = cells
    .map((cell, at) => ({ cell, column: readWords(head[at + 1] ?? '', language) }))
    .filter(
      ({ column }) =>
        namesAll(column, asked, language) || (cells.length === 1 && keyWords(column, language).length === 0),
    );
  const [only, other] = named;
  const flag = only && !other && namesAll(row, asked, language) ? flagIn(only.cell, language) : undefined;
  const around = [...row, ...(only?.column ?? []), ...readWords(`${head[0] ?? ''}. ${source.title ?? ''}`, language)];
  return flag && allowsVerdict(request, (word) => isAmong(word, around, language), asked) ? flag : 'stated';
}

/**
 * The words in which the visitor's question differs from the owner's, ignoring neutral words and the entity's name:
 * "radiators", for "do you repair radiators?" against "do you repair engines?". Undefined if they do not line up.
 */
export function swappedWords(
  own: string,
  source: Source,
  { knowledge, question, search }: ToolRequest,
): Word[] | undefined {
  const { language, names } = knowledge;
  const { entity } = source;
  const type = entity?.type && names.typeKey(entity.type);
  const core = ({ words, framing, mentions }: Question): Word[] => {
    const named = mentions.filter(({ entities, ordinary }) => entity && !ordinary && entities.includes(entity));
    const subject = entity ? [...named, ...nameSpans(words, entity, language)] : [];
    return outside(words, [...framing, ...subject]).filter(
      (word) => !language.is('neutral', word) && word.stem !== type,
    );
  };
  const visitorWords = core(question);
  const ownerWords = core(readQuestion(own, knowledge));
  const isAsker = (word?: Word): boolean => language.is('firstSingular', word) || language.is('firstPlural', word);
  const linesUp =
    search.earlier.length === 0 && ownerWords.some(({ stop }) => !stop) && visitorWords.length === ownerWords.length;
  return linesUp
    ? visitorWords.filter(
        (word, at) =>
          !isAmong(word, ownerWords.slice(at, at + 1), language) && !(isAsker(word) && isAsker(ownerWords[at])),
      )
    : undefined;
}

export function isSameQuestion(own: string, source: Source, request: ToolRequest): boolean {
  return swappedWords(own, source, request)?.length === 0;
}

/** The "yes" or "no" that opens the owner's answer, if the owner's question is the same as the visitor's. */
export function faqVerdict(source: Source, request: ToolRequest): Verdict {
  const { knowledge, question } = request;
  const own = questionOf(source);
  const lead = leadingVerdict(readWords(source.text, knowledge.language), knowledge.language);
  const isAllowed =
    question.polar && knowledge.settings.verdicts !== false && !asksInTheNegative(question.topic, knowledge.language);
  return lead && own && isAllowed && isSameQuestion(own, source, request) ? lead : 'stated';
}
