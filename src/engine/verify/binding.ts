import { unique } from '../../language/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import type { Aligner } from './aligner.ts';
import type { Unit } from './evidence.ts';
import { fault, type Fault } from './fault.ts';
import type { Mark } from './marks.ts';

/** One fact's key must not be given another's value, and two values must not be run together into a new name. */
export function checkBinding(marks: Mark[], words: Word[], units: Unit[], { likeness, language }: Aligner): Fault[] {
  if (units.length < 2) return [];
  const holders = (mark: Mark, asKey: boolean): Unit[] =>
    units.filter((unit) =>
      unit.marks.some((other) => unit.key?.includes(other) === asKey && likeness.same(mark, other)),
    );

  // A key such as "based in" is too slight to leave a mark, and still claims the value that follows it.
  const leadsTo = ({ sources: [source] }: Unit, value: Mark): boolean => {
    const lead = words.slice(0, words.indexOf(value.word)).findLast(({ stop }) => !stop);
    return readWords(source?.fact?.key ?? '', language)[0]?.stem === lead?.stem;
  };

  const faults = unique(marks.map(({ piece }) => piece)).flatMap((piece) => {
    const own = marks.filter((mark) => mark.piece === piece);
    const [keyed, valued] = [true, false].map((asKey) => own.flatMap((mark) => holders(mark, asKey))) as [
      Unit[],
      Unit[],
    ];
    return own.flatMap((mark, at) => {
      const [asKey, asValue] = [holders(mark, true), holders(mark, false)];
      // A count stands before its key: "10 seats".
      const count = own[at - 1];
      const isCounted = count?.quantity && !count.quantity.unit && mark.word.start - count.word.end === 1;
      const counted = isCounted && asKey.length > 0 && asValue.length === 0 ? holders(count, false) : [];
      if (count && counted.length > 0 && !counted.some((unit) => asKey.includes(unit))) return fault('owner', [count]);
      if (asKey.length === 0 || asValue.length > 0 || asKey.some((unit) => valued.includes(unit))) return [];
      const value = own.slice(at + 1).find((next) => holders(next, false).length > 0);
      const isKeyed = value && holders(value, false).some((unit) => keyed.includes(unit) || leadsTo(unit, value));
      return value && !isKeyed ? fault('owner', [value]) : [];
    });
  });
  const spliced = marks.filter((mark, at) => {
    const previous = marks[at - 1];
    if (!previous?.word.name || !mark.word.name || mark.word.start - previous.word.end !== 1) return false;
    const [mine, theirs] = [holders(mark, false), holders(previous, false)];
    return mine.length > 0 && theirs.length > 0 && !mine.some((unit) => theirs.includes(unit));
  });
  return spliced.length > 0 ? [...faults, fault('joined', spliced)] : faults;
}

/** Two entities keep their parts: "A is cheaper than B" does not say that B is cheaper than A. */
export function checkOrder(phrase: Mark[], units: Unit[]): Fault[] {
  const named = (marks: Mark[]): Mark[] => marks.filter(({ kind }) => kind === 'entity');
  const [first, second] = named(phrase);
  if (!first || second?.piece !== first.piece || first.key === second.key) return [];
  const keepsOrder = (unit: Unit): boolean => {
    const ids = named(unit.marks).map(({ key }) => key);
    const order = unit.owner && !ids.includes(unit.owner.id) ? [unit.owner.id, ...ids] : ids;
    return order.includes(first.key) && order.indexOf(first.key) < order.lastIndexOf(second.key);
  };
  return units.some(keepsOrder) ? [] : [fault('joined', [first, second])];
}
