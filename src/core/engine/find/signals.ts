import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import type { Unit } from '../../knowledge/units.ts';
import { aspectTerm } from '../../knowledge/views.ts';
import { coverage, TERM_WEIGHTS, type Query, type Term } from './query.ts';

/** The ranking features of a candidate. Each coverage is a share of the question's terms, weighted by IDF. */
export type CandidateSignals = WordSignals & FocusSignals;

type WordSignals = {
  /** Normalised so that a unit of average length that has each term once scores 1. */
  bm25: number;
  /** Coverage by the whole unit; by its best sentence with the heading; and by its best heading or phrasing. */
  cover: number;
  sentenceCover: number;
  headingCover: number;
  /** How much of its closest heading, phrasing or sentence is in the question. */
  precision: number;
  /** 1 if it holds the kind of value that was asked for, such as a price. */
  value: number;
  /** The logarithm of its number of words. BM25 favours a short unit, which has little room to answer. */
  size: number;
  /** The encoder's similarity and the reranker's log-odds, where those models have run. */
  cosine?: number;
  logit?: number;
};

/** The sources that a question points at, other than by their words. */
export interface Focus {
  /** Those of the subjects that it names or refers to. */
  named: Set<Source>;
  /** Those that the site's card gives for what it asks. */
  facet: Set<Source>;
  /** Those of the last topic, if it follows on from that. */
  topic: Set<Source>;
  /** It asks about the site's owner, who is a person. */
  isPersonal: boolean;
}

/** Each is 1 or 0. */
type FocusSignals = Record<'named' | 'facet' | 'topic' | 'own' | 'post' | 'reversed', number>;

/** With this many phrasings, a passage is treated as an intent with example questions, and has its own weights. */
const MANY_PHRASINGS = 4;

export const hasManyPhrasings = ({ phrasingCount = 0 }: Source): boolean => phrasingCount >= MANY_PHRASINGS;

/**
 * A unit's dense score: the mean of the cosine of the whole unit and that of its closest view (heading, phrasing or
 * sentence). With many phrasings, the views' average replaces the whole, since they describe the passage better.
 */
export function closeness([whole = 0, ...views]: number[], source: Source): number {
  const overall = hasManyPhrasings(source) ? views.reduce((sum, each) => sum + each, 0) / views.length : whole;
  return (overall + Math.max(...views, views.length > 0 ? -1 : whole)) / 2;
}

/** "Parking" fits "Parking?" better than it fits "Bike parking fees?". */
function precisionOf(view: ReadonlySet<string>, terms: Term[], { index, language }: Knowledge): number {
  let asked = 0;
  let total = 0;
  for (const stem of view) {
    const weight = index.idf(stem) * (language.isLight(stem) ? TERM_WEIGHTS.light : 1);
    total += weight;
    asked += weight * Math.max(0, ...terms.map((term) => term.forms.get(stem) ?? 0));
  }
  return total && (asked / total) * Math.sqrt(coverage(terms, view));
}

export function wordSignals(unit: Unit, terms: Term[], knowledge: Knowledge): Omit<WordSignals, 'bm25'> {
  const { titles, body, all } = knowledge.termsOfUnit(unit);
  return {
    cover: coverage(terms, all),
    size: Math.log(1 + all.size),
    sentenceCover: Math.max(0, ...body.map((view) => coverage(terms, new Set([...view, ...(titles[0] ?? [])])))),
    headingCover: Math.max(0, ...titles.map((view) => coverage(terms, view))),
    precision: Math.max(0, ...[...titles, ...body].map((view) => precisionOf(view, terms, knowledge))),
    value: Number(terms.some(({ aspect }) => aspect && all.has(aspectTerm(aspect)))),
  };
}

export function focusSignals(unit: Unit, { direction }: Query, focus: Focus, knowledge: Knowledge): FocusSignals {
  const { source } = unit;
  const { outline } = knowledge;
  const heading = [...(knowledge.termsOfUnit(unit).titles[0] ?? [])];
  const [from = -1, to = -1] = direction?.map((stem) => heading.indexOf(stem)) ?? [];
  return {
    named: Number(focus.named.has(source)),
    facet: Number(focus.facet.has(source)),
    topic: Number(focus.topic.has(source)),
    own: Number(focus.isPersonal && outline.ownSources.has(source)),
    post: Number(outline.posts.has(source) && !focus.named.has(source) && !focus.topic.has(source)),
    // "A to B" is the opposite of "B to A", though it has the same words.
    reversed: Number(to >= 0 && from === to + 1),
  };
}
