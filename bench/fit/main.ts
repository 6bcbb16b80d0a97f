import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { shows } from '../../src/core/cases/expectations.ts';
import { confidenceIn } from '../../src/core/engine/decide/confidence.ts';
import { ANSWER_SIZE, excerptOf } from '../../src/core/engine/decide/excerpt.ts';
import { cite, headedText } from '../../src/core/engine/decide/present.ts';
import type { Candidate } from '../../src/core/engine/find/retriever.ts';
import type { Search } from '../../src/core/engine/find/search.ts';
import { WEIGHTS, type Ranker, type Retrieval, type CandidateKind } from '../../src/core/engine/find/weights.ts';
import type { Plan } from '../../src/core/engine/plan/plan.ts';
import { optionsOf } from '../../src/owner/eval/run-case.ts';
import { openDatasets, type Dataset, type LabelledCase } from './datasets.ts';
import { fitLogistic, fitSoftmax, withThreshold, type Example } from './regression.ts';
import { fitVerifier } from './verifier.ts';

const WORD_SIGNALS = ['bm25', 'sentenceCover', 'headingCover', 'precision', 'value'];
const RANK_SIGNALS: Record<Ranker, string[]> = {
  words: [...WORD_SIGNALS, 'size'],
  encoder: ['cosine', ...WORD_SIGNALS],
  reranker: ['logit', 'cosine'],
};
const FOLLOW_UP_SIGNALS = ['cued', 'pronoun', 'words', 'alone', 'held'];

/**
 * One confidence model for each kind of candidate and ranker. `declined` sets its threshold: the share of unanswerable
 * questions to decline (for `entityQuestion`, which has none, the share of all questions). The signals and shares are
 * chosen, not fitted.
 */
const CONFIDENCE: [CandidateKind, Ranker, signals: string[], declined: number][] = [
  ['documents', 'words', ['score', 'agreed', 'matched', 'unmatched'], 0.73],
  ['documents', 'encoder', ['score', 'agreed', 'unmatched'], 0.72],
  ['documents', 'reranker', ['score', 'agreed', 'unmatched'], 0.73],
  ['entries', 'words', ['share', 'cover', 'matched', 'contrast'], 0.72],
  ['entries', 'encoder', ['score', 'share', 'contrast'], 0.76],
  ['phrasings', 'words', ['score', 'share', 'cover'], 0.7],
  ['phrasings', 'encoder', ['score', 'share'], 0.82],
  ['entityRecord', 'words', ['score', 'cover', 'size'], 0.64],
  ['entityRecord', 'encoder', ['score', 'cover', 'size'], 0.81],
  ['entityQuestion', 'words', ['score', 'share'], 0.05],
  ['entityQuestion', 'encoder', ['score', 'share'], 0.035],
];

interface PlannedCase {
  dataset: Dataset;
  item: LabelledCase;
  plan: Plan;
  search: Search;
  weight: number;
}

async function planAll(
  datasets: Dataset[],
  ranker: Ranker,
  pick = ({ cases }: Dataset) => cases,
): Promise<PlannedCase[]> {
  const planned: PlannedCase[] = [];
  for (const dataset of datasets) {
    const { scout, family } = dataset;
    const size = datasets.reduce((sum, each) => sum + (each.family === family ? each.cases.length : 0), 0);
    const without = {
      ...(ranker !== 'reranker' && { reranker: undefined }),
      ...(ranker === 'words' && { semantics: undefined }),
    };
    for (const item of pick(dataset)) {
      const plan = await scout.plan(item.question, { ...(await optionsOf(item, scout)), ...without });
      if (plan.search?.ranker === ranker) planned.push({ dataset, item, plan, search: plan.search, weight: 1 / size });
    }
  }
  return planned;
}

function isRight(candidate: Candidate, { dataset, item, search }: PlannedCase): boolean {
  const { knowledge } = dataset.scout;
  const { source } = candidate;
  if (!item.expect?.shows) return item.expect?.sources?.includes(source.id) ?? false;
  const excerpt = excerptOf(candidate, search.query.terms, ANSWER_SIZE, knowledge);
  return shows(headedText(cite(source, knowledge, excerpt)), item.expect.shows);
}

async function fitRanking(datasets: Dataset[], ranker: Ranker): Promise<void> {
  const choices = (await planAll(datasets, ranker)).map((each) => ({
    options: each.search.candidates.map((candidate) => ({
      signals: candidate.signals,
      isRight: isRight(candidate, each),
    })),
    weight: each.weight,
  }));
  WEIGHTS.rank[ranker] = fitSoftmax(choices, RANK_SIGNALS[ranker]);
}

/**
 * Fits the follow-up classifier. Positives are the labelled follow-ups. Negatives are labelled changes of topic, and
 * standalone questions given another question on the same site as their history.
 */
async function fitFollowUps(datasets: Dataset[], ranker: Retrieval): Promise<void> {
  const planned = await planAll(datasets, ranker, ({ cases }) => {
    const alone = cases.filter(({ history }) => !history?.length);
    const after = (at: number): LabelledCase['history'] => [{ role: 'user', text: alone.at(at - 7)?.question ?? '' }];
    const labelled = cases.filter(({ kind }) => kind === 'followup' || kind === 'newtopic');
    return [...labelled, ...alone.map((item, at) => ({ ...item, history: after(at) }))];
  });
  const labelled = planned.flatMap(({ item, search: { followUpSignals: signals } }) =>
    signals ? { signals, label: item.kind === 'followup' } : [],
  );
  // Both classes get the same total weight, since follow-ups are about as common as changes of topic.
  const weightOf = (label: boolean): number => 1 / labelled.filter((each) => each.label === label).length;
  WEIGHTS.followUp[ranker] = fitLogistic(
    labelled.map((each) => ({ ...each, weight: weightOf(each.label) })),
    FOLLOW_UP_SIGNALS,
  );
}

/** Makes a negative example from an answerable case, by removing its right candidates. */
function withoutAnswer(each: PlannedCase, setting: CandidateKind): Example[] {
  const candidates = each.search.candidates.filter((candidate) => !isRight(candidate, each));
  const [top] = candidates;
  const signals =
    top && confidenceIn(top, { ...each.search, candidates }, setting, each.dataset.scout.knowledge).signals;
  return signals ? [{ signals, label: false, weight: 1 }] : [];
}

async function fitConfidence(datasets: Dataset[], ranker: Ranker): Promise<void> {
  const planned = await planAll(datasets, ranker);
  for (const [setting, , names, declined] of CONFIDENCE.filter(([, own]) => own === ranker)) {
    const own = planned.filter(({ plan }) => plan.confidence?.setting === setting);
    const exampleOf = (each: PlannedCase): Example => ({
      signals: each.plan.confidence?.signals ?? {},
      label: isRight(each.search.candidates[0] as Candidate, each),
      weight: 1,
    });
    const isSimulated = setting === 'entityQuestion';
    const examples = [
      ...own.map(exampleOf),
      ...(isSimulated ? own.flatMap((each) => withoutAnswer(each, setting)) : []),
    ];
    const counted = isSimulated ? own : own.filter(({ item }) => item.expect?.stance === 'unknown');
    WEIGHTS.confidence[setting][ranker] = withThreshold(fitLogistic(examples, names), counted.map(exampleOf), declined);
  }
}

async function fitSearch(datasets: Dataset[], isHalved = false): Promise<void> {
  // `--half` trains on each public suite's odd lines, which leaves the even lines as a held-out set.
  if (isHalved)
    for (const each of datasets) if (each.name === each.family) each.cases = each.cases.filter((_, at) => at % 2 === 0);
  for (const ranker of ['words', 'encoder', 'reranker'] as const) {
    console.error(`Fitting: ${ranker}`);
    await fitRanking(datasets, ranker);
    if (ranker !== 'reranker')
      await fitFollowUps(
        datasets.filter(({ family }) => family === 'sites' || family === 'packages'),
        ranker,
      );
    await fitConfidence(datasets, ranker);
  }
  await writeFile('src/core/engine/find/weights.json', `${JSON.stringify(WEIGHTS, undefined, 2)}\n`);
}

const { values } = parseArgs({
  options: {
    sites: { type: 'string' },
    suites: { type: 'string' },
    half: { type: 'boolean' },
    verifier: { type: 'boolean' },
  },
});
if (values.suites && values.verifier) await fitVerifier(values.suites);
else if (values.suites && values.sites) await fitSearch(await openDatasets(values.sites, values.suites), values.half);
else throw new Error('Usage: npm run fit -- --suites FOLDER (--sites FOLDER [--half] | --verifier)');
