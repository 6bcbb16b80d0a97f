import fitted from './weights.json' with { type: 'json' };

/** Named measurements of a candidate or of a search. */
export type Signals = Record<string, number>;

/** The last stage that ordered the candidates. `words` is lexical search alone. */
export type Ranker = 'words' | 'encoder' | 'reranker';
/** The rankers of the first stage. */
export type Retrieval = Exclude<Ranker, 'reranker'>;

/**
 * Selects the confidence weights, since a score means different things for different content: sections of `documents`;
 * short `entries` (facts, or questions with answers); passages with many `phrasings`; or the sources of the entity that
 * was asked about, the best being a question with its answer (`entityQuestion`) or not (`entityRecord`).
 */
export type CandidateKind = 'documents' | 'entries' | 'phrasings' | 'entityQuestion' | 'entityRecord';

export interface Weights {
  rank: Record<Ranker, Signals>;
  followUp: Record<Retrieval, Signals>;
  confidence: Record<CandidateKind, Record<Retrieval, Signals> & { reranker?: Signals }>;
}

/** The same for all packages. `npm run fit` writes them. */
export const WEIGHTS: Weights = fitted;

/** The weighted sum of the signals. The weight named `bias` is added as it is. */
export function weigh(weights: Signals, signals: Partial<Signals>): number {
  let sum = 0;
  for (const name in weights) sum += (weights[name] ?? 0) * (name === 'bias' ? 1 : (signals[name] ?? 0));
  return sum;
}

/** What a question's subjects add to a candidate's score, under any ranker. Too few questions have them to fit these. */
const FOCUS_WEIGHTS = { named: 0.8, facet: 1.5, topic: 1, own: 0.5, post: -1, reversed: -3 };

export function scoreOf(signals: Partial<Signals>, ranker: Ranker): number {
  return weigh(WEIGHTS.rank[ranker], signals) + weigh(FOCUS_WEIGHTS, signals);
}
