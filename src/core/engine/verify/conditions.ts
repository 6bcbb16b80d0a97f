/** What limits a statement in the source must come along with it. */
import type { Language } from '../../language/language.ts';
import type { Phrases } from '../../language/phrases.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import type { CheckContext } from './check-context.ts';
import type { Unit } from './evidence.ts';
import { telling, type Mark, type MarkedClause } from './marks.ts';
import { violation, type Violation } from './violation.ts';

/** A draft, as its words and its marks. */
export interface Said {
  words: Word[];
  marks: Mark[];
}

const ownMarks = (clause?: MarkedClause): Mark[] => telling(clause?.marks ?? []).filter(({ borrowed }) => !borrowed);
const dropped = (words: Word[]): Violation => violation('condition', [{ text: writeWords(words) }]);

/** A clause that only limits its neighbour: "if you ask", "except on Sundays", "but only in summer". */
function isRider({ excluding, words }: MarkedClause, language: Language): boolean {
  const opens = (cues: Phrases): boolean => cues.find(words).some(({ from }) => from <= 1);
  return excluding || opens(language.cues.conditional) || language.conditions.some(opens);
}

/** The marks that a repeated one is untrue without. */
function qualifiersOf(kept: Mark, keptAll: Mark[], clause: MarkedClause, language: Language): Mark[] {
  const marks = ownMarks(clause);
  const [before, after] = [-1, 1].map((step) => marks[marks.indexOf(kept) + step]);
  const areEnds = (from?: Mark, to?: Mark): boolean =>
    !!from?.quantity &&
    !!to?.quantity &&
    (/[-–—]/.test(to.word.before) || language.is('through', clause.words[from.quantity.to]));
  const modifies = (mark: Mark): boolean => mark === before && kept.word.start - mark.word.end <= 1;
  const restricts = (mark: Mark): boolean =>
    mark.negated
      ? // "No free parking" is not "no parking".
        mark.kind !== 'word' || mark.word.name || modifies(mark)
      : mark.bound !== undefined ||
        language.ranks.some((scale) => scale.get(mark.key) === 0) ||
        (modifies(mark) && language.hasRivals(mark.key));
  // One day of several is true on its own.
  const isDayOfMany = (mark: Mark): boolean => mark.kind === 'day' && keptAll.some(({ kind }) => kind === 'day');
  return marks.filter(
    (mark) =>
      (mark.piece === kept.piece && !isDayOfMany(mark) && (mark.kind === 'day' || restricts(mark))) ||
      (mark === after && (mark.rate || areEnds(kept, mark))) ||
      (mark === before && areEnds(mark, kept)),
  );
}

/** "Only", "on request", "usually": the draft has to have a cue of the same kind. */
function droppedCues(held: Word[], { words }: Said, language: Language): Violation[] {
  return language.conditions.flatMap((cues) => {
    const [span] = cues.find(held);
    const cue = span ? held.slice(span.from, span.to) : [];
    const own = cue.filter((word) => !word.stop);
    const isRepeated = own.length > 0 && own.every((word) => words.some(({ stem }) => stem === word.stem));
    return !span || cues.test(words) || isRepeated ? [] : dropped(cue);
  });
}

function checkClause(
  clause: MarkedClause,
  neighbour: MarkedClause | undefined,
  said: Said,
  { likeness, language }: CheckContext,
): Violation[] {
  const repeats = (held: Mark): Mark[] =>
    said.marks.filter((mark) => mark.negated === held.negated && likeness.close(mark, held));
  const isSaid = (held: Mark): boolean => repeats(held).length > 0;
  const own = ownMarks(clause);
  const kept = own.filter(isSaid);
  if (kept.length === 0) {
    const limitsSaid =
      isRider(clause, language) && neighbour && (ownMarks(neighbour).length === 0 || ownMarks(neighbour).some(isSaid));
    return limitsSaid && (own.length > 0 || !language.cues.conditional.test(said.words)) ? [dropped(clause.words)] : [];
  }
  const [inner] = language.cues.conditional.find(clause.words).filter(({ from }) => from > 1);
  const hinge = inner ? own.filter(({ word }) => clause.words.indexOf(word) >= inner.to) : [];
  const unbounded = kept.filter((held) => held.bound && !repeats(held).some(({ bound }) => bound));
  const unsaid = (held: Mark): Mark[] =>
    qualifiersOf(held, kept, clause, language).filter(
      (other) => !said.marks.some((mark) => likeness.close({ ...mark, negated: false }, other)),
    );
  // "Visa and debit cards" has a card that needs no "debit".
  const isSaidWhole = (mark: Mark): boolean =>
    kept.some((held) => repeats(held).includes(mark) && unsaid(held).length === 0);
  const unqualified = kept.flatMap((held) => (repeats(held).every(isSaidWhole) ? [] : unsaid(held)));
  return [
    ...(hinge.length > 0 && !hinge.some(isSaid) ? [dropped(clause.words.slice(inner?.from))] : []),
    ...unbounded.map(({ quantity }) =>
      dropped(clause.words.slice(Math.max(0, (quantity?.from ?? 0) - 2), quantity?.to)),
    ),
    ...(unqualified.length > 0 ? [violation('condition', unqualified)] : []),
    ...(telling(said.marks).every(({ negated }) => negated) ? [] : droppedCues(clause.words, said, language)),
  ];
}

/** The conditions of the clauses that the draft draws on, and of their headings: "Enterprise only". */
export function checkConditions(said: Said, units: Unit[], checking: CheckContext): Violation[] {
  const [only] = checking.language.conditions;
  return units.flatMap(({ clauses, headings }) => [
    ...clauses.flatMap((clause, at) => checkClause(clause, clauses[at === 0 ? 1 : at - 1], said, checking)),
    ...headings.flatMap((words) => (only?.test(words) && !only.test(said.words) ? dropped(words) : [])),
  ]);
}

/** A sentence that opens with "but", "however" or "unless" limits the one before it. */
export function limitsOf(used: Unit[], { evidence: { units }, language }: CheckContext): Unit[] {
  return units.filter((unit, at) => {
    const before = units[at - 1];
    const [first] = readWords(unit.text, language);
    const limits = language.is('contrasting', first) || language.is('excluders', first);
    return limits && !used.includes(unit) && before && used.includes(before) && before.sources[0] === unit.sources[0];
  });
}
