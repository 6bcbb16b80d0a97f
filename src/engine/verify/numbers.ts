import type { Language } from '../../language/language.ts';
import { comparable } from '../../language/quantities.ts';
import { readSchedule, type OpenPeriod } from '../../language/schedule.ts';
import { unique } from '../../language/text.ts';
import type { Unit } from './evidence.ts';
import { fault, type Fault } from './fault.ts';
import type { Likeness } from './likeness.ts';
import type { Mark } from './marks.ts';

function areRivals(a: Mark, b: Mark): boolean {
  return !!a.quantity && !!b.quantity && comparable(a.quantity).unit === comparable(b.quantity).unit;
}

/** A number must stand with what it stood with: "adults $10, children $3" does not put children at $10. */
export function checkOwners(marks: Mark[], units: Unit[], likeness: Likeness): Fault[] {
  const misplaced = marks.filter((mark) => {
    if (!mark.quantity) return false;
    const beside = marks.filter((other) => other.piece === mark.piece && other !== mark);
    const places = units.flatMap((unit) =>
      unit.marks.filter((held) => likeness.same(mark, held)).map((held) => ({ unit, held })),
    );
    return (
      places.length > 0 &&
      places.every(({ unit, held }) => {
        const pieceOf = (number: Mark): Mark[] =>
          unit.marks.filter(({ piece, borrowed }) => piece === number.piece && !borrowed);
        const said = (others: Mark[]): Mark[] =>
          beside.filter((word) => !word.quantity && others.some((other) => likeness.same(word, other)));
        const own = said(pieceOf(held));
        const rivals = unit.marks.filter((other) => other.piece !== held.piece && areRivals(held, other));
        // A word that stands right by the other number, and not by this one, belongs to the other.
        const stolen = rivals.some((rival) => {
          const theirs = said(pieceOf(rival)).filter((word) => !own.includes(word));
          return theirs.length > 0 && own.every((word) => said(pieceOf(rival)).includes(word));
        });
        // The ends of a range, and any two numbers of one kind, keep their order.
        const swapped = beside.some(
          (later) =>
            later.word.start > mark.word.start &&
            areRivals(mark, later) &&
            later.key !== mark.key &&
            pieceOf(held).some((other) => likeness.same(later, other)) &&
            pieceOf(held).every((other) => !likeness.same(later, other) || other.word.start < held.word.start),
        );
        return stolen || swapped;
      })
    );
  });
  return misplaced.length > 0 ? [fault('owner', misplaced)] : [];
}

/** A bare number takes the unit of the number after it, or the one unit that its source names, and no other. */
export function checkUnits(said: Mark[], units: Unit[], isStrict: boolean, language: Language): Fault[] {
  const wrong = said.filter(({ quantity, key }) => {
    if (!quantity?.unit || quantity.unit === 'clock') return false;
    const isTaken = units.some(({ marks }) => marks.some((other) => other.quantity?.unit === quantity.unit));
    const fits = units.flatMap(({ marks, clauses, context }) => {
      const words = [...clauses.flatMap((clause) => clause.words), ...context.map(({ word }) => word)];
      const named = unique(words.flatMap(({ norm }) => language.units.get(norm) ?? []));
      const isOnly = named.length === 0 ? !isStrict && !isTaken : named.join() === quantity.unit;
      const numbers = marks.filter((mark) => mark.quantity);
      return numbers.flatMap((held, at) => {
        const unit = numbers.slice(at).find((next) => next.quantity?.unit)?.quantity?.unit;
        return held.key === key ? [held.quantity?.unit !== undefined || unit === quantity.unit || isOnly] : [];
      });
    });
    return fits.length > 0 && !fits.includes(true);
  });
  return wrong.length > 0 ? [fault('number', wrong)] : [];
}

/** One end of a range is not the whole of it: "30-45 minutes" is not "45 minutes". */
export function checkRanges(said: Mark[], units: Unit[], likeness: Likeness, language: Language): Fault[] {
  const isSaid = (held: Mark): boolean => said.some((mark) => likeness.same(mark, held));
  return units.flatMap(({ clauses }) =>
    clauses.flatMap(({ marks, words }) =>
      marks.flatMap((from, at) => {
        const to = marks[at + 1];
        if (!from.quantity || !to?.quantity || isSaid(from) === isSaid(to)) return [];
        const linked = /[-–—]/.test(to.word.before) || language.is('through', words[from.quantity.to]);
        return linked ? fault('condition', [isSaid(from) ? to : from]) : [];
      }),
    ),
  );
}

/** Each day that the sentence gives hours for must have those hours in a source that gives any. */
export function checkSchedule(sentence: string, units: Unit[], language: Language): Fault[] {
  const known = units.map(({ text }) => readSchedule(text, language)).filter(({ size }) => size > 0);
  const span = (periods: OpenPeriod[] = []): string => periods.map(({ from, until }) => `${from}-${until}`).join();
  const wrong = [...readSchedule(sentence, language)].filter(
    ([day, periods]) => known.length > 0 && !known.some((schedule) => span(schedule.get(day)) === span(periods)),
  );
  return wrong.length > 0
    ? [
        fault(
          'owner',
          wrong.flatMap(([, periods]) => periods),
        ),
      ]
    : [];
}
