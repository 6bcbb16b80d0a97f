import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import type { Unit } from '../../knowledge/units.ts';
import { aspectTerm } from '../../knowledge/views.ts';
import { coverage, FIT, type Term } from './query.ts';

/** What is measured of a candidate. The shares are of the question's words, each weighted by its rarity. */
export type CandidateSignals = {
  /** As a share of what a unit of average length would score by holding each word once. */
  bm25: number;
  /** The share that the unit holds, that one sentence does with its heading, and that the heading or a phrasing does. */
  cover: number;
  sentenceCover: number;
  headingCover: number;
  /** The share of its closest heading, phrasing or sentence that the question asks for. */
  precision: number;
  /** 1 if it holds the kind of value that was asked for, such as a price. */
  value: number;
  /** The logarithm of its number of words. BM25 favours a short unit, which has little room to answer. */
  size: number;
  /** The encoder's, and the reranker's. */
  cosine?: number;
  logit?: number;
};

const MANY_PHRASINGS = 4;

export const hasManyPhrasings = ({ phrasingCount = 0 }: Source): boolean => phrasingCount >= MANY_PHRASINGS;

/** The mean of the closest view's cosine and the whole's. Many phrasings stand for the whole better than a text does. */
export function closeness([whole = 0, ...views]: number[], source: Source): number {
  const overall = hasManyPhrasings(source) ? views.reduce((sum, each) => sum + each, 0) / views.length : whole;
  return (overall + Math.max(...views, views.length > 0 ? -1 : whole)) / 2;
}

/** "Parking" fits "Parking?" better than it fits "Bike parking fees?". */
function precisionOf(view: ReadonlySet<string>, terms: Term[], { index, language }: Knowledge): number {
  let [asked, total] = [0, 0];
  for (const stem of view) {
    const weight = index.idf(stem) * (language.isLight(stem) ? FIT.light : 1);
    total += weight;
    asked += weight * Math.max(0, ...terms.map((term) => term.forms.get(stem) ?? 0));
  }
  return total && (asked / total) * Math.sqrt(coverage(terms, view));
}

export function wordSignals(unit: Unit, terms: Term[], knowledge: Knowledge): Omit<CandidateSignals, 'bm25'> {
  const { asked, told, all } = knowledge.termsOfUnit(unit);
  return {
    cover: coverage(terms, all),
    size: Math.log(1 + all.size),
    sentenceCover: Math.max(0, ...told.map((view) => coverage(terms, new Set([...view, ...(asked[0] ?? [])])))),
    headingCover: Math.max(0, ...asked.map((view) => coverage(terms, view))),
    precision: Math.max(0, ...[...asked, ...told].map((view) => precisionOf(view, terms, knowledge))),
    value: Number(terms.some(({ aspect }) => aspect && all.has(aspectTerm(aspect)))),
  };
}
