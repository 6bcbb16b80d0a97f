import { spread } from '../../src/core/cases/public-cases.ts';
import { DEFAULT_MODELS } from '../../src/core/models/catalogue.ts';
import type { Usage } from '../../src/core/runtime/usage.ts';
import { compare, type AnswerPair, type Result } from '../answers.ts';
import { askElement, prepare, usageOf } from '../element.ts';
import { peakMegabytes, searchModels, type Job, type Rig } from '../rig.ts';

/** Prefill speed in tokens a second. If Scout's and the baseline's differ, one has fallen back to a single thread. */
const prefillSpeed = ({ readTokens, readMs }: Usage): number => (1000 * readTokens) / readMs;

/**
 * Compares Scout with the baseline on wllama. They alternate, so that the machine's load affects both equally, and each
 * has its own browser, so that neither evicts the other's cached prompt.
 */
export async function browser(job: Job, rig: Rig): Promise<Result> {
  const { questions, count = 40, model = DEFAULT_MODELS.cpu } = job;
  const site = await rig.site(job, [model, ...searchModels(job)]);
  const ours = await rig.host(site);
  const theirs = await rig.host(site);
  const scout = await rig.open(`${ours.url}scout.html`);
  const other = await rig.open(`${theirs.url}baseline.html`);
  await prepare(scout, model);
  await other.evaluate((name) => loadBaseline(name), model);

  const pairs: AnswerPair[] = [];
  // The last question is also asked first, as a warm-up that is not counted.
  for (const question of [...questions.slice(-1), ...spread(questions, count)]) {
    const timed = await askElement(scout, question);
    const plain = await other.evaluate((asked) => baseline(asked), question);
    pairs.push({ ...question, scout: timed, baseline: plain });
    console.error(`${Math.round(timed.ms)} ms against ${Math.round(plain.ms)} ms: ${question.question}`);
  }
  const { figures, rows } = compare(pairs.slice(1));
  return {
    rows,
    figures: {
      ...figures,
      'scout: prompt tokens read a second': prefillSpeed(await usageOf(scout)),
      'baseline: prompt tokens read a second': prefillSpeed(await other.evaluate(() => baselineUsage())),
      'scout: downloaded, MB': ours.host.bytes / 1e6,
      'baseline: downloaded, MB': theirs.host.bytes / 1e6,
      'scout: peak memory, MB': await peakMegabytes(scout.context()),
      'baseline: peak memory, MB': await peakMegabytes(other.context()),
    },
  };
}
