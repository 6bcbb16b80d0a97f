/** Checks small words that change a claim, such as "must", "only", "free" and "we". Alignment alone would miss them. */
import { readClauses } from '../../language/clauses.ts';
import { costsOf } from '../../language/cost.ts';
import type { Language } from '../../language/language.ts';
import type { Phrases } from '../../language/phrases.ts';
import { readWords, type Word } from '../../language/words.ts';
import type { CheckContext } from './check-context.ts';
import type { EvidenceUnit } from './evidence.ts';
import type { TokenizedClause } from './tokens.ts';
import { violation, type Violation } from './violation.ts';

/** "Must", "only", "free" and "used to" each add a claim, so the source must have a word of the same kind. */
function addedClaims(draft: TokenizedClause[], units: EvidenceUnit[], { language }: CheckContext): Violation[] {
  const { necessity, free, unreal } = language.cues;
  const [only] = language.conditions;
  const sourceWords = units.flatMap(({ clauses, context, tokens, headings }) => [
    ...clauses.map(({ words }) => words),
    ...headings,
    [...context, ...tokens].map(({ word }) => word),
  ]);
  const isComplete = units.some(({ sources }) => sources.some(({ fact }) => fact?.complete));
  const asserted = draft.filter(({ negated }) => !negated);
  const added = (cues: Phrases | undefined, clauses: TokenizedClause[]): Word[] => {
    const claimed = clauses.flatMap(
      ({ words }) => cues?.find(words).flatMap(({ from, to }) => words.slice(from, to)) ?? [],
    );
    const isInSource =
      sourceWords.some((words) => cues?.test(words)) ||
      claimed.every(({ stem }) => sourceWords.flat().some((word) => word.stem === stem));
    return isInSource ? [] : claimed;
  };
  return [
    added(necessity, asserted),
    added(free, asserted),
    added(unreal, draft),
    isComplete ? [] : added(only, draft),
  ].flatMap((words) => (words.length > 0 ? violation('strength', words) : []));
}

/** A denial must keep its "required": "a tie is not required" does not support "a tie is not allowed". */
function droppedNecessity(
  draft: TokenizedClause[],
  units: EvidenceUnit[],
  { matcher, language }: CheckContext,
): Violation[] {
  const { necessity } = language.cues;
  return draft.flatMap(({ negated, words, tokens }) => {
    const needs = units
      .flatMap(({ clauses }) => clauses)
      .filter(
        (clause) =>
          clause.negated &&
          clause.tokens.some((sourceToken) => tokens.some((token) => matcher.close(token, sourceToken))),
      )
      .map((clause) => clause.words.filter((word) => necessity.test([word])));
    const isDropped = negated && !necessity.test(words) && needs.length > 0 && needs.every(({ length }) => length > 0);
    return isDropped ? violation('condition', needs.flat()) : [];
  });
}

/** "We do not charge fees" is tokenized as "free", so alignment can miss that "we charge fees" says the opposite. */
function flippedCost(words: Word[], units: EvidenceUnit[], { language }: CheckContext): Violation[] {
  const costs = (some: Word[]): string[] => costsOf(readClauses(some, language), language);
  const sourceCosts = units.flatMap(({ text }) => costs(readWords(text, language)));
  const isFlipped = costs(words).join() === 'paid' && sourceCosts.includes('free') && !sourceCosts.includes('paid');
  return isFlipped
    ? [
        violation(
          'negation',
          words.filter((word) => language.cues.paid.test([word])),
        ),
      ]
    : [];
}

/** The verbs of which "we" or "you" is the subject, each taken to be the first content word after the pronoun. */
function verbsOf(words: Word[], person: 'firstPlural' | 'secondPerson', language: Language): string[] {
  return words.flatMap((word, at) => {
    const isSubject = language.is(person, word) && language.is('subjects', word);
    const verb = words
      .slice(at + 1)
      .find((next) => !language.is('auxiliaries', next) && !language.is('negators', next));
    return isSubject && verb && !verb.stop ? verb.stem : [];
  });
}

/** Catches "we" and "you" swapped: "you receive a refund" written as "we receive a refund". */
function swappedPerson(words: Word[], units: EvidenceUnit[], { language }: CheckContext): Violation[] {
  const sourceWords = units.flatMap(({ text }) => readWords(text, language));
  const persons = ['firstPlural', 'secondPerson'] as const;
  return persons.flatMap((person, at) => {
    const [own, other] = [
      verbsOf(sourceWords, person, language),
      verbsOf(sourceWords, persons[1 - at] ?? person, language),
    ];
    const isSwapped = verbsOf(words, person, language).some((verb) => other.includes(verb) && !own.includes(verb));
    const pronouns = words.filter((word) => language.is(person, word) && language.is('subjects', word));
    return isSwapped ? violation('voice', pronouns) : [];
  });
}

export function checkModality(
  words: Word[],
  draft: TokenizedClause[],
  units: EvidenceUnit[],
  checkContext: CheckContext,
): Violation[] {
  return [
    ...addedClaims(draft, units, checkContext),
    ...droppedNecessity(draft, units, checkContext),
    ...flippedCost(words, units, checkContext),
    ...swappedPerson(words, units, checkContext),
  ];
}
