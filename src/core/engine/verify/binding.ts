/**
 * Holds a value to the thing that it belongs to. Where the sources have a rival for it (another price, another fact's
 * value, the same word denied), the draft's other words must stand nearer to this one: "adults $10, children $3" gives
 * neither "children $10" nor a bare "$3".
 */
import { comparable } from '../../language/quantities.ts';
import { fold } from '../../language/text/text.ts';
import { contentStems, readWords, type Word } from '../../language/words.ts';
import type { CheckContext } from './check-context.ts';
import type { Unit } from './evidence.ts';
import { telling, type Mark, type MarkedClause } from './marks.ts';
import { violation, type Violation } from './violation.ts';

interface Place {
  mark: Mark;
  unit: Unit;
}

const DISTANCE = { beside: 0, sentence: 1, absent: 2 };

function measureOf({ quantity }: Mark): string | undefined {
  return quantity && comparable(quantity).unit;
}

/** Whether the held mark could be taken for the one that was said, were its words put beside it. */
function isRival(said: Mark, own: Place, other: Place): boolean {
  if (other.mark.borrowed || (other.unit === own.unit && (other.mark.piece === own.mark.piece || own.unit.key)))
    return false;
  if (said.quantity)
    return (
      other.mark.key !== own.mark.key &&
      [said, own.mark].map(measureOf).includes(measureOf(other.mark)) &&
      other.mark.kind === 'number'
    );
  return other.mark.key === own.mark.key && other.mark.negated !== own.mark.negated;
}

/** The marks that stand with a place. In "Tickets cost $10 for adults and $3 for children", both prices have "tickets cost". */
function besideOf({ mark, unit }: Place): Mark[] {
  if (unit.key) return unit.marks.filter((other) => other !== mark);
  const first = unit.marks.findIndex((other) => mark.quantity && measureOf(other) === measureOf(mark));
  const opensPiece = unit.marks.find(({ piece, borrowed }) => piece === mark.piece && !borrowed) === mark;
  return unit.marks.filter((other, at) => other !== mark && (other.piece === mark.piece || (opensPiece && at < first)));
}

function distance(said: Mark, place: Place, { likeness }: CheckContext): number {
  const { unit } = place;
  const has = (marks: Mark[]): boolean =>
    marks.some((held) => likeness.close({ ...said, negated: held.negated }, held));
  if (has(besideOf(place)) || (said.kind === 'entity' && said.key === unit.owner?.id)) return DISTANCE.beside;
  return has(unit.marks) || has(unit.context) ? DISTANCE.sentence : DISTANCE.absent;
}

/** Why the words do not set a place apart from its rival, if they do not. */
function confusion(
  said: Mark,
  beside: Mark[],
  sentence: Mark[],
  own: Place,
  rival: Place,
  checking: CheckContext,
): Violation | undefined {
  const { likeness } = checking;
  const lead = (word: Mark): number => distance(word, rival, checking) - distance(word, own, checking);
  // The words beside the value decide. If they do not, the rest of the sentence may.
  const words = beside.some((word) => lead(word) !== 0) ? beside : sentence;
  const isFavoured = words.some((word) => lead(word) > 0);
  const against = words.filter((word) => lead(word) < 0);
  const unsaid = telling(besideOf(own)).filter(
    (held) => distance(held, rival, checking) > DISTANCE.beside && !sentence.some((word) => likeness.close(word, held)),
  );
  if (
    said.quantity &&
    against.length > 0 &&
    ((checking.isStrict && words === beside) ||
      !isFavoured ||
      unsaid.length > 0 ||
      against.some(({ kind }) => kind !== 'word'))
  )
    return violation('owner', [said]);
  const isShared = !said.quantity || words.some((word) => distance(word, rival, checking) === DISTANCE.beside);
  return !isFavoured && isShared && unsaid.length > 0 && !own.unit.key ? violation('condition', unsaid) : undefined;
}

/** Among facts, a value that follows the word for one key must not be another key's: "directed by" the composer. */
function checkKeys(phrase: Mark[], words: Word[], units: Unit[], { likeness, language }: CheckContext): Violation[] {
  const holders = (mark: Mark, asKey: boolean): Unit[] =>
    units.filter((unit) => unit.marks.some((held) => unit.key?.includes(held) === asKey && likeness.same(mark, held)));
  const isValue = (mark: Mark): boolean => holders(mark, false).length > 0;
  return phrase.flatMap((key, at) => {
    const piece = phrase.filter((mark) => mark.piece === key.piece);
    const keyed = isValue(key) ? [] : holders(key, true);
    const value = phrase[at + 1];
    if (keyed.length === 0 || !value || !piece.includes(value) || !isValue(value)) return [];
    const isOwnSaid = piece.some((mark) => holders(mark, false).some((unit) => keyed.includes(unit)));
    // A key such as "based in" is too slight to leave a mark, so its words are compared.
    const lead = contentStems(words.filter(({ start }) => start >= (piece[0]?.word.start ?? 0)));
    const isKeyed = holders(value, false).some(
      (unit) =>
        piece.some((mark) => holders(mark, true).includes(unit)) ||
        lead.includes(contentStems(readWords(unit.sources[0]?.fact?.key ?? '', language))[0] ?? ''),
    );
    return isOwnSaid || isKeyed ? [] : violation('owner', [value]);
  });
}

export function checkBinding(
  phrase: Mark[],
  { words }: MarkedClause,
  sentence: Mark[],
  units: Unit[],
  checking: CheckContext,
): Violation[] {
  const { evidence, likeness } = checking;
  const placesIn = (some: Unit[]): Place[] => some.flatMap((unit) => unit.marks.map((mark) => ({ mark, unit })));
  const everywhere = placesIn(evidence.units);
  const confused = telling(phrase).flatMap((said) => {
    const others = (marks: Mark[]): Mark[] => marks.filter((mark) => mark !== said);
    const beside = others(phrase).filter(({ piece }) => piece === said.piece);
    const faults = placesIn(units)
      .filter(({ mark }) => !mark.borrowed && mark.negated === said.negated && likeness.same(said, mark))
      .map((own) =>
        everywhere
          .filter(
            (other) =>
              isRival(said, own, other) && !(said.quantity && beside.some((mark) => likeness.same(mark, other.mark))),
          )
          .flatMap((rival) => confusion(said, beside, others(sentence), own, rival, checking) ?? []),
      );
    // It is enough that one of its places in the source is the right one.
    return faults.every(({ length }) => length > 0) ? (faults[0]?.slice(0, 1) ?? []) : [];
  });
  return [...confused, ...checkKeys(phrase, words, units, checking)];
}

/** Two of a kind keep their order: "A is cheaper than B", "from March to October", "7:30 to 9:30". */
export function checkOrder(
  phrase: Mark[],
  { words }: MarkedClause,
  units: Unit[],
  { likeness, language }: CheckContext,
): Violation[] {
  const said = ` ${words.map(({ norm }) => norm).join(' ')} `;
  // "B does A" may restate "A is done by B". Only in the fact's own words does a bare relation show its direction.
  const isDirected =
    telling(phrase).length > 0 ||
    units.some(({ sources: [source] }) => source?.fact && said.includes(` ${fold(source.fact.key)} `));
  const arePair = (a: Mark, b: Mark): boolean => {
    if (a.piece !== b.piece || a.kind !== b.kind || a.key === b.key) return false;
    if (a.kind === 'entity') return isDirected;
    const at = words.indexOf(a.word);
    return a.quantity
      ? measureOf(a) === measureOf(b)
      : a.kind === 'word' && words[at + 2] === b.word && language.is('through', words[at + 1]);
  };
  const isReversed = (a: Mark, b: Mark): boolean => {
    const orders = units.flatMap(({ marks, owner }) => {
      const placeOf = (mark: Mark): number[] => {
        const places = marks.flatMap((held, at) => (likeness.same(mark, held) ? at : []));
        return places.length === 0 && mark.key === owner?.id ? [-1] : places;
      };
      const inOnePiece = (x: number, y: number): boolean => a.kind === 'entity' || marks[x]?.piece === marks[y]?.piece;
      return placeOf(a).flatMap((x) => placeOf(b).flatMap((y) => (inOnePiece(x, y) ? x < y : [])));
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
