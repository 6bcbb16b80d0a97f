import type { Knowledge } from '../../knowledge/knowledge.ts';
import { CLEAR_SHARE } from '../../knowledge/names.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import type { Language } from '../../language/language.ts';
import { outside } from '../../language/phrases.ts';
import { isMoney, readQuantities } from '../../language/quantities.ts';
import { splitSentences } from '../../language/sentences.ts';
import { capitalise, enumerate, fill, shorten } from '../../language/text/text.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import type { Statement } from '../contract/statement.ts';
import type { Finding } from '../decide/finding.ts';
import { factFor, readBound, withinBound, type FactSource } from '../find/facts.ts';
import { makeQuery, type Term } from '../find/query.ts';
import { keyWords } from '../understand/question.ts';
import { correct } from '../understand/spelling.ts';
import { attestations } from './evidence.ts';

const BULLET = /^\s*(?:[-*•–·]|\d+[.)])\s+/;
const MAX_NEEDS = 30;
const MAX_NAMED = 4;
const LONGEST_NEED = 40;

/** One need: any of its alternatives ("A or B") meets it. */
type Need = Word[][];

function cut(words: Word[], startsPiece: (word: Word) => boolean): Word[][] {
  const pieces: Word[][] = [];
  for (const word of words) {
    if (pieces.length === 0 || startsPiece(word)) pieces.push([]);
    pieces.at(-1)?.push(word);
  }
  return pieces;
}

function trim(words: Word[], language: Language): Word[] {
  const rest = outside(words, [...language.cues.needs.find(words), ...language.cues.evidence.find(words)]);
  const key = keyWords(rest, language);
  const [first, last] = [key[0], key.at(-1)];
  if (!first || !last) return [];
  const sign = /^-?$/.test(rest[rest.indexOf(last) + 1]?.before ?? ' ') ? 1 : 0;
  return rest.slice(rest.indexOf(first), rest.indexOf(last) + 1 + sign);
}

/** The needs in a pasted list or in "I need A, B and C"; none if the message is not such a list. */
export function readNeeds(message: string, language: Language): Need[] {
  const lines = message.split('\n').filter((line) => line.trim());
  const bullets = lines.filter((line) => BULLET.test(line)).map((line) => line.replace(BULLET, ''));
  const isList = bullets.length >= 2 || lines.length >= 3;
  const announced = (text: string): boolean => language.cues.needs.test(readWords(text, language));
  const afterCue = (sentence: string): string => {
    const words = readWords(sentence, language);
    const [cue] = language.cues.needs.find(words);
    return sentence.includes(':')
      ? sentence.slice(sentence.indexOf(':') + 1)
      : sentence.slice(words[(cue?.to ?? 0) - 1]?.end);
  };
  const sentences = splitSentences(message, language);
  const listed = bullets.length >= 2 ? bullets : lines.filter((line) => !/[:?]\s*$/.test(line));
  const texts = isList
    ? listed
    : sentences
        .filter((sentence) => announced(sentence) && !language.cues.request.test(readWords(sentence, language)))
        .map(afterCue);
  const needs = texts
    .flatMap((text) =>
      cut(readWords(text, language), (word) => /[,;]|\. /.test(word.before) || language.is('and', word)),
    )
    .map((words) =>
      cut(words, (word) => language.is('or', word))
        .map((option) => trim(option, language))
        .filter((option) => option.length > 0),
    )
    .filter((need) => need.length > 0);
  const asksAside =
    !isList &&
    sentences.some(
      (sentence) =>
        sentence.includes('?') && keyWords(readWords(sentence, language), language).length > 1 && !announced(sentence),
    );
  const turnsToAsk = (words: Word[]): boolean =>
    words.some(
      (word, at) =>
        (language.is('auxiliaries', word) && (language.is('subjects', words[at + 1]) || word.before.includes(','))) ||
        (language.is('questionWords', word) && word.before.includes(',')),
    );
  if (!isList && texts.some((text) => turnsToAsk(readWords(text, language)))) return [];
  // In running text, only short items count as needs. Longer ones are likely to be clauses of an ordinary question.
  const isShort = (need: Need): boolean => need.every((option) => keyWords(option, language).length <= 4);
  const isEnumeration = needs.length >= 2 && (isList || (needs.every(isShort) && !asksAside));
  return isEnumeration ? needs.slice(0, MAX_NEEDS) : [];
}

/** "20 seats" is met by "seats: 50". */
function sourceWithEnough(
  option: Word[],
  terms: Term[],
  sources: readonly Source[],
  knowledge: Knowledge,
): Source | undefined {
  const [quantity] = readQuantities(option, knowledge.language);
  if (!quantity || isMoney(quantity)) return undefined;
  const named = terms.filter(
    ({ words }) => !option.slice(quantity.from, quantity.to).some(({ start }) => start === words[0]?.start),
  );
  const bound = readBound(option, knowledge).bound ?? { side: 'over', quantity, isInclusive: true };
  return attestations(named, sources, knowledge).find(
    (source) => source.fact && withinBound(source as FactSource, bound, knowledge),
  );
}

/** A source that meets one alternative of a need, if there is any. */
function sourceMeeting(option: Word[], subject: Entity | undefined, knowledge: Knowledge): Source | undefined {
  const { language, names } = knowledge;
  const { bound } = readBound(option, knowledge);
  const price = subject && bound && isMoney(bound.quantity) && factFor(subject, 'price', knowledge);
  if (price) return withinBound(price, bound, knowledge) ? price : undefined;

  const sources = subject ? [...knowledge.sourcesOf(subject), ...knowledge.sourcesOf()] : knowledge.sources;
  const keyTerms = makeQuery(
    option.map((word) => correct(word, knowledge)),
    [],
    knowledge,
  ).terms.filter((term) => !term.light);
  const [attested = sourceWithEnough(option, keyTerms, sources, knowledge)] = attestations(
    keyTerms,
    sources,
    knowledge,
  );
  const whole = names
    .find(option)
    .find(({ from, to, share }) => share >= CLEAR_SHARE && keyWords(option, language).length <= to - from);
  const [named] = subject ? [] : (whole?.entities ?? []);
  const offered = named && knowledge.sourcesOf(named).find(({ role }) => role !== 'boundary');
  return attested?.strength ? attested : (offered ?? attested);
}

/** Checks a list of needs against one entity or the whole package, and reports which are met. */
export function match(needs: Need[], subject: Entity | undefined, knowledge: Knowledge): Finding {
  const { templates } = knowledge.language.data;
  const results = needs.map((need) => {
    const met = need
      .map((option) => ({ option, source: sourceMeeting(option, subject, knowledge) }))
      .find(({ source }) => source);
    const written = (met ? [met.option] : need).map(writeWords).join(` ${templates.or} `);
    return { need: shorten(written, LONGEST_NEED), source: met?.source };
  });
  const met = results.flatMap(({ need, source }) => (source ? [{ need, source }] : []));
  const missing = results.filter(({ source }) => !source);
  const stance = missing.length === 0 ? 'fit' : met.length === 0 ? 'not-fit' : 'partial-fit';

  const named = (some: { need: string }[], conjunction: string): string => {
    const rest = some.length > MAX_NAMED ? ` ${fill(templates.others, { count: some.length - MAX_NAMED })}` : '';
    const first = some.slice(0, MAX_NAMED).map(({ need }) => need);
    return rest ? first.join(', ') + rest : enumerate(first, conjunction);
  };
  const { settings } = knowledge;
  const entity = (subject ?? knowledge.entity(settings.persona.subject))?.name ?? settings.name;
  const template = { fit: templates.fit, 'partial-fit': templates.partialFit, 'not-fit': templates.notFit }[stance];
  const lead = capitalise(
    fill(template, { entity, met: named(met, templates.and), missing: named(missing, templates.or) }),
  );
  const line = (text: string, sources: Source[]): Statement => ({ text, sources, derived: true, item: true });
  const where = ({ entity: owner, title, fact, strength }: Source): string => {
    const text = (owner === subject ? (fact?.key ?? title) : (owner?.name ?? title)) ?? entity;
    return strength ? fill(templates.strength, { text, strength }) : text;
  };
  return {
    stance,
    entities: subject ? [subject] : [],
    statements: [
      { text: lead, sources: met.map(({ source }) => source), derived: true, fixed: true },
      ...met.map(({ need, source }) => line(fill(templates.met, { need, evidence: where(source) }), [source])),
      ...missing.map(({ need }) => line(fill(templates.missing, { need }), [])),
    ],
  };
}
