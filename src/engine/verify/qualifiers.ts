import type { Language } from '../../language/language.ts';
import { isMoney } from '../../language/quantities.ts';
import type { Word } from '../../language/words.ts';
import type { Aligner } from './aligner.ts';
import type { Unit } from './evidence.ts';
import { fault, type Fault } from './fault.ts';
import { telling, type Mark, type MarkedClause } from './marks.ts';

const ownMarks = ({ marks }: MarkedClause): Mark[] => telling(marks).filter(({ borrowed }) => !borrowed);

/** What a price is for: the "night" of "£15 a night". */
function rateOf({ quantity }: Mark, { words }: MarkedClause, language: Language): Word | undefined {
  if (!quantity || !isMoney(quantity)) return undefined;
  const [next, after] = words.slice(quantity.to);
  if (next?.before.includes('/')) return next;
  return next?.before === ' ' && language.is('per', next) && after?.before === ' ' && !after.stop ? after : undefined;
}

/** A price keeps what it is for, and gains nothing else. */
export function checkRates(draft: MarkedClause[], units: Unit[], { likeness, language }: Aligner): Fault[] {
  const priced = (clauses: MarkedClause[]): { mark: Mark; rate?: Word }[] =>
    clauses.flatMap((clause) => clause.marks.map((mark) => ({ mark, rate: rateOf(mark, clause, language) })));
  const stemsIn = (clauses: MarkedClause[]): string[] => clauses.flatMap(({ words }) => words.map(({ stem }) => stem));
  const isAmong = ({ stem }: Word, stems: string[]): boolean =>
    stems.some((other) => other.startsWith(stem) || language.synonyms(stem).includes(other));
  const source = units.flatMap(({ clauses }) => clauses);
  const held = priced(source);
  return priced(draft).flatMap(({ mark, rate }) => {
    const rates = held.filter((other) => mark.quantity && likeness.same(mark, other.mark)).map((other) => other.rate);
    if (rates.length === 0) return [];
    if (rate) {
      const allowed = rates.includes(undefined) ? stemsIn(source) : rates.map((own) => own?.stem ?? '');
      return isAmong(rate, allowed) ? [] : fault('number', [rate]);
    }
    const isKept = rates.some((own) => !own || isAmong(own, stemsIn(draft)));
    return isKept ? [] : fault('condition', rates.slice(0, 1) as Word[]);
  });
}

/** A clause holds only for its rank, its days and its bounds: "children under 5 stay free". */
export function checkRestrictions(said: Mark[], units: Unit[], { likeness, language, isStrict }: Aligner): Fault[] {
  const isSaid = (held: Mark): boolean => said.some((mark) => likeness.close({ ...mark, negated: false }, held));
  const isLowRank = ({ key }: Mark): boolean => language.ranks.some((scale) => scale.get(key) === 0);
  const dropped = units
    .flatMap(({ clauses }) => clauses.map(ownMarks))
    .flatMap((marks) => {
      const isNamingDays = marks.some((held) => held.kind === 'day' && isSaid(held));
      const restricts = (held: Mark): boolean =>
        isLowRank(held) ||
        (held.kind === 'day' && !isNamingDays) ||
        (held.bound !== undefined && !held.negated) ||
        (isStrict && language.hasRivals(held.key));
      const kept = marks.filter(isSaid);
      return marks.filter((held) => restricts(held) && !isSaid(held) && kept.some(({ piece }) => piece === held.piece));
    });
  return dropped.length > 0 ? [fault('condition', dropped)] : [];
}

/** Where a source allows a thing here and forbids it there, a draft must say which. */
export function checkWhichCase(said: Mark[], units: Unit[], { likeness, evidence }: Aligner): Fault[] {
  const holds = (marks: Mark[], mark: Mark): boolean => marks.some((other) => likeness.close(other, mark));
  const everywhere = evidence.units.flatMap(({ clauses }) => clauses.map(ownMarks));
  const drawnOn = units
    .flatMap(({ clauses }) => clauses.map(ownMarks))
    .filter((marks) =>
      marks.some((held) => said.some((mark) => mark.negated === held.negated && likeness.close(mark, held))),
    );
  return drawnOn.flatMap((marks) => {
    const kept = marks.filter((held) => holds(said, held));
    const isDisputed = everywhere.some((others) =>
      kept.every((held) => others.some((other) => other.negated !== held.negated && other.key === held.key)),
    );
    const left = marks.filter((held) => !kept.includes(held));
    return isDisputed && left.length > 0 && drawnOn.length === 1 ? fault('condition', left) : [];
  });
}

/** "March to October" is not "October to March". */
export function checkSpans(draft: MarkedClause[], units: Unit[], { language }: Aligner): Fault[] {
  const spans = (clauses: MarkedClause[]): [Word, Word][] =>
    clauses.flatMap(({ words }) =>
      words.flatMap((link, at): [Word, Word][] => {
        const [from, to] = [words[at - 1], words[at + 1]];
        return from && to && language.is('through', link) ? [[from, to]] : [];
      }),
    );
  const held = spans(units.flatMap(({ clauses }) => clauses)).map(([from, to]) => `${from.stem} ${to.stem}`);
  return spans(draft)
    .filter(([from, to]) => held.includes(`${to.stem} ${from.stem}`) && !held.includes(`${from.stem} ${to.stem}`))
    .map((ends) => fault('owner', ends));
}
