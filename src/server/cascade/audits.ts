import { CERTIFIED_AGREEMENT } from './certificate.ts';

const ALLOWED_ERROR = 1 - CERTIFIED_AGREEMENT;
/** Rates of error that a student may have slipped to: a little, clearly and badly. */
const SUSPECTED_ERRORS = [0.08, 0.16, 0.4];
/** The chance that a student who keeps to its certificate is ever rolled back. */
const RISK = 0.05;

export interface Audits {
  count: number;
  disagreed: number;
  /** For each suspected rate, how much better it explains the audits than the allowed one. */
  odds: number[];
}

export const NO_AUDITS: Audits = { count: 0, disagreed: 0, odds: SUSPECTED_ERRORS.map(() => 0) };

/**
 * A confidence bound that is checked after every audit will one day fail by chance. These odds are a martingale, so by
 * Ville's inequality they can be checked for ever at one risk. The student may have slipped at any audit, and the nth
 * has the weight 1/(n(n+1)), so that a long good record cannot hide a fall.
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

export function hasSlipped({ odds }: Audits): boolean {
  return odds.reduce((sum, each) => sum + each) / odds.length >= 1 / RISK;
}
