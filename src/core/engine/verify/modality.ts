/** Slight words that change what a statement claims, and so need the source's word for them. */
import { readClauses } from '../../language/clauses.ts';
import { costsOf } from '../../language/cost.ts';
import type { Language } from '../../language/language.ts';
import type { Phrases } from '../../language/phrases.ts';
import { readWords, type Word } from '../../language/words.ts';
import type { CheckContext } from './check-context.ts';
import type { Unit } from './evidence.ts';
import type { MarkedClause } from './marks.ts';
import { violation, type Violation } from './violation.ts';

/** "Must", "only", "free" and "used to" are each a claim. */
function addedClaims(draft: MarkedClause[], units: Unit[], { language }: CheckContext): Violation[] {
  const { necessity, free, unreal } = language.cues;
  const [only] = language.conditions;
  const held = units.flatMap(({ clauses, context, marks, headings }) => [
    ...clauses.map(({ words }) => words),
    ...headings,
    [...context, ...marks].map(({ word }) => word),
  ]);
  const isComplete = units.some(({ sources }) => sources.some(({ fact }) => fact?.complete));
  const asserted = draft.filter(({ negated }) => !negated);
  const added = (cues: Phrases | undefined, clauses: MarkedClause[]): Word[] => {
    const claimed = clauses.flatMap(
      ({ words }) => cues?.find(words).flatMap(({ from, to }) => words.slice(from, to)) ?? [],
    );
    const isHeld =
      held.some((words) => cues?.test(words)) ||
      claimed.every(({ stem }) => held.flat().some((word) => word.stem === stem));
    return isHeld ? [] : claimed;
  };
  return [
    added(necessity, asserted),
    added(free, asserted),
    added(unreal, draft),
    isComplete ? [] : added(only, draft),
  ].flatMap((words) => (words.length > 0 ? violation('strength', words) : []));
}

/** "Not required" is not "not allowed". */
function droppedNecessity(draft: MarkedClause[], units: Unit[], { likeness, language }: CheckContext): Violation[] {
  const { necessity } = language.cues;
  return draft.flatMap(({ negated, words, marks }) => {
    const needs = units
      .flatMap(({ clauses }) => clauses)
      .filter(
        (clause) => clause.negated && clause.marks.some((held) => marks.some((mark) => likeness.close(mark, held))),
      )
      .map((clause) => clause.words.filter((word) => necessity.test([word])));
    const isDropped = negated && !necessity.test(words) && needs.length > 0 && needs.every(({ length }) => length > 0);
    return isDropped ? violation('condition', needs.flat()) : [];
  });
}

/** "We do not charge fees" reads as "free", after which "we charge fees" has every word in its place. */
function flippedCost(words: Word[], units: Unit[], { language }: CheckContext): Violation[] {
  const costs = (some: Word[]): string[] => costsOf(readClauses(some, language), language);
  const told = units.flatMap(({ text }) => costs(readWords(text, language)));
  const isFlipped = costs(words).join() === 'paid' && told.includes('free') && !told.includes('paid');
  return isFlipped
    ? [
        violation(
          'negation',
          words.filter((word) => language.cues.paid.test([word])),
        ),
      ]
    : [];
}

/** What "we" and "you" are each said to do: the stem of the first plain word after the pronoun. */
function deedsOf(words: Word[], person: 'firstPlural' | 'secondPerson', language: Language): string[] {
  return words.flatMap((word, at) => {
    const isSubject = language.is(person, word) && language.is('subjects', word);
    const verb = words
      .slice(at + 1)
      .find((next) => !language.is('auxiliaries', next) && !language.is('negators', next));
    return isSubject && verb && !verb.stop ? verb.stem : [];
  });
}

/** A model takes over the visitor's "we": "you receive a refund" becomes "we receive a refund". */
function swappedPerson(words: Word[], units: Unit[], { language }: CheckContext): Violation[] {
  const held = units.flatMap(({ text }) => readWords(text, language));
  const persons = ['firstPlural', 'secondPerson'] as const;
  return persons.flatMap((person, at) => {
    const [own, other] = [deedsOf(held, person, language), deedsOf(held, persons[1 - at] ?? person, language)];
    const isSwapped = deedsOf(words, person, language).some((verb) => other.includes(verb) && !own.includes(verb));
    const pronouns = words.filter((word) => language.is(person, word) && language.is('subjects', word));
    return isSwapped ? violation('voice', pronouns) : [];
  });
}

export function checkModality(
  words: Word[],
  draft: MarkedClause[],
  units: Unit[],
  checking: CheckContext,
): Violation[] {
  return [
    ...addedClaims(draft, units, checking),
    ...droppedNecessity(draft, units, checking),
    ...flippedCost(words, units, checking),
    ...swappedPerson(words, units, checking),
  ];
}
