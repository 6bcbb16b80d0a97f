import { sum } from '../src/browser/qualification/results.ts';
import { percentile } from '../src/core/cases/expectations.ts';

export interface Question {
  question: string;
  about?: string;
}

export interface TimedAnswer {
  text: string;
  /** Time until the visitor can read the first whole sentence. `ms` is the time until the answer is complete. */
  firstMs: number;
  ms: number;
  calls: number;
  promptTokens?: number;
  completionTokens?: number;
  /** Set only for Scout: the answer's kind, why it ended early, the stages run, and the time spent in the model. */
  kind?: string;
  ended?: string;
  stages?: string[];
  modelMs?: number;
}

export interface AnswerPair extends Question {
  scout: TimedAnswer;
  baseline: TimedAnswer;
}

/** What one part of the benchmark returns: its figures by name, and the raw measurements. */
export interface Result {
  figures: Record<string, number | undefined>;
  rows?: unknown[];
}

export const median = (values: number[]): number => percentile(values, 0.5);
const total = (answers: TimedAnswer[], key: keyof TimedAnswer): number =>
  sum(answers.map((answer) => Number(answer[key] ?? 0)));
const ratio = (pairs: AnswerPair[], of: (times: number[]) => number): number =>
  of(pairs.map(({ baseline }) => baseline.ms)) / of(pairs.map(({ scout }) => scout.ms));

function sideFigures(side: 'scout' | 'baseline', pairs: AnswerPair[]): Result['figures'] {
  const answers = pairs.map((pair) => pair[side]);
  const first = answers.map(({ firstMs }) => firstMs);
  const whole = answers.map(({ ms }) => ms);
  return {
    [`${side}: first sentence, median ms`]: median(first),
    [`${side}: first sentence, p95 ms`]: percentile(first, 0.95),
    [`${side}: whole answer, median ms`]: median(whole),
    [`${side}: whole answer, p95 ms`]: percentile(whole, 0.95),
    [`${side}: prompt tokens an answer`]: total(answers, 'promptTokens') / answers.length,
    [`${side}: reply tokens an answer`]: total(answers, 'completionTokens') / answers.length,
    [`${side}: calls an answer`]: total(answers, 'calls') / answers.length,
  };
}

/**
 * Compares Scout with the baseline over all questions. Scout answers some without calling its model, so the speed-up is
 * also given for only those where it did call.
 */
export function compare(pairs: AnswerPair[]): Result {
  const called = pairs.filter(({ scout }) => scout.calls > 0);
  const ours = pairs.map(({ scout }) => scout);
  if (ours.some(({ ended }) => ended === 'error')) throw new Error('The model failed while it answered.');
  return {
    rows: pairs,
    figures: {
      questions: pairs.length,
      'for which both called the model': called.length,
      ...sideFigures('scout', pairs),
      ...sideFigures('baseline', pairs),
      'times faster, by medians': ratio(pairs, median),
      'times faster, by totals': ratio(pairs, sum),
      'times faster where both called, by totals': called.length > 0 ? ratio(called, sum) : undefined,
      'scout: generated, %': (100 * ours.filter(({ kind }) => kind === 'generated').length) / ours.length,
      'scout: cut by its deadline': ours.filter(({ ended }) => ended === 'deadline').length,
      'scout: time outside the model, %': 100 * (1 - total(ours, 'modelMs') / total(ours, 'ms')),
    },
  };
}
