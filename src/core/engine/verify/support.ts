/** Finds the sentence or facts that each phrase of a draft rests on, and holds the phrase's tokens against them. */
import { spelledOut } from '../../language/abbreviation.ts';
import { forDrafts } from '../../language/draft-language.ts';
import type { Language } from '../../language/language.ts';
import type { Cue } from '../../language/locales/language-data.ts';
import { isDuration, isMoney } from '../../language/quantities.ts';
import { unique } from '../../language/text/text.ts';
import type { Evidence, EvidenceUnit } from './evidence.ts';
import { matches, measureOf, withoutEntities, type Token, type TokenizedClause } from './tokens.ts';
import { doubt, fault, liberty, type Violation } from './violation.ts';

/** What a draft is held against. */
export interface Grounds extends Evidence {
  language: Language;
  /** A draft may deny these where the sources rule them out, but they are never evidence. */
  question: Token[];
  /** The tokens of the site's own name, which any sentence may use. */
  site: Token[];
  /** The stem of every word of the sources and their headings, however general. */
  stems: Set<string>;
  /** The plan's stance is `no`. */
  isPremiseFalse: boolean;
}

/** The tokens between two commas or conjunctions, which make one claim, and the units that best support it. */
export interface Phrase {
  tokens: Token[];
  clause: TokenizedClause;
  /** The ids of the entities that it is about. */
  subjects: (string | undefined)[];
  units: EvidenceUnit[];
}

export const tokensIn = (units: EvidenceUnit[]): Token[] => units.flatMap(({ tokens }) => tokens);
const contextOf = (units: EvidenceUnit[]): Token[] => units.flatMap(({ context }) => context);

export function isIn(token: Token, tokens: readonly Token[], language: Language): boolean {
  return tokens.some((other) => matches(token, other, language));
}

function concerns({ owner, tokens }: EvidenceUnit, id: string): boolean {
  return owner?.id === id || tokens.some(({ kind, key }) => kind === 'entity' && key === id);
}

/** What may support one phrase about the subject: a single sentence, or all the facts of one entity. */
function candidates(subject: string | undefined, { units }: Grounds): EvidenceUnit[][] {
  const isSiteWide = ({ owner, tokens }: EvidenceUnit): boolean =>
    !owner && tokens.every(({ kind }) => kind !== 'entity');
  const fitting = units.filter((unit) => subject === undefined || concerns(unit, subject) || isSiteWide(unit));
  const facts = fitting.filter(({ key }) => key);
  return [
    ...unique(facts.map(({ owner }) => owner)).map((owner) => facts.filter((unit) => unit.owner === owner)),
    ...fitting.filter(({ key }) => !key).map((unit) => [unit]),
  ];
}

/** A number or a name tells a sentence from its neighbours better than a word does, and the context less well. */
function fitOf(tokens: Token[], units: EvidenceUnit[], language: Language): number {
  const own = tokensIn(units);
  const context = contextOf(units);
  return tokens.reduce((sum, token) => {
    const found = own.filter((other) => matches(token, other, language));
    const isImplied = isIn(token, context, language) || units.some(({ owner }) => owner?.id === token.key);
    const agrees = found.some(({ negated }) => negated === token.negated);
    // A bare "Yes." has only its heading's tokens, and the sentence after it may add a limit.
    const fit = agrees
      ? found.every(({ chunk }) => chunk < 0)
        ? 0.9
        : 1
      : found.length > 0
        ? 0.8
        : isImplied
          ? 0.6
          : 0;
    return sum + fit * (token.kind === 'word' && !token.word.name ? 1 : 1.5);
  }, 0);
}

/** The rest of the sentence counts for this much in choosing a phrase's units, which settles ties. */
const SENTENCE_WEIGHT = 0.1;

/** The phrases of each sentence. A phrase that names no entity is about the last that was named. */
export function align(sentences: TokenizedClause[][], grounds: Grounds): Phrase[][] {
  let subjects: (string | undefined)[] = [undefined];
  let isListing = false;
  return sentences.map((clauses) => {
    const sentence = clauses.flatMap(({ tokens }) => tokens);
    const fit = (tokens: Token[], units: EvidenceUnit[]): number =>
      fitOf(tokens, units, grounds.language) + SENTENCE_WEIGHT * fitOf(sentence, units, grounds.language);
    return clauses.flatMap((clause) =>
      unique(clause.tokens.map(({ chunk }) => chunk)).flatMap((chunk) => {
        const tokens = clause.tokens.filter((token) => token.chunk === chunk);
        const named = tokens.find(({ kind }) => kind === 'entity');
        // "A and B cost $5" has two subjects, and the price is checked for each.
        // In "For A, the view is B", the subject stays A.
        if (named && !isListing) subjects = [named.key];
        else if (named && named === tokens[0]) subjects = [...subjects, named.key];
        isListing = named !== undefined && tokens.length === 1 && tokens[0] !== clause.tokens.at(-1);
        return subjects.map((subject) => {
          const scored = candidates(subject, grounds).map((units) => ({ units, fit: fit(tokens, units) }));
          const [best] = scored.sort((a, b) => b.fit - a.fit);
          return { tokens, clause, subjects, units: best?.units ?? [] };
        });
      }),
    );
  });
}

/**
 * Whether the sources deny the token without saying so, by another value or by a complete list that lacks it. "It takes
 * 45 minutes" supports "it does not take 20 minutes".
 */
function isRuledOut(token: Token, { units }: Phrase, grounds: Grounds): boolean {
  const { language, question, isPremiseFalse } = grounds;
  if (!token.negated || token.bound || isIn(token, tokensIn(grounds.units), language)) return false;
  const isClosed = isPremiseFalse || units.some(({ sources }) => sources.some(({ fact }) => fact?.complete));
  if (isClosed && isIn(token, question, language)) return true;
  const isRival = (other: Token): boolean =>
    token.quantity
      ? measureOf(other) === measureOf(token) && !other.bound
      : forDrafts(language).contrast(token.key, other.key);
  return tokensIn(units).some((other) => !other.negated && isRival(other));
}

/** A draft may say "costs" where the source has only "$10". Likewise for a duration, and "open" for times of day. */
function namesValue({ key, word }: Token, units: EvidenceUnit[], language: Language): boolean {
  const { price, duration, hours } = language.aspects;
  return tokensIn(units).some(
    ({ quantity }) =>
      quantity &&
      ((isMoney(quantity) && (price.stems.includes(key) || forDrafts(language).is('paying', word))) ||
        (isDuration(quantity) && duration.stems.includes(key)) ||
        (quantity.unit === 'clock' && hours.stems.includes(key))),
  );
}

/** A token that the phrase's own units lack. Only an ordinary word may be the model's own. */
function checkStranger(token: Token, { tokens, units }: Phrase, grounds: Grounds): Violation {
  const { language } = grounds;
  const holders = grounds.units.filter((unit) => isIn(token, [...unit.tokens, ...unit.context], language));
  const isInSection = holders.some(({ sources }) => units.some((unit) => unit.sources[0] === sources[0]));
  const isRank = forDrafts(language).ranks.some((scale) => scale.has(token.key));
  const isOpposed = tokensIn(units).some(({ key }) => forDrafts(language).contrast(token.key, key));
  if (token.kind === 'number' || token.kind === 'day') {
    const hasRival = tokensIn(units).some(
      (other) => other.kind === token.kind && measureOf(other) === measureOf(token),
    );
    if (holders.length > 0) return (isInSection && !hasRival ? doubt : fault)('owner', [token]);
    // The 10 of "how do I read 10 rows?" may be repeated, but a price is never the visitor's to give.
    const isVisitors = !!token.quantity && !isMoney(token.quantity) && isIn(token, grounds.question, language);
    return (isVisitors && !hasRival ? doubt : fault)('number', [token]);
  }
  if (token.kind === 'entity') return fault('joined', tokens);
  if (token.word.name && holders.length === 0)
    return (grounds.stems.has(token.word.stem) ? liberty : fault)('name', [token]);
  if (isOpposed || (isRank && holders.length === 0)) return fault('strength', [token]);
  if (holders.length === 0) return doubt('unsupported', [token]);
  // Two true facts must not make a false one, by relating a subject of one section to that of another.
  const isSubject = ({ kind, word }: Token): boolean => kind === 'entity' || word.name;
  const isApart = (other: Token): boolean =>
    isSubject(other) &&
    !holders.some(
      (unit) => isIn(other, [...unit.tokens, ...unit.context, ...grounds.site], language) || concerns(unit, other.key),
    );
  const isOthers = holders.every(({ owner }) => owner && !units.some((unit) => concerns(unit, owner.id)));
  if (!isInSection && (isSubject(token) || isOthers) && tokens.some(isApart)) return fault('joined', [token]);
  const anchors = tokens.filter((other) => isIn(other, [...tokensIn(units), ...contextOf(units)], language));
  return (isInSection && anchors.length * 2 > tokens.length ? liberty : doubt)('joined', [token]);
}

/** Each token must be in the phrase's units, or be implied by them. */
export function checkSupport(phrase: Phrase, grounds: Grounds): Violation[] {
  const { language, site } = grounds;
  const { tokens, units } = phrase;
  const known = [...tokensIn(units), ...contextOf(units), ...site];
  const words = units.flatMap(({ clauses }) => clauses.flatMap((clause) => clause.words));
  const isSupported = (token: Token): boolean =>
    isIn(token, known, language) ||
    (token.kind === 'entity' &&
      (phrase.subjects.includes(token.key) || units.some((unit) => concerns(unit, token.key)))) ||
    spelledOut(token.word, words).length > 0 ||
    namesValue(token, units, language) ||
    isRuledOut(token, phrase, grounds);
  return tokens.flatMap((token) => (isSupported(token) ? [] : checkStranger(token, phrase, grounds)));
}

/**
 * Whether the units, or the sentences next to them, set a limit from which a denial may follow: "only on weekdays", "at
 * least four nights".
 */
function setsLimit(own: EvidenceUnit[], { units, language }: Grounds): boolean {
  const isNear = (unit: EvidenceUnit, at: number): boolean =>
    units
      .slice(Math.max(0, at - 1), at + 2)
      .some((other) => own.includes(other) && other.sources[0] === unit.sources[0]);
  return units
    .filter(isNear)
    .some(
      ({ clauses, tokens }) =>
        tokens.some(({ bound }) => bound) ||
        clauses.some(({ negated, words }) => negated || forDrafts(language).conditions[0]?.test(words)),
    );
}

/** How a phrase's negation compares with that of its units. */
function polarityOf(phrase: Phrase, grounds: Grounds): Record<'stated' | 'flipped' | 'reversed', Token[]> {
  const tokens = withoutEntities(phrase.tokens);
  const found = (token: Token): Token[] =>
    tokensIn(phrase.units).filter((other) => matches(token, other, grounds.language));
  const agreeing = (token: Token): Token[] => found(token).filter(({ negated }) => negated === token.negated);
  const flipped = tokens.filter((token) => found(token).length > 0 && agreeing(token).length === 0);
  return {
    stated: tokens.filter(
      (token) => agreeing(token).some(({ inherited }) => !inherited) || isRuledOut(token, phrase, grounds),
    ),
    flipped,
    reversed: flipped.filter((token) => token.denied || found(token).some(({ denied }) => denied)),
  };
}

/** A phrase of at most this many tokens, beside others in its clause, is an item of a list: "no dogs or cats". */
const LONGEST_ITEM = 2;

/** A condition or an aside asserts nothing by itself. */
function isAside({ words, tokens }: TokenizedClause, { language, question }: Grounds): boolean {
  const opensWith = (cue: Cue): boolean => language.cues[cue].find(words)[0]?.from === 0;
  const isVisitors = opensWith('innerNegation') && tokens.every((token) => isIn(token, question, language));
  return !!words[0]?.before.includes('(') || opensWith('conditional') || isVisitors;
}

/** A clause may not assert what its units deny, nor deny what they assert or do not speak of. */
export function checkNegation(clause: TokenizedClause, phrases: Phrase[], grounds: Grounds): Violation[] {
  const units = phrases.flatMap((phrase) => phrase.units);
  const content = withoutEntities(clause.tokens);
  if (content.length === 0) {
    // "We offer A" has no token but the entity, and the source may say "We do not offer A".
    const isDenied = units.some(({ clauses }) =>
      clauses.some((each) => each.negated && withoutEntities(each.tokens).length === 0),
    );
    return phrases.length > 0 && isDenied !== clause.negated ? [fault('negation', clause.tokens)] : [];
  }
  const aside = isAside(clause, grounds);
  const polarities = phrases.map((phrase) => ({ phrase, ...polarityOf(phrase, grounds) }));
  const mayReverse = clause.negated && !aside && polarities.some(({ reversed }) => reversed.length > 0);
  const asserted = [...tokensIn(units), ...contextOf(units)].filter(({ negated }) => !negated);
  if (mayReverse && content.every((token) => isIn(token, asserted, grounds.language)))
    return [fault('negation', content)];
  if (clause.negated && polarities.every(({ stated }) => stated.length === 0)) {
    const flipped = polarities.flatMap((each) => each.flipped);
    const isContradicted = flipped.length === content.length || (mayReverse && flipped.length * 2 > content.length);
    return [(!isContradicted && (aside || setsLimit(units, grounds)) ? doubt : fault)('negation', content)];
  }
  return polarities.flatMap(({ phrase, stated, flipped, reversed }) => {
    if (phrase.tokens.some((token) => isRuledOut(token, phrase, grounds))) return [];
    const isItem = withoutEntities(phrase.tokens).length <= LONGEST_ITEM;
    if (flipped.length === 0 || (clause.negated && reversed.length === 0)) return [];
    // The rest of a long denial, such as its reason, need not be denied in the source.
    const isReversed =
      reversed.length > 0
        ? reversed.length >= stated.length && (isItem || !clause.negated)
        : flipped.length === content.length;
    return (isReversed && !(aside && stated.length > 0) ? fault : doubt)('negation', flipped);
  });
}
