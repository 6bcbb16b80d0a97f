/**
 * Checks that a value is attached to the right thing. Where the sources have a rival for it (another price, or the same
 * word negated), the draft's other words must be nearer to the value than to the rival: "adults $10, children $3"
 * supports neither "children $10" nor a bare "$3".
 */
import { comparable } from '../../language/quantities.ts';
import { fold } from '../../language/text/text.ts';
import { contentStems, readWords, type Word } from '../../language/words.ts';
import type { CheckContext } from './check-context.ts';
import type { EvidenceUnit } from './evidence.ts';
import { withoutEntities, type Token, type TokenizedClause } from './tokens.ts';
import { violation, type Violation } from './violation.ts';

interface Occurrence {
  token: Token;
  unit: EvidenceUnit;
}

/** How near a word is to a value in the source: next to it, elsewhere in its sentence or context, or absent. */
const DISTANCE = { beside: 0, sentence: 1, absent: 2 };

function measureOf({ quantity }: Token): string | undefined {
  return quantity && comparable(quantity).unit;
}

/** Whether `other` could be confused with `own`: another number in the same unit, or the same word negated. */
function isRival(draftToken: Token, own: Occurrence, other: Occurrence): boolean {
  if (other.token.inherited || (other.unit === own.unit && (other.token.chunk === own.token.chunk || own.unit.key)))
    return false;
  if (draftToken.quantity)
    return (
      other.token.key !== own.token.key &&
      [draftToken, own.token].map(measureOf).includes(measureOf(other.token)) &&
      other.token.kind === 'number'
    );
  return other.token.key === own.token.key && other.token.negated !== own.token.negated;
}

/** The tokens around a value. In "Tickets cost $10 for adults and $3 for children", both prices have "tickets cost". */
function neighboursOf({ token, unit }: Occurrence): Token[] {
  if (unit.key) return unit.tokens.filter((other) => other !== token);
  const first = unit.tokens.findIndex((other) => token.quantity && measureOf(other) === measureOf(token));
  const opensChunk = unit.tokens.find(({ chunk, inherited }) => chunk === token.chunk && !inherited) === token;
  return unit.tokens.filter(
    (other, at) => other !== token && (other.chunk === token.chunk || (opensChunk && at < first)),
  );
}

function distance(draftToken: Token, occurrence: Occurrence, { matcher }: CheckContext): number {
  const { unit } = occurrence;
  const has = (tokens: Token[]): boolean =>
    tokens.some((sourceToken) => matcher.close({ ...draftToken, negated: sourceToken.negated }, sourceToken));
  if (has(neighboursOf(occurrence)) || (draftToken.kind === 'entity' && draftToken.key === unit.owner?.id))
    return DISTANCE.beside;
  return has(unit.tokens) || has(unit.context) ? DISTANCE.sentence : DISTANCE.absent;
}

/** A violation if the draft's words point at the rival (`owner`), or omit what tells the two apart (`condition`). */
function confusion(
  draftToken: Token,
  beside: Token[],
  sentence: Token[],
  own: Occurrence,
  rival: Occurrence,
  checkContext: CheckContext,
): Violation | undefined {
  const { matcher } = checkContext;
  // Positive if the word is nearer to the right value than to its rival.
  const lead = (word: Token): number => distance(word, rival, checkContext) - distance(word, own, checkContext);
  // The words beside the value decide. If they do not, the rest of the sentence may.
  const words = beside.some((word) => lead(word) !== 0) ? beside : sentence;
  const isFavoured = words.some((word) => lead(word) > 0);
  const against = words.filter((word) => lead(word) < 0);
  const omitted = withoutEntities(neighboursOf(own)).filter(
    (sourceToken) =>
      distance(sourceToken, rival, checkContext) > DISTANCE.beside &&
      !sentence.some((word) => matcher.close(word, sourceToken)),
  );
  if (
    draftToken.quantity &&
    against.length > 0 &&
    ((checkContext.isStrict && words === beside) ||
      !isFavoured ||
      omitted.length > 0 ||
      against.some(({ kind }) => kind !== 'word'))
  )
    return violation('owner', [draftToken]);
  const isShared =
    !draftToken.quantity || words.some((word) => distance(word, rival, checkContext) === DISTANCE.beside);
  return !isFavoured && isShared && omitted.length > 0 && !own.unit.key ? violation('condition', omitted) : undefined;
}

/** A value that follows one fact's key must not belong to another fact: "directed by" and then the composer's name. */
function checkKeys(
  phrase: Token[],
  words: Word[],
  units: EvidenceUnit[],
  { matcher, language }: CheckContext,
): Violation[] {
  const unitsWith = (token: Token, asKey: boolean): EvidenceUnit[] =>
    units.filter((unit) =>
      unit.tokens.some((sourceToken) => unit.key?.includes(sourceToken) === asKey && matcher.same(token, sourceToken)),
    );
  const isValue = (token: Token): boolean => unitsWith(token, false).length > 0;
  return phrase.flatMap((key, at) => {
    const chunk = phrase.filter((token) => token.chunk === key.chunk);
    const keyed = isValue(key) ? [] : unitsWith(key, true);
    const value = phrase[at + 1];
    if (keyed.length === 0 || !value || !chunk.includes(value) || !isValue(value)) return [];
    const hasOwnValue = chunk.some((token) => unitsWith(token, false).some((unit) => keyed.includes(unit)));
    // A key such as "based in" has no content word and so no token. Its stems are compared instead.
    const lead = contentStems(words.filter(({ start }) => start >= (chunk[0]?.word.start ?? 0)));
    const isKeyed = unitsWith(value, false).some(
      (unit) =>
        chunk.some((token) => unitsWith(token, true).includes(unit)) ||
        lead.includes(contentStems(readWords(unit.sources[0]?.fact?.key ?? '', language))[0] ?? ''),
    );
    return hasOwnValue || isKeyed ? [] : violation('owner', [value]);
  });
}

export function checkBinding(
  phrase: Token[],
  { words }: TokenizedClause,
  sentence: Token[],
  units: EvidenceUnit[],
  checkContext: CheckContext,
): Violation[] {
  const { evidence, matcher } = checkContext;
  const occurrencesIn = (some: EvidenceUnit[]): Occurrence[] =>
    some.flatMap((unit) => unit.tokens.map((token) => ({ token, unit })));
  const everywhere = occurrencesIn(evidence.units);
  const confused = withoutEntities(phrase).flatMap((draftToken) => {
    const others = (tokens: Token[]): Token[] => tokens.filter((token) => token !== draftToken);
    const beside = others(phrase).filter(({ chunk }) => chunk === draftToken.chunk);
    const violations = occurrencesIn(units)
      .filter(
        ({ token }) => !token.inherited && token.negated === draftToken.negated && matcher.same(draftToken, token),
      )
      .map((own) =>
        everywhere
          .filter(
            (other) =>
              isRival(draftToken, own, other) &&
              !(draftToken.quantity && beside.some((token) => matcher.same(token, other.token))),
          )
          .flatMap((rival) => confusion(draftToken, beside, others(sentence), own, rival, checkContext) ?? []),
      );
    // A value may occur several times in the source. One occurrence that fits is enough.
    return violations.every(({ length }) => length > 0) ? (violations[0]?.slice(0, 1) ?? []) : [];
  });
  return [...confused, ...checkKeys(phrase, words, units, checkContext)];
}

/** A pair must keep the source's order: "A is cheaper than B", "from March to October", "7:30 to 9:30". */
export function checkOrder(
  phrase: Token[],
  { words }: TokenizedClause,
  units: EvidenceUnit[],
  { matcher, language }: CheckContext,
): Violation[] {
  const clauseText = ` ${words.map(({ norm }) => norm).join(' ')} `;
  // "B does A" may restate "A is done by B", so the order of two entities counts only if the phrase has other content
  // or uses the fact's own key.
  const isDirected =
    withoutEntities(phrase).length > 0 ||
    units.some(({ sources: [source] }) => source?.fact && clauseText.includes(` ${fold(source.fact.key)} `));
  const arePair = (a: Token, b: Token): boolean => {
    if (a.chunk !== b.chunk || a.kind !== b.kind || a.key === b.key) return false;
    if (a.kind === 'entity') return isDirected;
    const at = words.indexOf(a.word);
    return a.quantity
      ? measureOf(a) === measureOf(b)
      : a.kind === 'word' && words[at + 2] === b.word && language.is('through', words[at + 1]);
  };
  const isReversed = (a: Token, b: Token): boolean => {
    const orders = units.flatMap(({ tokens, owner }) => {
      const placeOf = (token: Token): number[] => {
        const places = tokens.flatMap((sourceToken, at) => (matcher.same(token, sourceToken) ? at : []));
        return places.length === 0 && token.key === owner?.id ? [-1] : places;
      };
      const inOneChunk = (x: number, y: number): boolean =>
        a.kind === 'entity' || tokens[x]?.chunk === tokens[y]?.chunk;
      return placeOf(a).flatMap((x) => placeOf(b).flatMap((y) => (inOneChunk(x, y) ? x < y : [])));
    });
    return orders.length > 0 && !orders.includes(true);
  };
  return phrase.flatMap((a, at) =>
    phrase
      .slice(at + 1)
      .flatMap((b) =>
        arePair(a, b) && isReversed(a, b) ? violation(a.kind === 'entity' ? 'joined' : 'owner', [a, b]) : [],
      ),
  );
}
