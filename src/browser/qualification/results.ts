import { percentile } from '../../core/cases/expectations.ts';
import type { ReadingResult } from '../../core/engine/compose/reading-test.ts';
import type { Answer, Trace } from '../../core/engine/types/answer.ts';
import type { Usage } from '../../core/runtime/usage.ts';
import type { ModelStatus } from '../worker/messages.ts';

const REPORT_FORMAT = 1;

export type LocalRuntime = 'webgpu' | 'cpu';

export interface AdapterFacts {
  vendor?: string;
  architecture?: string;
  description?: string;
  hardware: boolean;
  f16: boolean;
}

export interface AnswerRecord extends Pick<Answer, 'text' | 'stance' | 'kind'>, Pick<Trace, 'ended'> {
  question: string;
  about?: string;
  sources: string[];
  /** The answer reached the compose stage: it has an excerpt that a model could shorten. */
  prose: boolean;
  /** The expectations of the test case that the answer did not meet. */
  unmet: string[];
  /** Where the case has a key: whether the model's answer holds it. Null if there is no such answer. */
  told?: boolean | null;
  /** Where the case should be declined: whether it was. */
  declined?: boolean;
  /** From the question to the whole answer, as the page saw it. */
  ms: number;
  /** Model calls, by the engine's trace. */
  calls: number;
  /** The runtime's own count of its work on this answer. Absent once the runtime has failed. */
  usage?: Usage;
}

/** What a run observed. */
export interface Run {
  at: string;
  site: { name: string; bundle: string };
  device: { userAgent: string; cores: number; isolated: boolean; adapter?: AdapterFacts };
  /** The runtime under test. If unset, either will do. */
  demanded?: LocalRuntime;
  /** Absent if none was loaded. `digest` is a SHA-256: the file's, or that of several files' digests. */
  model?: {
    runtime: LocalRuntime;
    name: string;
    digest?: string;
    readingTest?: ReadingResult;
    downloadedBytes: number;
    loadMs: number;
  };
  /** The last model that was on offer, and those that failed to load. */
  offered?: string;
  failed?: ModelStatus['failures'];
  /** The error that ended the run early. */
  error?: string;
  answers: AnswerRecord[];
}

export interface Figures {
  /** The share of answers that are as their cases expect. */
  correct: number;
  /** The share of `generated` answers among those that a model could write. A slow model that is skipped lowers it. */
  generated: number;
  /** As in `scout eval`. Absent where no case counts towards them. */
  told?: number;
  untold?: number;
  declined?: number;
  /** The mean, over the answers that called the model. */
  callsAnAnswer: number;
  /** Of the answers that called the model, the share that the deadline cut short. */
  late: number;
  /** Latency of the answers that called the model. */
  medianMs: number;
  p95Ms: number;
  calls: { traces: number; runtime: number };
  tokensPerSecond: { prompt: number; reply: number };
}

export interface Report extends Run {
  format: typeof REPORT_FORMAT;
  passed: boolean;
  failures: string[];
  gates: typeof GATES;
  figures: Figures;
}

/** Pass thresholds: minimums for `correct` and `generated`, and a maximum for `late`. */
const GATES = { correct: 0.9, generated: 0.6, late: 0.1 };

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const share = (answers: AnswerRecord[], test: (answer: AnswerRecord) => boolean): number =>
  answers.filter(test).length / (answers.length || 1);
const percent = (value: number): string => `${Math.round(value * 100)}%`;

function measure(answers: AnswerRecord[]): Figures {
  const called = answers.filter(({ calls }) => calls > 0);
  const times = called.map(({ ms }) => ms);
  const usages = answers.flatMap(({ usage }) => usage ?? []);
  const rate = (tokens: keyof Usage, ms: keyof Usage): number =>
    (1000 * sum(usages.map((usage) => usage[tokens]))) / (sum(usages.map((usage) => usage[ms])) || Infinity);
  const keyed = answers.filter(({ told }) => told !== undefined);
  const unanswerable = answers.filter(({ declined }) => declined !== undefined);
  return {
    ...(keyed.length > 0 && {
      told: share(keyed, ({ told }) => told === true),
      untold: share(keyed, ({ told }) => told === false),
    }),
    ...(unanswerable.length > 0 && { declined: share(unanswerable, ({ declined }) => declined === true) }),
    callsAnAnswer: sum(called.map(({ calls }) => calls)) / (called.length || 1),
    correct: share(answers, ({ unmet }) => unmet.length === 0),
    generated: share(
      answers.filter(({ calls, prose, stance }) => (calls > 0 && stance !== 'unknown') || prose),
      ({ kind }) => kind === 'generated',
    ),
    late: share(called, ({ ended }) => ended === 'deadline'),
    medianMs: percentile(times, 0.5),
    p95Ms: percentile(times, 0.95),
    calls: { traces: sum(answers.map(({ calls }) => calls)), runtime: sum(usages.map(({ calls }) => calls)) },
    tokensPerSecond: { prompt: rate('readTokens', 'readMs'), reply: rate('writtenTokens', 'writtenMs') },
  };
}

function failuresOf({ demanded, model, error, answers }: Run, { correct, generated, late, calls }: Figures): string[] {
  if (error || !model) return [error ?? 'No model was loaded.'];
  const miscounted = answers.filter((answer) => answer.calls !== answer.usage?.calls).length;
  const checks: [isMet: boolean, failure: string][] = [
    [!demanded || model.runtime === demanded, `The model ran on ${model.runtime}, not on ${demanded}.`],
    [calls.traces > 0, 'The model was never called.'],
    [miscounted === 0, `For ${miscounted} of the answers, the calls in the trace and the runtime's own count differ.`],
    [answers.every(({ ended }) => ended !== 'error'), 'The model failed while it answered.'],
    [correct >= GATES.correct, `${percent(correct)} of answers are as expected, below ${percent(GATES.correct)}.`],
    [
      generated >= GATES.generated,
      `${percent(generated)} of answers are generated, below ${percent(GATES.generated)}.`,
    ],
    [late <= GATES.late, `${percent(late)} of answers met the deadline unfinished, above ${percent(GATES.late)}.`],
  ];
  return checks.flatMap(([isMet, failure]) => (isMet ? [] : failure));
}

export function makeReport(run: Run): Report {
  const figures = measure(run.answers);
  const failures = failuresOf(run, figures);
  return { format: REPORT_FORMAT, passed: failures.length === 0, failures, gates: GATES, figures, ...run };
}

/** The outcome in a few lines. */
export function summarise({ passed, failures, model, answers, figures }: Report): string[] {
  const verdict = [passed ? 'Passed.' : 'Failed.', ...failures];
  if (!model || answers.length === 0) return verdict;
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
  const { correct, generated, medianMs, p95Ms, calls, tokensPerSecond: speed } = figures;
  const { readingTest } = model;
  const reading = !readingTest
    ? 'It takes no reading test on the CPU, and only words what the plan has settled.'
    : readingTest.passed
      ? 'It passed the reading test.'
      : `It failed the reading test on ${readingTest.replies.at(-1)?.tests}, so it only words what the plan has settled.`;
  const shares = (['told', 'untold', 'declined'] as const).flatMap((name) =>
    figures[name] === undefined ? [] : `${percent(figures[name])} ${name}`,
  );
  return [
    ...verdict,
    `${model.name} on ${model.runtime}, ready in ${seconds(model.loadMs)}.`,
    reading,
    `${speed.prompt.toFixed(1)} prompt and ${speed.reply.toFixed(1)} reply tokens a second.`,
    `${answers.length} answers, ${percent(correct)} as expected, in ${calls.runtime} calls.`,
    `With the model: ${percent(generated)} generated, median ${seconds(medianMs)}, 95th percentile ${seconds(p95Ms)}.`,
    `${[...shares, `${figures.callsAnAnswer.toFixed(1)} calls for an answer that has any`].join(', ')}.`,
  ];
}
