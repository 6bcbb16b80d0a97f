import { spread } from '../../src/core/cases/public-cases.ts';
import { median, type Result } from '../answers.ts';
import { timeAnswer } from '../element.ts';
import { SLOW_LINK } from '../host.ts';
import type { Job, Rig } from '../rig.ts';

/**
 * Times a first visit on a slow link, from asking a closed element to seeing the quoted answer, with an empty cache.
 */
export async function open(job: Job, rig: Rig): Promise<Result> {
  const { host, url } = await rig.host(await rig.site(job));
  const browser = (await rig.open('about:blank')).context().browser();
  if (!browser) throw new Error('Chromium did not start.');
  host.link = SLOW_LINK;
  const figures: Result['figures'] = {};
  for (const [name, gzip] of Object.entries({ gzip: true, uncompressed: false })) {
    host.gzip = gzip;
    const times: number[] = [];
    const sizes: number[] = [];
    // The first visit is not counted: it makes the server compress and cache its files.
    for (const question of [...job.questions.slice(-1), ...spread(job.questions, job.count ?? 9)]) {
      const page = await browser.newPage();
      host.bytes = 0;
      await page.goto(`${url}scout.html`);
      times.push((await page.locator('scout-assistant').evaluate(timeAnswer, question)).firstMs);
      sizes.push(host.bytes / 1000);
      await page.close();
    }
    figures[`${name}: median ms`] = median(times.slice(1));
    figures[`${name}: slowest ms`] = Math.max(...times.slice(1));
    figures[`${name}: median kB`] = median(sizes.slice(1));
    figures[`${name}: most kB`] = Math.max(...sizes.slice(1));
  }
  return { figures };
}
