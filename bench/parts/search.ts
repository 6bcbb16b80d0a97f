import type { ScoutAssistant } from '../../src/browser/element/index.ts';
import { percentile } from '../../src/core/cases/expectations.ts';
import { spread } from '../../src/core/cases/public-cases.ts';
import { median, type Result } from '../answers.ts';
import { prepare, timeAnswer } from '../element.ts';
import { searchModels, type Job, type Rig } from '../rig.ts';

/** Times questions in Chromium with the encoder and reranker but no generator, on a cross-origin isolated page. */
export async function search(job: Job, rig: Rig): Promise<Result> {
  const { url } = await rig.host(await rig.site(job, searchModels(job)));
  const page = await rig.open(`${url}scout.html`);
  await prepare(page);
  const scout = page.locator('scout-assistant');
  const rows = [];
  for (const question of spread(job.questions, job.count ?? 45)) {
    await scout.evaluate((element: ScoutAssistant) => element.reset());
    rows.push({ ...question, ...(await scout.evaluate(timeAnswer, question)) });
  }
  const times = rows.map(({ ms }) => ms);
  return {
    rows,
    figures: {
      questions: rows.length,
      reranked: rows.filter(({ stages }) => stages?.includes('rerank')).length,
      'median ms': median(times),
      'p95 ms': percentile(times, 0.95),
    },
  };
}
