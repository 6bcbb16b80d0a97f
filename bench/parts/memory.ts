import type { ScoutAssistant } from '../../src/browser/element/index.ts';
import type { Question, Result } from '../answers.ts';
import { prepare } from '../element.ts';
import { searchModels, type Job, type Rig } from '../rig.ts';

interface MemoryApi {
  measureUserAgentSpecificMemory(): Promise<{ bytes: number }>;
}

const READINGS = 5;

/**
 * Measures the memory of the page and its workers, after garbage collection, as one conversation grows. A generator is
 * loaded only with `--model`.
 */
export async function memory(job: Job, rig: Rig): Promise<Result> {
  const { questions, count = 500, model } = job;
  const { url } = await rig.host(await rig.site(job, [model, ...searchModels(job)]));
  const page = await rig.open(`${url}scout.html`, '--enable-blink-features=ForceEagerMeasureMemory');
  await prepare(page, model);
  const figures: Result['figures'] = {};
  for (let asked = 1; asked <= count; asked++) {
    // Avoids Playwright's element handles, which would be counted in the page's memory.
    await page.evaluate(
      async ({ question, about }) => {
        await Object.assign(document.querySelector('scout-assistant') as ScoutAssistant, { about }).ask(question);
      },
      questions[asked % questions.length] as Question,
    );
    if (asked % Math.ceil(count / READINGS) > 0) continue;
    const { bytes } = await page.evaluate(() => (performance as unknown as MemoryApi).measureUserAgentSpecificMemory());
    figures[`after ${asked} questions, MB`] = bytes / 1e6;
  }
  return { figures };
}
