/**
 * Checks that a value is attached to the right thing. Where the sources have a rival for it, such as another price, the
 * draft's other words must be nearer to the value than to the rival: "adults $10, children $3" supports neither
 * "children $10" nor a bare "$3".
 */
import type { Language } from '../../language/language.ts';
import { fold } from '../../language/text/text.ts';
import type { Word } from '../../language/words.ts';
import type { EvidenceUnit } from './evidence.ts';
import { isIn, type Grounds, type Phrase } from './support.ts';
import { matches, measureOf, withoutEntities, type Token } from './tokens.ts';
import { doubt, fault, type Violation } from './violation.ts';

interface Occurrence {
  token: Token;
  unit: EvidenceUnit;
}

const occurrencesIn = (units: EvidenceUnit[]): Occurrence[] =>
  units.flatMap((unit) => unit.tokens.map((token) => ({ token, unit })));

/** The tokens around a value. In "Tickets cost $10 for adults and $3 for children", both prices have "tickets cost". */
function neighboursOf({ token, unit }: Occurrence): Token[] {
  const first = unit.tokens.findIndex((other) => measureOf(other) === measureOf(token));
  const opensChunk = unit.tokens.find(({ chunk, inherited }) => chunk === token.chunk && !inherited) === token;
  return unit.tokens.filter(
    (other, at) => other !== token && (unit.key || other.chunk === token.chunk || (opensChunk && at < first)),
  );
}

/** 0 if the word is beside the value in the source, 1 if it is elsewhere in its sentence or context, else 2. */
function distance(word: Token, occurrence: Occurrence, language: Language): number {
  const { tokens, context, owner } = occurrence.unit;
  if (isIn(word, neighboursOf(occurrence), language) || word.key === owner?.id) return 0;
  return isIn(word, [...tokens, ...context], language) ? 1 : 2;
}

/** Whether the draft's words point at the rival, or leave out what tells the two apart. */
function confusion(
  [value, beside, clause]: [Token, Token[], Token[]],
  own: Occurrence,
  rival: Occurrence,
  language: Language,
): Violation[] {
  const lead = (word: Token): number => distance(word, rival, language) - distance(word, own, language);
  // The words beside the value decide. If they do not, the rest of the clause may.
  const words = beside.some((word) => lead(word) !== 0) ? beside : clause;
  const favouring = words.filter((word) => lead(word) > 0);
  // The "open" of "we open on weekdays at 9 and on Saturday at 10" goes with both values.
  const head = own.unit.tokens.slice(
    0,
    own.unit.tokens.findIndex(({ quantity }) => quantity),
  );
  const isShared = (word: Token): boolean => favouring.length > 0 && word.kind === 'word' && isIn(word, head, language);
  const opposing = words.filter((word) => lead(word) < 0 && !isShared(word));
  if (opposing.length > 0) {
    // Two sentences on one topic share words, so there it takes a word that the value's own sentence lacks.
    const isClear =
      own.unit === rival.unit
        ? favouring.length === 0 || words === beside
        : favouring.length === 0 && opposing.some((word) => distance(word, own, language) === 2);
    return isClear ? [fault('owner', [value])] : opposing.length >= favouring.length ? [doubt('owner', [value])] : [];
  }
  const omitted = withoutEntities(neighboursOf(own)).filter(
    (token) => distance(token, rival, language) > 0 && !isIn(token, clause, language),
  );
  return favouring.length === 0 && own.unit === rival.unit && omitted.length > 0 ? [doubt('condition', omitted)] : [];
}

export function checkNumbers({ tokens, clause, units }: Phrase, grounds: Grounds): Violation[] {
  const { language } = grounds;
  return tokens.flatMap((value) => {
    if (!value.quantity) return [];
    const others = (some: Token[]): Token[] => some.filter((token) => token !== value);
    const isRival = (own: Occurrence, { token, unit }: Occurrence): boolean =>
      [value, own.token].map(measureOf).includes(measureOf(token)) &&
      !(unit === own.unit && (token.chunk === own.token.chunk || unit.key)) &&
      !token.inherited &&
      !tokens.some((each) => matches(each, token, language));
    const readings = occurrencesIn(units)
      .filter(({ token }) => matches(value, token, language))
      .map((own) =>
        occurrencesIn(grounds.units)
          .filter((other) => isRival(own, other))
          .flatMap((rival) => confusion([value, others(tokens), others(clause.tokens)], own, rival, language)),
      );
    // A value may occur several times in the source. One occurrence that fits is enough.
    return readings.sort((a, b) => a.length - b.length)[0] ?? [];
  });
}

function hasKeyOf({ sources: [source] }: EvidenceUnit, words: Word[]): boolean {
  return !!source?.fact && ` ${words.map(({ norm }) => norm).join(' ')} `.includes(` ${fold(source.fact.key)} `);
}

/** A value that follows one fact's key must not belong to another fact: "directed by" and then the composer's name. */
export function checkKeys({ tokens, units, clause }: Phrase, { language }: Grounds): Violation[] {
  const withKey = (token: Token): EvidenceUnit[] => units.filter(({ key = [] }) => isIn(token, key, language));
  const withValue = (token: Token): EvidenceUnit[] =>
    units.filter((unit) => unit.key && isIn(token, unit.tokens.slice(unit.key.length), language));
  return tokens.flatMap((key, at) => {
    const value = tokens[at + 1];
    if (!value || withValue(key).length > 0 || withKey(key).length === 0 || withValue(value).length === 0) return [];
    const isPaired = (unit: EvidenceUnit): boolean =>
      (unit.key?.length === 0 && hasKeyOf(unit, clause.words)) ||
      [withKey, withValue].every((find) => tokens.some((token) => find(token).includes(unit)));
    return [...withKey(key), ...withValue(value)].some(isPaired) ? [] : doubt('owner', [value]);
  });
}

/** "You receive a refund" does not support "we receive a refund". */
export function checkPerson({ clause, units }: Phrase, { language }: Grounds): Violation[] {
  const actsIn = (words: Word[]): { pronoun: Word; isOwner: boolean; verb?: string }[] =>
    words.flatMap((pronoun, at) => {
      const isOwner = language.is('firstPlural', pronoun);
      if (!language.is('subjects', pronoun) || !(isOwner || language.is('secondPerson', pronoun))) return [];
      const verb = words
        .slice(at + 1)
        .find((word) => !language.is('auxiliaries', word) && !language.is('negators', word));
      return verb?.stop === false ? { pronoun, isOwner, verb: verb.stem } : [];
    });
  const stated = units.flatMap(({ clauses }) => clauses.flatMap(({ words }) => actsIn(words)));
  return actsIn(clause.words).flatMap(({ pronoun, isOwner, verb }) => {
    const same = stated.filter((act) => act.verb === verb);
    return same.length > 0 && same.every((act) => act.isOwner !== isOwner) ? fault('voice', [pronoun]) : [];
  });
}

/** A pair must keep the source's order: "A is cheaper than B", "from March to October", "7:30 to 9:30". */
export function checkOrder({ tokens, clause: { words }, units }: Phrase, { language }: Grounds): Violation[] {
  // "B does A" may restate "A is done by B", so the order of two entities counts only if the phrase has other content
  // or uses the fact's own key.
  const isDirected = withoutEntities(tokens).length > 0 || units.some((unit) => hasKeyOf(unit, words));
  const arePair = (a: Token, b: Token): boolean => {
    if (a.kind !== b.kind || a.key === b.key) return false;
    const at = words.indexOf(a.word) + (a.quantity ? a.quantity.to - a.quantity.from : 1);
    return a.kind === 'entity'
      ? isDirected
      : a.kind !== 'day' && language.is('through', words[at]) && words[at + 1] === b.word;
  };
  const isReversed = (a: Token, b: Token): boolean => {
    const orders = units.flatMap((unit) => {
      const placesOf = (token: Token): number[] => {
        const places = unit.tokens.flatMap((other, at) => (matches(token, other, language) ? at : []));
        return places.length === 0 && token.key === unit.owner?.id ? [-1] : places;
      };
      const areTogether = (x: number, y: number): boolean => a.kind === 'entity' || y === x + 1 || x === y + 1;
      return placesOf(a).flatMap((x) => placesOf(b).flatMap((y) => (areTogether(x, y) ? x < y : [])));
    });
    return orders.length > 0 && !orders.includes(true);
  };
  return tokens.flatMap((a, at) =>
    tokens.slice(at + 1).flatMap((b) => (arePair(a, b) && isReversed(a, b) ? fault('joined', [a, b]) : [])),
  );
}
