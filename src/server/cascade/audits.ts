import { CERTIFIED_AGREEMENT } from './certificate.ts';

const ALLOWED_ERROR = 1 - CERTIFIED_AGREEMENT;
/** The error rates that the test looks for: a slight, a clear and a severe regression. */
const SUSPECTED_ERRORS = [0.08, 0.16, 0.4];
/** The highest chance that a student with the certified agreement is ever rolled back by mistake. */
const RISK = 0.05;

export interface Audits {
  count: number;
  disagreed: number;
  /** For each suspected error rate, the likelihood ratio of the audits against the allowed rate. */
  odds: number[];
}

export const NO_AUDITS: Audits = { count: 0, disagreed: 0, odds: SUSPECTED_ERRORS.map(() => 0) };

/**
 * A sequential test: a confidence bound rechecked after every audit would eventually fail by chance, but these
 * likelihood ratios form a martingale, so Ville's inequality bounds the total risk. A regression that starts at audit n
 * has the prior weight 1/(n(n+1)), so a long good record cannot hide it.
 */
export function withAudit({ count, disagreed, odds }: Audits, agrees: boolean): Audits {
  const weight = 1 / ((count + 1) * (count + 2));
  return {
    count: count + 1,
    disagreed: disagreed + Number(!agrees),
    odds: SUSPECTED_ERRORS.map(
      (error, at) => ((odds[at] ?? 0) + weight) * (agrees ? (1 - error) / (1 - ALLOWED_ERROR) : error / ALLOWED_ERROR),
    ),
  };
}

export function hasRegressed({ odds }: Audits): boolean {
  return odds.reduce((sum, each) => sum + each) / odds.length >= 1 / RISK;
}
