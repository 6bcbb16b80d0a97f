import type { Language } from '../../language/language.ts';
import { writeWords, type Word } from '../../language/words.ts';
import type { Unit } from './evidence.ts';
import { fault, type Fault } from './fault.ts';
import type { Likeness } from './likeness.ts';
import { telling, type Mark, type MarkedClause } from './marks.ts';

/** A clause that only limits its neighbour: "if you ask", "except on Sundays", "but only in summer". */
function isRider(clause: MarkedClause | undefined, language: Language): clause is MarkedClause {
  return (
    !!clause &&
    (clause.excluding || language.conditions.some((cues) => cues.find(clause.words).some(({ from }) => from <= 1)))
  );
}

/** The conditions of the clauses that the draft draws on must come along. */
export function checkConditions(
  words: Word[],
  said: Mark[],
  units: Unit[],
  likeness: Likeness,
  language: Language,
): Fault[] {
  const isSaid = (held: Mark): boolean => said.some((mark) => likeness.close(mark, held));
  const isDrawnOn = (clause?: MarkedClause): boolean =>
    telling(clause?.marks ?? []).some((held) => !held.borrowed && isSaid(held));
  return units.flatMap(({ clauses }) =>
    clauses.flatMap((clause, at) => {
      const limitsNeighbour = isRider(clause, language) && isDrawnOn(clauses[at === 0 ? 1 : at - 1]);
      if (!isDrawnOn(clause) && !limitsNeighbour) return [];
      const own = telling(clause.marks).filter(({ borrowed }) => !borrowed);
      if (limitsNeighbour && own.length > 0 && !own.some(isSaid))
        return fault('condition', [{ text: writeWords(clause.words) }]);
      return language.conditions.flatMap((cues) => {
        const [span] = cues.find(clause.words);
        return span && !cues.test(words)
          ? fault('condition', [{ text: writeWords(clause.words.slice(span.from, span.to)) }])
          : [];
      });
    }),
  );
}

/** "Included" is a light word, but of a thing with no price it says that the thing is free. */
export function checkFree(clauses: MarkedClause[], units: Unit[], language: Language): Fault[] {
  const freeIn = (some: MarkedClause[]): Word[] =>
    some.flatMap(({ words }) => language.cues.free.find(words).flatMap(({ from, to }) => words.slice(from, to)));
  const claimed = freeIn(clauses.filter(({ negated }) => !negated));
  const stems = units
    .flatMap((unit) => [...unit.clauses.flatMap(({ words }) => words), ...unit.marks.map(({ word }) => word)])
    .map(({ stem }) => stem);
  const isHeld =
    freeIn(units.flatMap((unit) => unit.clauses)).length > 0 || claimed.every(({ stem }) => stems.includes(stem));
  return isHeld ? [] : [fault('strength', claimed)];
}
