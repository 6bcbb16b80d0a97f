import fitted from './weights.json' with { type: 'json' };

/** Named measurements of a candidate or of a search. */
export type Signals = Record<string, number>;

/** The best means by which candidates were ordered. */
export type Ranker = 'words' | 'encoder' | 'reranker';
/** The rankers of the first stage. */
export type Retrieval = Exclude<Ranker, 'reranker'>;

/**
 * What the candidates are, which changes how much a good score means: sections of `documents`; short `entries`, which
 * are facts or questions with their answers; passages with many `phrasings`; or the few sources of the entity that was
 * asked about, of which the best is a question or is not.
 */
export type CandidateKind = 'documents' | 'entries' | 'phrasings' | 'entityQuestion' | 'entityRecord';

export interface Weights {
  rank: Record<Ranker, Signals>;
  followUp: Record<Retrieval, Signals>;
  confidence: Record<CandidateKind, Record<Retrieval, Signals> & { reranker?: Signals }>;
}

/** One set for every package. `npm run fit` writes them. */
export const WEIGHTS: Weights = fitted;

/** The weighted sum of the signals. The weight named `bias` is added as it is. */
export function weigh(weights: Signals, signals: Partial<Signals>): number {
  let sum = 0;
  for (const name in weights) sum += (weights[name] ?? 0) * (name === 'bias' ? 1 : (signals[name] ?? 0));
  return sum;
}
