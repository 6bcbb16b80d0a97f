/** The share of a live student's answers that must agree with the teacher's. */
export const CERTIFIED_AGREEMENT = 0.95;
/** The highest chance of certifying a student whose true agreement is lower, and of rolling back one that has it. */
const RISK = 0.05;
/** Calibration aims above the certified agreement, to leave a margin for the test on separate rows. */
const CALIBRATED_AGREEMENT = 0.97;
export const MIN_TO_CALIBRATE = 20;
/** With fewer test rows than this (59), even a student with no errors could not be certified. */
export const MIN_TO_CERTIFY = Math.ceil(Math.log(RISK) / Math.log(CERTIFIED_AGREEMENT));

/** How a student did on one held-out row. With a confidence of 0 it had no answer. */
export interface Outcome {
  confidence: number;
  agrees: boolean;
}

export interface Certificate {
  threshold: number;
  /** The number of test rows, of those at or above the threshold, and of served rows that agreed with the teacher. */
  rows: number;
  served: number;
  agreed: number;
  /** The student's true agreement is at least this, with 95% confidence. */
  bound: number;
}

/** The binomial probability of `successes` or more. In logarithms, since the terms underflow for many trials. */
function upperTail(successes: number, trials: number, rate: number): number {
  let sum = 0;
  let logTerm = trials * Math.log(rate);
  for (let count = trials; count >= successes; count--) {
    sum += Math.exp(logTerm);
    logTerm += Math.log((count * (1 - rate)) / ((trials - count + 1) * rate));
  }
  return sum;
}

/** The one-sided Clopper-Pearson bound: the rate below which a result this good has a chance of under 5%. */
export function lowerBound(successes: number, trials: number): number {
  let low = 0;
  let high = 1;
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (upperTail(successes, trials, middle) < RISK) low = middle;
    else high = middle;
  }
  return low;
}

function tally(outcomes: Outcome[], threshold: number): { served: number; agreed: number } {
  const served = outcomes.filter(({ confidence }) => confidence >= threshold);
  return { served: served.length, agreed: served.filter(({ agrees }) => agrees).length };
}

/** The lowest threshold at which served answers agree often enough, if there is one. */
export function calibrate(outcomes: Outcome[]): number | undefined {
  if (outcomes.length < MIN_TO_CALIBRATE) return undefined;
  return [...new Set(outcomes.map(({ confidence }) => confidence))]
    .filter((threshold) => threshold > 0)
    .sort((a, b) => a - b)
    .find((threshold) => {
      const { served, agreed } = tally(outcomes, threshold);
      return agreed / served >= CALIBRATED_AGREEMENT;
    });
}

/** Calibrates a threshold on one set of rows and tests it on another, since the same rows would overrate it. */
export function measureCertificate(choosing: Outcome[], measuring: Outcome[]): Certificate | undefined {
  const threshold = calibrate(choosing);
  if (threshold === undefined) return undefined;
  const { served, agreed } = tally(measuring, threshold);
  return { threshold, rows: measuring.length, served, agreed, bound: lowerBound(agreed, served) };
}

export function passes(certificate?: Certificate): boolean {
  return certificate !== undefined && certificate.bound >= CERTIFIED_AGREEMENT;
}

const ALLOWED_ERROR = 1 - CERTIFIED_AGREEMENT;
/** The error rates that the test looks for: a slight, a clear and a severe regression. */
const SUSPECTED_ERRORS = [0.08, 0.16, 0.4];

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
