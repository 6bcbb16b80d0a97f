import { spread } from '../../src/core/cases/public-cases.ts';
import { DEFAULT_MODELS } from '../../src/core/models/catalogue.ts';
import type { Usage } from '../../src/core/runtime/usage.ts';
import { compare, type Pair, type Result } from '../answers.ts';
import { askElement, prepare, usageOf } from '../element.ts';
import { peakMegabytes, searchModels, type Job, type Rig } from '../rig.ts';

/** Unequal speeds would show that one side had fallen back to a single thread. */
const readingSpeed = ({ readTokens, readMs }: Usage): number => (1000 * readTokens) / readMs;

/**
 * Both sides on wllama. They take turns, so that the machine's load falls on both alike, and each has a browser of its
 * own, so that neither evicts the other's cached prompt.
 */
export async function browser(job: Job, rig: Rig): Promise<Result> {
  const { questions, count = 40, model = DEFAULT_MODELS.cpu } = job;
  const site = await rig.site(job, [model, ...searchModels(job)]);
  const [ours, theirs] = [await rig.host(site), await rig.host(site)];
  const [scout, other] = [await rig.open(`${ours.url}scout.html`), await rig.open(`${theirs.url}baseline.html`)];
  await prepare(scout, model);
  await other.evaluate((name) => loadBaseline(name), model);

  const pairs: Pair[] = [];
  // The last question warms both sides up.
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
      'scout: prompt tokens read a second': readingSpeed(await usageOf(scout)),
      'baseline: prompt tokens read a second': readingSpeed(await other.evaluate(() => baselineUsage())),
      'scout: downloaded, MB': ours.host.bytes / 1e6,
      'baseline: downloaded, MB': theirs.host.bytes / 1e6,
      'scout: peak memory, MB': await peakMegabytes(scout.context()),
      'baseline: peak memory, MB': await peakMegabytes(other.context()),
    },
  };
}
