/**
 * Yes and no come only from structure, and only when that structure accounts for every word of the question. A word
 * that is left over may be the very point: "seats: 8" is no answer to "can my 8 year old come?".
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
import { asksInTheNegative, keyWords, readQuestion } from '../understand/question.ts';
import { pointsAtThing } from '../understand/subject.ts';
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

/** Whether it is a plain yes-or-no question with no word beyond those that `accounts` accepts. */
export function isSettled(
  request: ToolRequest,
  accounts: (word: Word) => boolean,
  asked = request.reading.topic,
): boolean {
  const { knowledge, question, reading } = request;
  const { language, names, settings } = knowledge;
  const types = reading.entities.flatMap(({ type }) => (type ? names.typeKey(type) : []));
  const isIdle = (word: Word): boolean =>
    (word.stop && !language.is('or', word)) || language.isOffering(word.stem) || types.includes(word.stem);
  return (
    question.polar &&
    settings.verdicts !== false &&
    !asksInTheNegative(asked, language) &&
    // That a thing exists does not say that it is needed.
    !language.cues.necessity.test(asked.filter((word) => !accounts(word))) &&
    [...request.search.earlier, ...asked].every((word) => isIdle(word) || accounts(word))
  );
}

/** The question has each of the words that matter in a key, a value or a cell. */
function namesAll(words: Word[], asked: readonly Word[], language: Language): boolean {
  const telling = keyWords(words, language).filter(({ stem }) => !language.isLinking(stem));
  return telling.length > 0 && telling.every((word) => isAmong(word, asked, language));
}

/** A lone "yes" or "no". */
function flagIn(text: string, language: Language): Verdict | undefined {
  const words = readWords(text, language);
  return words.length === 1 ? leadingVerdict(words, language) : undefined;
}

/** The fact's entity is the one that the question is about, and no other is. */
export function isOfSubject({ entity }: Source, { reading, knowledge }: ToolRequest): boolean {
  const isMeant = reading.origin !== 'referred' || pointsAtThing(reading, knowledge.language);
  return isMeant && reading.entities.length === 1 && reading.entities[0] === entity;
}

function edgeVerdict(source: FactSource, key: Word[], request: ToolRequest): Verdict {
  const { knowledge, reading } = request;
  const [first, second, third] = reading.entities;
  const isEdge =
    first && second && !third && knowledge.graph.between(first, second).some((edge) => edge.source === source);
  // "A includes B" does not say that B includes A. A key such as "done by" is asked either way round.
  const isInOrder = first === source.entity || key.at(-1)?.stop;
  const isKeyAsked = keyWords(key, knowledge.language).every((word) =>
    isAmong(word, reading.topic, knowledge.language),
  );
  return isEdge && isInOrder && isKeyAsked && isSettled(request, (word) => isAmong(word, key, knowledge.language))
    ? 'yes'
    : 'stated';
}

/** "Is it under $50?" and "is it $50?", of a fact that is one amount. */
function amountVerdict(source: FactSource, key: Word[], request: ToolRequest): Verdict | undefined {
  const { knowledge, reading } = request;
  const { language } = knowledge;
  const asked = reading.topic;
  const value = readWords(valueOf(source), language);
  const [given, another] = readQuantities(value, language);
  const isPrice = given && isMoney(given) && key.some(({ stem }) => language.aspects.price.stems.includes(stem));
  // An amount of money asks for the price, but "under 2 hours" must say what it measures.
  if (!given || another || !(isPrice || namesAll(key, asked, language))) return undefined;
  const settles = (rest: Word[]): boolean =>
    isSettled(request, (word) => !rest.includes(word) || isAmong(word, key, language));

  const { bound, rest } = readBound(asked, knowledge);
  const within = bound && withinBound(source, bound, knowledge);
  if (within !== undefined) return settles(rest) ? verdictOf(within) : undefined;
  // "$15 per wheel" may well come to the $60 that was asked about.
  if (!isPrice || bound || keyWords(outside(value, [given]), language).length > 0) return undefined;
  const [tried] = readQuantities(asked, language);
  return tried && tried.unit === given.unit && settles(outside(asked, [tried]))
    ? verdictOf(sameQuantity(tried, given))
    : undefined;
}

export function factVerdict(source: FactSource, request: ToolRequest): Verdict {
  const { knowledge, reading } = request;
  const { language } = knowledge;
  const asked = reading.topic;
  const key = readWords(source.fact.key, language);
  if (!isOfSubject(source, request)) return edgeVerdict(source, key, request);
  const values = source.fact.values.map((value) => readWords(value, language));
  const settles = (own: readonly Word[]): boolean =>
    isSettled(request, (word) => own.includes(word) || isAmong(word, key, language));

  const flag = flagIn(valueOf(source), language);
  if (flag) return namesAll(key, asked, language) && settles([]) ? flag : 'stated';

  const amount = amountVerdict(source, key, request);
  if (amount) return amount;

  // "Can I use it with C#?": of a value that is listed, any slight verb asks the same.
  const isListed = (value: Word[]): boolean =>
    !value.some((word) => language.is('negators', word) || language.opposites.has(word.norm)) &&
    namesAll(value, asked, language) &&
    settles(asked.filter((word) => isAmong(word, value, language) || language.isLight(word.stem)));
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
  return flag && isSettled(request, (word) => isAmong(word, around, language), asked) ? flag : 'stated';
}

/**
 * The visitor's words that stand where the owner's question has others, leaving out those that make no difference to a
 * question, and its subject's name. Undefined if the two do not line up word for word.
 */
export function swappedWords(
  own: string,
  source: Source,
  { knowledge, question, search }: ToolRequest,
): Word[] | undefined {
  const { language, names } = knowledge;
  const { entity } = source;
  const type = entity?.type && names.typeKey(entity.type);
  const core = ({ words, framing, mentions }: ToolRequest['question']): Word[] => {
    const named = mentions.filter(({ entities, ordinary }) => entity && !ordinary && entities.includes(entity));
    const subject = entity ? [...named, ...nameSpans(words, entity, language)] : [];
    return outside(words, [...framing, ...subject]).filter(
      (word) => !language.is('neutral', word) && word.stem !== type,
    );
  };
  const [theirs, ours] = [core(question), core(readQuestion(own, knowledge))];
  const linesUp = search.earlier.length === 0 && ours.some(({ stop }) => !stop) && theirs.length === ours.length;
  return linesUp ? theirs.filter((word, at) => !isAmong(word, ours.slice(at, at + 1), language)) : undefined;
}

export function isSameQuestion(own: string, source: Source, request: ToolRequest): boolean {
  return swappedWords(own, source, request)?.length === 0;
}

/** The "yes" or "no" with which the owner opens the answer to the visitor's very question. */
export function ownersVerdict(source: Source, request: ToolRequest): Verdict {
  const { knowledge, question } = request;
  const own = questionOf(source);
  const lead = leadingVerdict(readWords(source.text, knowledge.language), knowledge.language);
  const isGranted =
    question.polar && knowledge.settings.verdicts !== false && !asksInTheNegative(question.topic, knowledge.language);
  return lead && own && isGranted && isSameQuestion(own, source, request) ? lead : 'stated';
}
