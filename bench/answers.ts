import { sum } from '../src/browser/qualification/results.ts';
import { percentile } from '../src/core/cases/percentile.ts';

export interface Question {
  question: string;
  about?: string;
}

export interface Timed {
  text: string;
  /** To the first whole sentence that the visitor can read, and to the end. */
  firstMs: number;
  ms: number;
  calls: number;
  promptTokens?: number;
  completionTokens?: number;
  /** Scout's alone: its answer's kind, what cut it short, its stages, and the time inside the runtime. */
  kind?: string;
  ended?: string;
  stages?: string[];
  modelMs?: number;
}

export interface Pair extends Question {
  scout: Timed;
  baseline: Timed;
}

/** A part's figures by name, and the observations behind them. */
export interface Result {
  figures: Record<string, number | undefined>;
  rows?: unknown[];
}

export const median = (values: number[]): number => percentile(values, 0.5);
const total = (answers: Timed[], key: keyof Timed): number => sum(answers.map((answer) => Number(answer[key] ?? 0)));
const ratio = (pairs: Pair[], of: (times: number[]) => number): number =>
  of(pairs.map(({ baseline }) => baseline.ms)) / of(pairs.map(({ scout }) => scout.ms));

function sideFigures(side: 'scout' | 'baseline', pairs: Pair[]): Result['figures'] {
  const answers = pairs.map((pair) => pair[side]);
  const [first, whole] = [answers.map(({ firstMs }) => firstMs), answers.map(({ ms }) => ms)];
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

/** Every question counts, as it does for a visitor. The ratio on those that Scout needed its model for stands beside it. */
export function compare(pairs: Pair[]): Result {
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
