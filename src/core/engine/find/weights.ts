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
