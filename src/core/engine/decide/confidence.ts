import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Unit } from '../../knowledge/units.ts';
import { coverage, matchOf } from '../find/query.ts';
import type { Candidate } from '../find/retriever.ts';
import { PROPOSED, type Search } from '../find/search.ts';
import { hasManyPhrasings } from '../find/signals.ts';
import { weigh, WEIGHTS, type CandidateKind, type Signals } from '../find/weights.ts';
import { pointsAtThing, type Interpretation } from '../understand/subject.ts';

/** How sure Scout is that the best candidate answers, and what that rests on. */
export interface Confidence {
  /** From 0 to 1. */
  value: number;
  setting: CandidateKind;
  signals: Signals;
}

/** From this confidence on, the best candidate is shown as the answer. */
export const SURE = 0.5;

/** The setting of a search whose best candidate is `top`. Only documents are reranked, and they stay documents. */
export function candidateKindOf(
  top: Candidate,
  search: Search,
  reading: Interpretation,
  knowledge: Knowledge,
): CandidateKind {
  const { source } = top;
  const asks = ({ unit }: Candidate): boolean => knowledge.termsOfUnit(unit).answersQuestion;
  if (search.ranker === 'reranker') return 'documents';
  if (hasManyPhrasings(source)) return 'phrasings';
  // An entity that was only guessed at, or last spoken of, may have nothing to do with the question.
  const isMeant = reading.origin === 'referred' ? pointsAtThing(reading, knowledge.language) : !reading.loose;
  if (isMeant && !source.cuts && source.entity && reading.entities.includes(source.entity))
    return asks(top) ? 'entityQuestion' : 'entityRecord';
  return knowledge.isMostlyEntries && !source.cuts ? 'entries' : 'documents';
}

/** "How do I import?" against the owner's "How do I export?": alike, but each has a word that the other lacks. */
function asksOtherwise({ unit, terms }: Candidate, all: Set<string>, knowledge: Knowledge): boolean {
  const { asked, answersQuestion } = knowledge.termsOfUnit(unit);
  const [question = new Set<string>()] = asked;
  const telling = terms.filter(({ light, aside }) => !light && !aside);
  const isUnasked = (stem: string): boolean =>
    !knowledge.language.isOffering(stem) && !terms.some(({ forms }) => forms.has(stem));
  return (
    answersQuestion &&
    coverage(telling, question) > 0 &&
    telling.some((term) => matchOf(term, all) === 0) &&
    [...question].some(isUnasked)
  );
}

export function confidenceIn(top: Candidate, search: Search, setting: CandidateKind, knowledge: Knowledge): Confidence {
  const { entity } = top.source;
  // Another entity's source on the same matter leaves open whose is meant, not whether this one answers.
  const rivals = search.candidates
    .filter(({ source }) => !entity || !source.entity || source.entity === entity)
    .slice(0, PROPOSED);
  const massOf = (some: Candidate[]): number => some.reduce((sum, { score }) => sum + Math.exp(score - top.score), 0);
  // An excerpt is about as long as the unit with its neighbours.
  const units = knowledge.unitsOf(top.source).map((number) => knowledge.units[number] as Unit);
  const at = units.indexOf(top.unit);
  const all = new Set(units.slice(Math.max(0, at - 1), at + 2).flatMap((unit) => [...knowledge.termsOfUnit(unit).all]));
  const signals = {
    score: top.score,
    // The softmax share of its source: low where other sections are about as good.
    share: massOf(rivals.filter(({ source }) => source === top.source)) / massOf(rivals),
    cover: coverage(top.terms, all),
    size: top.signals.size,
    contrast: Number(asksOtherwise(top, all, knowledge)),
    // A follow-up can find the last answer again by the earlier words alone.
    stale: search.earlier.length > 0 ? 1 - coverage(search.query.terms, all) : 0,
    // Two rare words in common are less often chance than one, though each is all of its question.
    matched: Math.log(
      1 + top.terms.reduce((sum, term) => sum + term.weight * matchOf(term, all), 0) / knowledge.index.rarest,
    ),
  };
  const weights = WEIGHTS.confidence[setting][search.ranker] ?? {};
  return { value: 1 / (1 + Math.exp(-weigh(weights, signals))), setting, signals };
}
