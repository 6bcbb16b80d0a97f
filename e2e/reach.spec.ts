import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from './fixtures.ts';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds that the thread itself ran for, which other work on the machine does not add to. */
  tdur?: number;
  args?: { name?: string };
}

test('a visitor fetches at most 15 kB of code before opening it, and 100 kB to the first answer', async ({
  page,
  workshop,
  assistant,
}) => {
  await workshop.configure({ models: { webgpu: undefined, cpu: undefined } });
  const fetchedCode = async (): Promise<number> => {
    const files = workshop.requests.filter(({ url }) => !url.endsWith('.json'));
    const bodies = await Promise.all(files.map(({ url }) => readFile(join(workshop.www, url))));
    return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
  };
  await page.goto(await workshop.embed('lang="de"'), { waitUntil: 'networkidle' });
  expect(await fetchedCode()).toBeLessThan(15_000);
  expect(workshop.fetched(/\.json/)).toEqual([]);

  await assistant.button('Frage stellen').click();
  await assistant.type('Is there parking?');
  await expect(assistant.answers).toContainText('free parking');
  await expect(assistant.button(/herunterladen/)).toBeVisible();
  expect(await fetchedCode()).toBeLessThan(100_000);
});

test('no task holds the page’s thread for 50 ms while it answers, even in a full conversation', async ({
  page,
  browser,
  workshop,
  assistant,
}) => {
  const { endpoint } = await workshop.gateway({ text: 'Yes, we deliver within 5 miles of the bakery.' });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await expect(assistant.element).toContainText('Welcome to the bakery.');
  const longestTask = async (questions: string[]): Promise<number> => {
    await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
    for (const question of questions) await assistant.ask(question);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    const events: TraceEvent[] = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
    const threads = events.filter(({ args }) => args?.name === 'CrRendererMain');
    const tasks = events.filter(
      ({ pid, tid, tdur }) => tdur && threads.some((main) => main.pid === pid && main.tid === tid),
    );
    expect(tasks.length).toBeGreaterThan(0);
    return Math.max(...tasks.map(({ tdur }) => tdur!)) / 1000;
  };

  const first = await longestTask(['Compare the sourdough loaf and the rye loaf', 'Can I rent a kayak?']);
  await page.evaluate(async () => {
    for (let count = 0; count < 100; count++) await document.querySelector('scout-assistant')!.ask('Is there parking?');
  });
  await assistant.prepare();
  const full = await longestTask(['Do you deliver?']);
  test.info().annotations.push({ type: 'longest task, ms', description: `${first} at first, ${full} with 100 turns` });
  await expect(assistant.answers.last()).toContainText('Worded by AI');
  expect(Math.max(first, full)).toBeLessThan(50);
});
