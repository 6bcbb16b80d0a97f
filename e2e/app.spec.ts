import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Answer } from '../src/core/engine/types/answer.ts';
import { expect, testWithProfile as test } from './fixtures.ts';

const wifi = (price: string): object => ({ id: 'wifi', title: 'Is there wifi?', text: `The wifi costs ${price}.` });

const leftBehind = async () => [...(await navigator.serviceWorker.getRegistrations()), ...(await caches.keys())].length;

async function installed(page: Page): Promise<void> {
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
}

/** Has the browser look for a new build, and resolves to what became of it. */
function update(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing!;
    while (worker.state !== 'activated' && worker.state !== 'redundant') {
      await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
    }
    return worker.state;
  });
}

test('under a sub-path it is installable, and after one visit it starts and answers offline', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  const site = await workshop.site();
  await page.goto(site);
  await installed(page);
  const browser = await context.newCDPSession(page);
  expect(await browser.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).scope)).toBe(site);
  expect(workshop.fetched(/wasm|webllm|wllama|encoder/)).toEqual([]);

  workshop.stopServers();
  await page.goto(`${site}index.html?from=home-screen`);
  expect((await assistant.ask('Is there parking?')).text).toContain('free parking');
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
});

test('a real model words an answer after a new build and a reload with the server stopped', async ({
  page,
  workshop,
  assistant,
}) => {
  test.setTimeout(300_000);
  await workshop.useRealModels();
  await page.goto(await workshop.site());
  await assistant.ask('When are you open?');
  await assistant.prepare();

  await workshop.addPassages(wifi('$2'));
  await workshop.build();
  expect(await update(page)).toBe('activated');
  workshop.stopServers();
  const warnings: string[] = [];
  page.context().on('console', (message) => message.text().startsWith('Scout') && warnings.push(message.text()));
  await page.addInitScript(() =>
    document.addEventListener('scout-model', ({ detail }) => Object.assign(window, { active: detail.active })),
  );
  await page.getByRole('button', { name: 'Load the new version' }).click();

  // With no `prepare`, since a stored model starts unasked.
  await page.waitForFunction('window.active', undefined, { polling: 200, timeout: 200_000 });
  await expect(assistant.questions).toHaveText(['When are you open?']);
  let answer: Answer | undefined;
  for (const question of ['How far do you deliver?', 'Do you make wedding cakes?', 'How are orders packed?']) {
    if ((answer = await assistant.ask(question)).kind === 'generated') break;
  }
  expect(answer).toMatchObject({ kind: 'generated', runtime: 'cpu' });
  expect((await assistant.ask('Is there wifi?')).sources).toMatchObject([{ text: 'The wifi costs $2.' }]);
  expect(workshop.fetched(/\.gguf\.1\.bin/)).toHaveLength(1);
  expect(warnings).toEqual([]);
});

test('a new build is taken whole or not at all', async ({ page, workshop, assistant }) => {
  await workshop.addPassages(wifi('$1'));
  await page.goto(await workshop.site());
  await installed(page);
  await assistant.ask('Is there parking?');
  const price = async (): Promise<string> => (await assistant.ask('Is there wifi?')).text;

  await test.step('an upload that is half done is refused', async () => {
    const manifest = join(workshop.out, 'scout.json');
    const old = await readFile(manifest);
    await workshop.addPassages(wifi('$2'));
    await workshop.build();
    await writeFile(manifest, old);
    expect(await update(page)).toBe('redundant');
    await page.reload();
    expect(await price()).toContain('$1');
  });

  await test.step('an open page has it from the next question, even offline, and keeps its draft', async () => {
    await assistant.box.fill('And on Sun');
    await workshop.addPassages(wifi('$3'));
    await workshop.build();
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(page.getByRole('button', { name: 'Load the new version' })).toBeVisible();
    await assistant.audit('update');
    workshop.intercept = (_, response) => !!response.destroy();
    expect(await price()).toContain('$3');
    await expect(assistant.box).toHaveValue('And on Sun');
    workshop.intercept = undefined;
    await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Load the new version' }).click()]);
    await expect(assistant.box).toHaveValue('And on Sun');
    expect(await price()).toContain('$3');
  });

  await test.step('a returning visitor gets it unasked, with the conversation', async () => {
    await workshop.addPassages(wifi('$4'));
    await workshop.build();
    const { packages } = JSON.parse(await readFile(join(workshop.out, 'scout.json'), 'utf8'));
    const opened = page
      .context()
      .waitForEvent(
        'response',
        (response) => response.url().endsWith(packages[0].bundle) && response.fromServiceWorker(),
      );
    await page.reload();
    await opened;
    await assistant.box.click();
    expect(await price()).toContain('$4');
    await expect(assistant.questions.first()).toHaveText('Is there parking?');
  });

  await test.step('the build before is dropped once no page is of it', async () => {
    // The last page may have had the new knowledge from the network, and so still be of the build before.
    await expect(async () => {
      await page.reload();
      await expect.poll(() => page.evaluate(() => caches.keys()), { timeout: 3000 }).toHaveLength(1);
    }).toPass({ timeout: 45_000 });
  });
});

test('the owner’s other pages in its folder are left to the network', async ({ page, workshop, assistant }) => {
  const site = await workshop.site();
  await page.goto(site);
  await installed(page);
  await writeFile(join(workshop.out, 'own.html'), await workshop.tags('open'));
  expect((await page.goto(`${site}own.html`))!.fromServiceWorker()).toBe(false);
  await assistant.ask('Is there parking?');
  expect(workshop.fetched(/scout\.js$/)).toHaveLength(1);
});

test('a returning visitor’s first question has the new price, before the service worker has', async ({
  page,
  workshop,
  assistant,
}) => {
  await workshop.addPassages(wifi('$1'));
  await page.goto(await workshop.site());
  await installed(page);
  await workshop.addPassages(wifi('$2'));
  await workshop.build();
  workshop.intercept = ({ url }, response) => url!.includes('scout-sw') && !!response.writeHead(503).end();
  await page.reload();
  expect((await assistant.ask('Is there wifi?')).text).toContain('$2');
});

test('an embed that has been open for a while has the new price', async ({ page, workshop, assistant }) => {
  await workshop.addPassages(wifi('$1'));
  await page.goto(await workshop.embed('open'));
  expect((await assistant.ask('Is there wifi?')).text).toContain('$1');
  await workshop.addPassages(wifi('$2'));
  await workshop.build();
  await page.clock.setSystemTime(Date.now() + 120_000);
  expect((await assistant.ask('Is there wifi?')).text).toContain('$2');
  expect(workshop.fetched(/bundle-/)).toHaveLength(2);
});

test('a new build with the owner’s own page removes the app', async ({ page, workshop }) => {
  await page.goto(await workshop.site());
  await installed(page);
  await writeFile(join(workshop.out, 'index.html'), '<title>Our own page</title>');
  await workshop.build();
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await expect(page).toHaveTitle('Our own page');
  // The app's page may have registered the worker again as it left, which the next visit undoes.
  await page.reload();
  await expect(page).toHaveTitle('Our own page');
  await expect.poll(() => page.evaluate(leftBehind)).toBe(0);
});

test('the app gives way to another page in its place, and is erased only if that lasts', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  await page.goto(await workshop.site());
  await installed(page);
  const daysLater = (days: number): Promise<void> =>
    context.serviceWorkers()[0]!.evaluate((now) => void (Date.now = () => now), Date.now() + days * 24 * 3600_000);
  const replace = async (title: string): Promise<void> => {
    workshop.intercept = (_, response) =>
      !!response.writeHead(200, { 'Content-Type': 'text/html' }).end(`<title>${title}</title>`);
    await page.reload();
    await expect(page).toHaveTitle(title);
  };
  const expectApp = async (): Promise<void> => {
    await page.reload();
    expect((await assistant.ask('Is there parking?')).text).toContain('free parking');
  };

  await replace('Back soon');
  workshop.intercept = (_, response) => !!response.destroy();
  await expectApp();
  workshop.intercept = undefined;
  await expectApp();

  await daysLater(8);
  await replace('Our own page');
  expect(await page.evaluate(leftBehind)).toBe(2);
  await daysLater(16);
  await replace('Our own page');
  await expect.poll(() => page.evaluate(leftBehind)).toBe(0);
});

test('an owner’s edited copy of the app’s page is no app, and stays put', async ({ page, workshop, assistant }) => {
  await page.goto(await workshop.site());
  await installed(page);
  const path = join(workshop.out, 'index.html');
  await writeFile(path, (await readFile(path, 'utf8')).replace(/<meta name="generator".*?>/, '<meta id="own">'));
  await page.reload();
  await expect(page.locator('#own')).toBeAttached();
  await workshop.build();
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await expect.poll(() => page.evaluate(leftBehind)).toBe(0);
  const loads = workshop.fetched(/scout-app/).length;
  await page.reload({ waitUntil: 'networkidle' });
  await assistant.ask('Is there parking?');
  expect(workshop.fetched(/scout-app/)).toHaveLength(loads + 1);
  expect(await page.evaluate(leftBehind)).toBe(0);
});

test('a build on the network is preferred to an older one that is stored', async ({ page, workshop, assistant }) => {
  await page.goto(await workshop.site());
  await installed(page);
  await assistant.ask('Is there parking?');
  await workshop.addPassages(wifi('$2'));
  await workshop.build();
  expect(await update(page)).toBe('activated');
  await expect(page.getByRole('button', { name: 'Load the new version' })).toBeVisible();
  await workshop.addPassages(wifi('$3'));
  await workshop.build();
  expect((await assistant.ask('Is there wifi?')).text).toContain('$3');
});
