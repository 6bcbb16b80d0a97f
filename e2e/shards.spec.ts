import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, testWithProfile } from './fixtures.ts';
import type { Workshop } from './workshop.ts';

const SHARD = /shard-/;
const QUESTION = 'How much is the kayak tour?';

/** Enough text that does not compress for the package to be sharded. */
async function fill(workshop: Workshop, price: string): Promise<void> {
  const noise = (seed: string): string =>
    createHash('sha256')
      .update(seed)
      .digest('base64')
      .replace(/[^a-z]+/g, ' ');
  const pages = Array.from({ length: 1500 }, (_, at) => ({
    id: `log-${at}`,
    text: `${[1, 2, 3, 4, 5, 6].map((part) => noise(`${at} ${part}`)).join(' ')}.`,
  }));
  await workshop.addPassages(...pages.toSpliced(700, 0, { id: 'kayak', text: `The kayak tour costs ${price}.` }));
}

test('a large package is fetched as questions need it, and a lost shard is never "I don’t know"', async ({
  page,
  workshop,
  assistant,
}) => {
  await fill(workshop, '$40');
  const { endpoint } = await workshop.gateway({ text: 'Yes, we deliver within 5 miles of the bakery.' });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await expect(assistant.element).toContainText('Welcome to the bakery.');
  expect(workshop.fetched(SHARD)).toEqual([]);

  workshop.intercept = ({ url }, response) => SHARD.test(url!) && !!response.writeHead(503).end();
  await assistant.type(QUESTION);
  await expect(assistant.element.getByRole('alert')).toContainText('Please ask again');
  const failed = new Set<string>();
  workshop.intercept = ({ url }, response) =>
    SHARD.test(url!) && !failed.has(url!) && !!failed.add(url!) && !!response.writeHead(503).end();
  expect((await assistant.ask(QUESTION)).text).toContain('$40');
  const all = (await readdir(join(workshop.out, 'scout-assets'))).filter((name) => SHARD.test(name));
  expect(failed.size).toBeLessThan(all.length / 3);

  await assistant.prepare();
  expect((await assistant.ask('Do you deliver?')).runtime).toBe('hosted');
});

test('a shard that has gone with a new build leads to that build', async ({ page, workshop, assistant }) => {
  await fill(workshop, '$40');
  await page.goto(await workshop.embed('open'));
  await expect(assistant.element).toContainText('Welcome to the bakery.');
  await fill(workshop, '$45');
  await workshop.build();
  expect((await assistant.ask(QUESTION)).text).toContain('$45');
});

test('an answer that a new build has changed is marked, in an open tab and at the next visit', async ({
  page,
  workshop,
  assistant,
}) => {
  await fill(workshop, '$40');
  await page.clock.install();
  await page.goto(await workshop.embed('open'));
  for (const question of [QUESTION, 'Do you deliver?', 'How much is the rye loaf?']) await assistant.ask(question);
  await fill(workshop, '$45');
  await workshop.build();
  await page.clock.setSystemTime(Date.now() + 120_000);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  const marked = assistant.element.locator('.turn:has(.outdated)');
  await expect(marked).toHaveText([/changed since this answer[^]*\$40/]);
  await page.reload();
  await expect(marked).toHaveText([/\$40/]);
  await assistant.audit('outdated');
  await assistant.button('Ask again').click();
  await expect(assistant.answers.last()).toContainText('$45');
  await expect(marked).toHaveCount(1);
});

testWithProfile('the app stores every shard, and answers offline', async ({ page, workshop, assistant }) => {
  await fill(workshop, '$40');
  await page.goto(await workshop.site());
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  workshop.stopServers();
  await page.reload();
  expect((await assistant.ask('How much is the kayka tour?')).text).toContain('$40');
});
