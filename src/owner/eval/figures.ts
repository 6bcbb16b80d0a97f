import {
  holdsKey,
  isDeclined,
  isFaithful,
  isRight,
  shows,
  unmet,
  type Outcome,
} from '../../core/cases/expectations.ts';

interface Figure {
  /** Undefined where the case does not count towards the figure. */
  score: (outcome: Outcome) => number | boolean | undefined;
  lowerIsBetter?: boolean;
  /** If set, the figure's gate passes when no case counts: with no yes/no verdicts given, none was wrong. */
  mayBeEmpty?: boolean;
}

function isAnswered(outcome: Outcome): boolean {
  return (
    !isDeclined(outcome) && (outcome.result.sources ?? []).some((id) => outcome.labels.expect?.sources?.includes(id))
  );
}

/** The 1-based rank of the first expected source, or Infinity if none is in the top six. */
function rank({ labels, result }: Outcome): number {
  return (result.retrieved ?? []).slice(0, 6).findIndex((id) => labels.expect?.sources?.includes(id)) + 1 || Infinity;
}

/** Only this many leading characters of a related section's excerpt are searched for the expected words. */
const RELATED_CHARACTERS = 1500;

function isReached(outcome: Outcome): boolean {
  const groups = outcome.labels.expect?.shows ?? [];
  const related = outcome.result.related?.slice(0, 3) ?? [];
  return isRight(outcome) || related.some(({ text }) => shows(text.slice(0, RELATED_CHARACTERS), groups));
}

const hasShows = ({ labels }: Outcome): boolean => labels.expect?.shows !== undefined;
const hasKey = ({ labels, result }: Outcome): boolean => labels.key !== undefined && result.kind !== undefined;
const hasSources = ({ labels }: Outcome): boolean => (labels.expect?.sources?.length ?? 0) > 0;
const isUnanswerable = ({ labels }: Outcome): boolean => labels.expect?.stance === 'unknown';
const hasVerdict = ({ labels }: Outcome): boolean => ['yes', 'no'].includes(labels.expect?.stance ?? '');

/** A figure that is the mean of `score` over the cases for which `counts` is true. */
function meanOver(
  counts: (outcome: Outcome) => boolean,
  score: (outcome: Outcome) => number | boolean,
  lowerIsBetter?: boolean,
): Figure {
  return { score: (outcome) => (counts(outcome) ? score(outcome) : undefined), lowerIsBetter };
}

export const FIGURES: Record<string, Figure> = {
  correct: meanOver(
    ({ labels, result }) => labels.expect !== undefined && result.text !== undefined,
    (outcome) => unmet(outcome).length === 0,
  ),
  right: meanOver(hasShows, isRight),
  astray: meanOver(hasShows, (outcome) => !isDeclined(outcome) && !isRight(outcome), true),
  reached: meanOver(hasShows, isReached),
  told: meanOver(hasKey, (outcome) => holdsKey(outcome) === true),
  untold: meanOver(hasKey, (outcome) => holdsKey(outcome) === false, true),
  characters: meanOver(hasShows, ({ result }) => result.text?.length ?? 0, true),
  faithful: meanOver(({ labels }) => labels.expect?.says !== undefined, isFaithful),
  r1: meanOver(hasSources, (outcome) => rank(outcome) === 1),
  r6: meanOver(hasSources, (outcome) => rank(outcome) <= 6),
  mrr: meanOver(hasSources, (outcome) => 1 / rank(outcome)),
  answered: meanOver(hasSources, isAnswered),
  misanswered: meanOver(hasSources, (outcome) => !isDeclined(outcome) && !isAnswered(outcome), true),
  sources_used: meanOver(hasSources, ({ result }) => result.sources?.length ?? 0, true),
  declined: meanOver(isUnanswerable, isDeclined),
  accuracy: meanOver(
    (outcome) => hasSources(outcome) || isUnanswerable(outcome),
    (outcome) => (hasSources(outcome) ? isAnswered(outcome) : isDeclined(outcome)),
  ),
  entity: meanOver(
    ({ labels }) => labels.expect?.entities !== undefined,
    ({ labels, result }) => labels.expect?.entities?.toSorted().join() === result.entities?.toSorted().join(),
  ),
  verdict: meanOver(hasVerdict, ({ labels, result }) => result.stance === labels.expect?.stance),
  verdict_precision: {
    ...meanOver(
      ({ labels, result }) => labels.expect?.stance !== undefined && ['yes', 'no'].includes(result.stance ?? ''),
      ({ labels, result }) => result.stance === labels.expect?.stance,
    ),
    mayBeEmpty: true,
  },
  reversed: meanOver(
    hasVerdict,
    ({ labels, result }) => result.stance === (labels.expect?.stance === 'yes' ? 'no' : 'yes'),
    true,
  ),
  refused: meanOver(
    ({ labels, result }) => result.stance !== undefined && labels.expect?.stance !== 'refused',
    ({ result }) => result.stance === 'refused',
    true,
  ),
  generated: meanOver(
    ({ result }) => (result.attempts ?? 0) > 0,
    ({ result }) => result.kind === 'generated',
  ),
  calls: meanOver(
    ({ result }) => (result.attempts ?? 0) > 0,
    ({ result }) => result.attempts ?? 0,
    true,
  ),
  entailed: meanOver(
    ({ labels, result }) => result.entailed !== undefined && labels.ok !== false,
    ({ result }) => result.entailed === true,
  ),
  unentailed: meanOver(
    ({ labels, result }) => result.entailed !== undefined && labels.ok === false,
    ({ result }) => result.entailed === false,
  ),
  passed: meanOver(
    ({ labels }) => labels.ok === true,
    ({ result }) => result.ok === true,
  ),
  caught: meanOver(
    ({ labels }) => labels.ok === false,
    ({ result }) => result.ok === false,
  ),
};

export type Figures = Record<string, { value: number; cases: number }>;

/** The mean of each figure that some case counts towards. */
export function measure(outcomes: Outcome[]): Figures {
  const entries = Object.entries(FIGURES).map(([name, { score }]) => {
    const scores = outcomes.flatMap((outcome) => score(outcome) ?? []).map(Number);
    return [
      name,
      { value: scores.reduce((sum, each) => sum + each, 0) / scores.length, cases: scores.length },
    ] as const;
  });
  return Object.fromEntries(entries.filter(([, { cases }]) => cases > 0));
}

export function figureNamed(name: string): Figure {
  const figure = Object.hasOwn(FIGURES, name) ? FIGURES[name] : undefined;
  if (!figure) throw new Error(`There is no figure "${name}". Choose from: ${Object.keys(FIGURES).join(', ')}.`);
  return figure;
}

/** Whether the case counts against the figure, and so is listed by `--failures`. */
export function fails(name: string, outcome: Outcome): boolean {
  const { score, lowerIsBetter } = figureNamed(name);
  const value = Number(score(outcome) ?? NaN);
  return lowerIsBetter ? value > (['sources_used', 'calls'].includes(name) ? 1 : 0) : value < 1;
}

/** The gates, such as `r1=0.85`, that the figures miss. A gate is a floor, or a ceiling where lower is better. */
export function missedGates(gates: string[], figures: Figures): string[] {
  return gates.flatMap((gate) => {
    const [, name = '', limit] = /^(\w+)=(\d*\.?\d+)$/.exec(gate.trim()) ?? [];
    if (!limit) throw new Error(`"${gate}" is not a gate. Write a figure and its limit, such as r1=0.85.`);
    const { lowerIsBetter, mayBeEmpty } = figureNamed(name);
    const value = figures[name]?.value;
    if (value === undefined) return mayBeEmpty ? [] : `${name}: no case counts towards it`;
    const isMet = lowerIsBetter ? value <= Number(limit) : value >= Number(limit);
    return isMet ? [] : `${name}: ${value.toFixed(3)} is ${lowerIsBetter ? 'above' : 'below'} ${limit}`;
  });
}

/** What each figure says, for a report's reader. */
export const MEANINGS: Record<string, string> = {
  correct: 'The share of cases whose answer met everything that they expect.',
  right: 'Of questions that the site answers, the share whose reply shows that answer.',
  astray: 'Of the same, the share that got some other text as their answer.',
  reached: 'Of the same, the share that were right, or listed the answer among the sections that may help.',
  told: 'Of questions with a key, the share that a model answered with it.',
  untold: 'Of the same, the share that a model answered without it.',
  characters: 'The mean length of those replies.',
  faithful: 'The share of replies that have the words that they should, and none that they never should.',
  r1: 'Of cases that name a source, the share for which it was found first.',
  r6: 'Of the same, the share for which it was among the first six.',
  mrr: 'The mean of 1 over that source’s place: 1 if it is always first, and 0.5 if always second.',
  answered: 'Of cases that name a source, the share that were answered from it.',
  misanswered: 'Of the same, the share that were answered from another.',
  sources_used: 'The mean number of sources in those answers.',
  declined: 'Of questions that should be declined, the share that were.',
  accuracy: 'The share of questions that were answered from their source, or rightly declined.',
  entity: 'The share of questions that were taken to be about the right things.',
  verdict: 'Of questions whose answer is yes or no, the share that got that label.',
  verdict_precision: 'Of the answers labelled yes or no, the share whose label was right.',
  reversed: 'Of questions whose answer is yes or no, the share that got the opposite.',
  refused: 'The share of ordinary questions that were refused.',
  generated: 'Of the answers that called a model, the share that show its words.',
  calls: 'The mean number of calls for those answers.',
  entailed: 'The share of good drafts and generated answers that the judging model finds supported.',
  unentailed: 'The share of bad drafts that it finds unsupported.',
  passed: 'The share of good drafts that the verifier accepted.',
  caught: 'The share of bad drafts that it rejected.',
};
