import { readClauses } from '../../language/clauses.ts';
import { costsOf } from '../../language/cost.ts';
import type { Language } from '../../language/language.ts';
import type { Phrases } from '../../language/phrases.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import type { Unit } from './evidence.ts';
import { fault, type Fault } from './fault.ts';
import type { Likeness } from './likeness.ts';
import { telling, type Mark, type MarkedClause } from './marks.ts';

/** A clause that only limits its neighbour: "if you ask", "except on Sundays", "but only in summer". */
function isRider({ excluding, words }: MarkedClause, language: Language): boolean {
  const opens = (cues: Phrases): boolean => cues.find(words).some(({ from }) => from <= 1);
  return excluding || opens(language.cues.conditional) || language.conditions.some(opens);
}

/** The conditions of the clauses that the draft draws on must come along. */
export function checkConditions(
  words: Word[],
  said: Mark[],
  units: Unit[],
  likeness: Likeness,
  language: Language,
): Fault[] {
  const isSaid = (held: Mark): boolean =>
    said.some((mark) => mark.negated === held.negated && likeness.close(mark, held));
  const ownMarks = (clause?: MarkedClause): Mark[] => telling(clause?.marks ?? []).filter(({ borrowed }) => !borrowed);
  const dropped = (some: Word[]): Fault => fault('condition', [{ text: writeWords(some) }]);

  const checkClause = (clause: MarkedClause, neighbour?: MarkedClause): Fault[] => {
    const own = ownMarks(clause);
    const limitsSaid = isRider(clause, language) && ownMarks(neighbour).some(isSaid);
    if (!own.some(isSaid))
      return limitsSaid && (own.length > 0 || !language.cues.conditional.test(words)) ? [dropped(clause.words)] : [];

    const [inner] = language.cues.conditional.find(clause.words).filter(({ from }) => from > 1);
    const hinge = inner ? own.filter(({ word }) => clause.words.indexOf(word) >= inner.to) : [];
    const unbounded = own.filter(
      (held) => held.bound && isSaid(held) && !said.some((mark) => mark.bound && likeness.same(mark, held)),
    );
    const cued = said.every(({ negated, kind }) => negated || kind === 'entity') ? [] : language.conditions;
    return [
      ...(hinge.length > 0 && !hinge.some(isSaid) ? [dropped(clause.words.slice(inner?.from))] : []),
      ...unbounded.map(({ quantity }) =>
        dropped(clause.words.slice(Math.max(0, (quantity?.from ?? 0) - 2), quantity?.to)),
      ),
      ...cued.flatMap((cues) => {
        const [span] = cues.find(clause.words);
        const cue = span ? clause.words.slice(span.from, span.to) : [];
        const telling = cue.filter((word) => !word.stop);
        const isRepeated = telling.length > 0 && telling.every((word) => words.some(({ stem }) => stem === word.stem));
        return !span || cues.test(words) || isRepeated ? [] : dropped(cue);
      }),
    ];
  };
  return units.flatMap(({ clauses }) =>
    clauses.flatMap((clause, at) => checkClause(clause, clauses[at === 0 ? 1 : at - 1])),
  );
}

/** "Not required" is not "not allowed", and what is on offer is not thereby required. */
export function checkNecessity(clause: MarkedClause, units: Unit[], likeness: Likeness, language: Language): Fault[] {
  const { necessity } = language.cues;
  const [span] = necessity.find(clause.words);
  if (span) {
    const isHeld = units.some((unit) =>
      necessity.test([...unit.clauses.flatMap(({ words }) => words), ...unit.context.map(({ word }) => word)]),
    );
    return isHeld || clause.negated ? [] : [fault('strength', clause.words.slice(span.from, span.to))];
  }
  const repeated = units
    .flatMap(({ clauses }) => clauses)
    .filter(
      ({ negated, marks }) => negated && marks.some((held) => clause.marks.some((mark) => likeness.close(mark, held))),
    );
  const needs = repeated.map(({ words }) => words.filter((word) => necessity.test([word])));
  return clause.negated && needs.length > 0 && needs.every(({ length }) => length > 0)
    ? [fault('condition', needs.flat())]
    : [];
}

/** A limit that the source does not set is a claim too. */
export function checkLimit(words: Word[], units: Unit[], language: Language): Fault[] {
  const [only] = language.conditions;
  const [span] = only?.find(words) ?? [];
  const isHeld = units.some(
    ({ clauses, sources }) =>
      clauses.some((clause) => only?.test(clause.words)) || sources.some(({ fact }) => fact?.complete),
  );
  return span && !isHeld ? [fault('strength', words.slice(span.from, span.to))] : [];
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

/** "We do not charge fees" reads as "free", after which "we charge fees" has every word in its place. */
export function checkPaid(words: Word[], units: Unit[], language: Language): Fault[] {
  const costs = (some: Word[]): string[] => costsOf(readClauses(some, language), language);
  const told = units.flatMap(({ text }) => costs(readWords(text, language)));
  const isFlipped = costs(words).join() === 'paid' && told.includes('free') && !told.includes('paid');
  return isFlipped
    ? [
        fault(
          'negation',
          words.filter((word) => language.cues.paid.test([word])),
        ),
      ]
    : [];
}
