import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Unit } from '../../knowledge/units.ts';
import { unique } from '../../language/text/text.ts';
import { coverage, matchOf } from '../find/query.ts';
import type { Candidate } from '../find/retriever.ts';
import { TOP_K, type Search } from '../find/search.ts';
import { hasManyPhrasings } from '../find/signals.ts';
import { weigh, WEIGHTS, type CandidateKind, type Signals } from '../find/weights.ts';
import { hasThingPronoun, type Interpretation } from '../understand/subject.ts';

/** The estimated probability that the best candidate answers, with the features that it was computed from. */
export interface Confidence {
  /** From 0 to 1. */
  value: number;
  setting: CandidateKind;
  signals: Signals;
}

/** The best candidate is shown as the answer when it is at least as likely to be right as wrong. */
export const MIN_CONFIDENCE = 0.5;

/** Which confidence weights apply when `top` is the best candidate. Only `documents` are ever reranked. */
export function candidateKindOf(
  top: Candidate,
  search: Search,
  interpretation: Interpretation,
  knowledge: Knowledge,
): CandidateKind {
  const { source } = top;
  const asks = ({ unit }: Candidate): boolean => knowledge.termsOfUnit(unit).answersQuestion;
  if (search.ranker === 'reranker') return 'documents';
  if (hasManyPhrasings(source)) return 'phrasings';
  // An entity that was only guessed, or carried over from the last turn, may have nothing to do with the question.
  const isMeant =
    interpretation.origin === 'referred' ? hasThingPronoun(interpretation, knowledge.language) : !interpretation.loose;
  if (isMeant && !source.cuts && source.entity && interpretation.subjects.includes(source.entity))
    return asks(top) ? 'entityQuestion' : 'entityRecord';
  return knowledge.isMostlyEntries && !source.cuts ? 'entries' : 'documents';
}

/** "How do I import?" against the owner's "How do I export?": alike, but each has a word that the other lacks. */
function isContrastingQuestion({ unit, terms }: Candidate, all: Set<string>, knowledge: Knowledge): boolean {
  const { titles: asked, answersQuestion } = knowledge.termsOfUnit(unit);
  const [question = new Set<string>()] = asked;
  const keyTerms = terms.filter(({ light, aside }) => !light && !aside);
  const isUnasked = (stem: string): boolean =>
    !knowledge.language.isOffering(stem) && !terms.some(({ forms }) => forms.has(stem));
  return (
    answersQuestion &&
    coverage(keyTerms, question) > 0 &&
    keyTerms.some((term) => matchOf(term, all) === 0) &&
    [...question].some(isUnasked)
  );
}

/** Whether two units say the same, judged by the rarer words that their texts share. They are then no rivals. */
function agree(a: Candidate, b: Candidate, knowledge: Knowledge): boolean {
  const stemsOf = ({ unit }: Candidate): string[] =>
    unique(knowledge.termsOfUnit(unit).body.flatMap((view) => [...view])).filter(
      (stem) => !knowledge.language.isLight(stem),
    );
  const weightOf = (stems: string[]): number => stems.reduce((sum, stem) => sum + knowledge.index.idf(stem), 0);
  const own = stemsOf(a);
  const other = stemsOf(b);
  return weightOf(own.filter((stem) => other.includes(stem))) * 2 > Math.min(weightOf(own), weightOf(other));
}

/** A logistic regression over features of the best candidate, with the weights for its kind and its ranker. */
export function confidenceIn(top: Candidate, search: Search, kind: CandidateKind, knowledge: Knowledge): Confidence {
  const { entity } = top.source;
  // Other entities' sources do not count as rivals: they put in doubt which entity is meant, and `decide` asks that.
  const rivals = search.candidates
    .filter(({ source }) => !entity || !source.entity || source.entity === entity)
    .slice(0, TOP_K);
  const massOf = (some: Candidate[]): number => some.reduce((sum, { score }) => sum + Math.exp(score - top.score), 0);
  // Coverage is measured on the unit and its two neighbours, which is about what the excerpt will show.
  const units = knowledge.unitsOf(top.source).map((number) => knowledge.units[number] as Unit);
  const at = units.indexOf(top.unit);
  const all = new Set(units.slice(Math.max(0, at - 1), at + 2).flatMap((unit) => [...knowledge.termsOfUnit(unit).all]));
  const signals = {
    score: top.score,
    // The softmax share of its source: low where other sections are about as good.
    share: massOf(rivals.filter(({ source }) => source === top.source)) / massOf(rivals),
    agreed:
      massOf(rivals.filter((rival) => rival.source === top.source || agree(top, rival, knowledge))) / massOf(rivals),
    cover: coverage(top.terms, all),
    size: top.signals.size,
    contrast: Number(isContrastingQuestion(top, all, knowledge)),
    // High when it matched only by its subject's name, or by the previous question's words.
    unmatched: 1 - coverage(search.query.terms, all),
    // The matched weight in absolute terms. Full coverage of two rare words is better evidence than of one.
    matched: Math.log(
      1 + top.terms.reduce((sum, term) => sum + term.weight * matchOf(term, all), 0) / knowledge.index.singletonIdf,
    ),
  };
  const weights = WEIGHTS.confidence[kind][search.ranker] ?? {};
  return { value: 1 / (1 + Math.exp(-weigh(weights, signals))), setting: kind, signals };
}
