import { comparable } from '../../language/quantities.ts';
import { unique } from '../../language/text.ts';
import { contentStems, readWords } from '../../language/words.ts';
import type { Aligner } from './aligner.ts';
import type { Unit } from './evidence.ts';
import { fault, type Fault } from './fault.ts';
import { telling, type Mark, type MarkedClause } from './marks.ts';

/** Whether the units rule the mark out without denying it in words: by another value, or by a complete list. */
function isRuledOut(mark: Mark, units: Unit[], { evidence, language, likeness, asked, isFalse }: Aligner): boolean {
  const held = units.flatMap((unit) => [...unit.marks, ...unit.context]).filter(({ negated }) => !negated);
  const mentioned = [...held, ...evidence.units.flatMap((unit) => unit.marks)];
  if (mentioned.some((other) => likeness.close(mark, other))) return false;
  const isClosed = isFalse || units.some(({ sources }) => sources.some(({ fact }) => fact?.complete));
  if (isClosed && asked.some((other) => likeness.same(mark, other))) return true;

  const unitOf = ({ quantity }: Mark): string | undefined => quantity && comparable(quantity).unit;
  return held.some((other) =>
    mark.quantity ? unitOf(other) === unitOf(mark) : language.contrast(mark.key, other.key),
  );
}

function valuesOf({ marks, sources }: Unit, { language }: Aligner): Mark[] {
  const stems = contentStems(readWords(sources.flatMap(({ fact }) => fact?.values ?? []).join(', '), language));
  return marks.filter(({ negated, word }) => !negated && stems.includes(word.stem));
}

/** A denial that leaves out a qualifier denies more than its source does: "no free parking" is not "no parking". */
function droppedQualifiers(marks: Mark[], denied: Mark[], { likeness, language }: Aligner): Mark[] {
  const isQualifier = ({ kind, word }: Mark): boolean => kind !== 'word' || word.name || language.is('absolutes', word);
  const isKept = (other?: Mark): boolean => other !== undefined && marks.some((mark) => likeness.close(mark, other));
  const pieces = unique(denied.filter(isKept).map(({ piece }) => piece));
  const dropped = pieces.map((piece) => {
    const own = denied.filter((other) => other.piece === piece);
    const modifiesKept = (other: Mark, at: number): boolean =>
      isKept(own[at + 1]) && (own[at + 1]?.word.start ?? 0) - other.word.end <= 1;
    return own.filter((other, at) => !isKept(other) && (isQualifier(other) || modifiesKept(other, at)));
  });
  return dropped.toSorted((a, b) => a.length - b.length)[0] ?? [];
}

/**
 * A denial must repeat one of the source's, or deny what the source rules out. It may add a plain word, since that
 * only narrows it: where there is no parking, there is no car parking.
 */
export function checkDenial(phrase: Mark[], clause: MarkedClause, units: Unit[], aligner: Aligner): Fault[] {
  const { likeness } = aligner;
  const marks = telling(phrase);
  const held = units.flatMap((unit) => unit.marks);
  const denied = telling(held).filter(({ negated, borrowed }) => negated && !borrowed);
  const repeats = (mark: Mark, others: Mark[]): boolean =>
    others.some((other) => other.negated === mark.negated && likeness.close(mark, other));
  if (marks.length === 0) {
    const deniesName = units.some(({ clauses }) =>
      clauses.some((clause) => clause.negated && telling(clause.marks).length === 0),
    );
    return deniesName ? [] : [fault('negation', phrase)];
  }

  // "Not non-smoking" asserts smoking, though its clause is negated.
  const anchors = marks.filter((mark) => repeats(mark, mark.negated ? denied : held));
  // "Not for cars or bikes" is false of a list that has cars, whatever it says of bikes.
  const values = units.flatMap((unit) => (unit.sources.some(({ fact }) => fact) ? valuesOf(unit, aligner) : []));
  const deniesValue = marks.some(
    (mark) =>
      values.some((value) => likeness.same({ ...mark, negated: false }, value)) &&
      !aligner.asked.some((other) => likeness.same(mark, other)),
  );
  const ruledOut = anchors.length > 0 || deniesValue ? [] : marks.filter((mark) => isRuledOut(mark, units, aligner));
  if (anchors.length + ruledOut.length === 0) return [fault('negation', marks)];

  const known = [...held, ...units.flatMap((unit) => unit.context), ...(ruledOut.length > 0 ? aligner.asked : [])];
  const added = marks.filter((mark) => !ruledOut.includes(mark) && !known.some((other) => likeness.close(mark, other)));
  const isWhole = denied.every(
    (other) =>
      !anchors.some(({ key }) => denied.some((each) => each.key === key && each.piece === other.piece)) ||
      marks.some((mark) => likeness.close(mark, other)),
  );
  const touches = ({ word }: Mark): boolean =>
    anchors.some((anchor) => word.start - anchor.word.end === 1 || anchor.word.start - word.end === 1);
  const isInPlace = (mark: Mark): boolean =>
    aligner.isStrict
      ? touches(mark) && aligner.asked.some((other) => likeness.same(mark, other))
      : isWhole || touches(mark);
  const narrows = (mark: Mark): boolean =>
    likeness.isOrdinary(mark) && added.length <= anchors.length && isInPlace(mark);
  const risky = added.filter((mark) => !narrows(mark));
  const dropped = droppedQualifiers(anchors, denied, aligner).filter(
    (other) => !clause.marks.some((mark) => likeness.same(mark, other)),
  );
  // What the source asserts may be the subject of a denial, but never all that is new in it.
  const flipped = marks.filter(
    (mark) =>
      !anchors.includes(mark) &&
      !likeness.isOrdinary(mark) &&
      held.some((other) => !other.negated && likeness.same(mark, other)),
  );
  return [
    ...(risky.length > 0 ? [fault('unsupported', risky)] : []),
    ...(dropped.length > 0 ? [fault('condition', dropped)] : []),
    ...(flipped.length > 0 && anchors.length > 0 ? [fault('negation', flipped)] : []),
  ];
}
