import { createHash } from 'node:crypto';
import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { DEFAULT_ENCODER, SEARCH_FILES, HUB_URL } from '../src/core/models/catalogue.ts';
import { cacheDir } from '../src/owner/files/cache-folder.ts';
import { Assistant, expect, test, testWithProfile } from './fixtures.ts';
import type { Workshop } from './workshop.ts';

// The real encoder stands for any model: it comes the same way, and starts in a second.
const OFFER = /^Download 2\d MB$/;
const WEIGHTS = /\.onnx/;
const SENT = 10_000_000;

test.beforeEach(({ workshop }) => workshop.configure({ models: { encoder: DEFAULT_ENCODER } }));

/** The next request for the weights gets their start, and then nothing. Resolves to that response. */
function stall(workshop: Workshop): Promise<ServerResponse> {
  return new Promise((resolve) => {
    workshop.intercept = ({ url }, response) => {
      if (!WEIGHTS.test(url!)) return false;
      workshop.intercept = undefined;
      void readFile(cacheDir('models', DEFAULT_ENCODER, SEARCH_FILES.model)).then((weights) => {
        response.writeHead(200, { 'Access-Control-Allow-Origin': '*', 'Content-Length': weights.length });
        response.write(weights.subarray(0, SENT));
        resolve(response);
      });
      return true;
    };
  });
}

async function expectStored(assistant: Assistant): Promise<void> {
  await expect(assistant.element.locator('.card')).toBeHidden();
  await assistant.button('Models and storage').click();
  await expect(assistant.element.getByRole('listitem').filter({ hasText: DEFAULT_ENCODER })).toContainText(
    'Improves search · 24 MB',
  );
}

test.describe('from the owner’s origin', () => {
  test.beforeEach(({ workshop }) => workshop.selfHost(DEFAULT_ENCODER));

  test('a download pauses and resumes, loads unasked next time, and can be deleted', async ({
    page,
    workshop,
    assistant,
  }) => {
    void stall(workshop);
    await page.goto(await workshop.embed('open'));
    await expect(assistant.button(OFFER)).toBeVisible();
    expect(workshop.fetched(/\.(onnx|wasm|bin)/)).toEqual([]);
    await assistant.button(OFFER).click();
    await expect(assistant.element).toContainText(/Downloading 1\d MB of 2\d MB/);
    await assistant.audit('downloading');
    await assistant.button('Pause').click();
    await expect(assistant.button('Resume')).toBeFocused();
    await assistant.audit('paused');
    await assistant.button('Resume').click();
    await expectStored(assistant);
    expect(workshop.fetched(WEIGHTS).map(({ range }) => range)).toEqual([undefined, `bytes=${SENT - 1}-`]);

    await page.reload();
    await expect.poll(() => workshop.fetched(/\.wasm/).length).toBe(2);
    await assistant.ask('Is there parking?');
    await expectStored(assistant);
    expect(workshop.fetched(WEIGHTS)).toHaveLength(2);
    await assistant.audit('storage');

    await assistant.button(`Delete: ${DEFAULT_ENCODER}`).click();
    await expect(assistant.element).toContainText('No model is stored.');
    await expect(assistant.button(OFFER)).toBeVisible();
    expect((await assistant.ask('Is there parking?')).text).toContain('free parking');
  });

  test('a lost connection is tried again from where it broke', async ({ page, workshop, assistant }) => {
    const stalled = stall(workshop);
    await page.goto(await workshop.embed('open'));
    await assistant.button(OFFER).click();
    await expect(assistant.element).toContainText(/Downloading 1\d MB/);
    (await stalled).destroy();
    await expect(assistant.element).toContainText('Connection lost');
    await assistant.audit('interrupted');
    await assistant.button('Try again').click();
    await expectStored(assistant);
    expect(workshop.fetched(WEIGHTS)[1]!.range).toMatch(/^bytes=\d{7,}-$/);
  });

  test('a download follows the visitor to the next page', async ({ page, workshop, assistant }) => {
    void stall(workshop);
    const url = await workshop.embed('open');
    await page.goto(url);
    await assistant.button(OFFER).click();
    await expect(assistant.element).toContainText(/Downloading 1\d MB/);
    await page.goto(`${url}next`);
    await expect.poll(() => workshop.fetched(/\.wasm/).length).toBe(1);
    await expectStored(assistant);
    expect(workshop.fetched(WEIGHTS)[1]!.range).toMatch(/^bytes=\d{7,}-$/);
  });

  test('a file with the wrong digest is neither used nor kept', async ({ page, workshop, assistant }) => {
    const url = await workshop.embed('open');
    const path = join(workshop.out, 'models', DEFAULT_ENCODER, SEARCH_FILES.model);
    const weights = await readFile(path);
    await writeFile(path, Buffer.from(weights).fill(1, SENT, SENT + 1));
    await page.goto(url);
    await assistant.button(OFFER).click();
    await expect(assistant.element.getByRole('alert')).toContainText('was damaged');
    await assistant.audit('failed');
    expect(workshop.fetched(/\.wasm/)).toEqual([]);

    await writeFile(path, weights);
    await assistant.button('Try again').click();
    await expect.poll(() => workshop.fetched(/\.wasm/).length).toBe(1);
    await expectStored(assistant);
    expect(workshop.fetched(WEIGHTS).map(({ range }) => range)).toEqual([undefined, undefined]);
  });

  test('two tabs download it once', async ({ page, context, workshop, assistant }) => {
    const other = new Assistant(await context.newPage());
    const url = await workshop.embed('open');
    await Promise.all([page.goto(url), other.page.goto(url)]);
    await Promise.all([assistant.prepare(), other.prepare()]);
    expect(workshop.fetched(WEIGHTS)).toHaveLength(1);
  });

  test('with the disk full, it still serves this visit', async ({ page, context, workshop, assistant }) => {
    await page.goto(await workshop.embed('open'));
    const browser = await context.newCDPSession(page);
    await browser.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize: 12e6 });
    await assistant.prepare();
    expect((await assistant.ask('Is there parking?')).text).toContain('free parking');
    await expect(assistant.element.getByRole('alert')).toContainText('no room to keep the model');
    await page.reload();
    await expect(assistant.button(OFFER)).toBeVisible();
  });

  test('a double click starts one download, whose pause a reload remembers', async ({ page, workshop, assistant }) => {
    void stall(workshop);
    await page.goto(await workshop.embed('open'));
    await assistant.button(OFFER).dblclick();
    await expect(assistant.element).toContainText(/Downloading 10 MB/);
    await assistant.button('Pause').dblclick();
    await expect(assistant.element).toContainText(/Paused at 10 MB of 2\d MB/);
    await page.reload();
    await expect(assistant.element).toContainText(/Paused at 10 MB of 2\d MB/);
    expect(workshop.fetched(WEIGHTS)).toHaveLength(1);
    await assistant.button('Resume').dblclick();
    await expectStored(assistant);
  });

  test('a second tab shows the download, and can pause it or delete it', async ({
    page,
    context,
    workshop,
    assistant,
  }) => {
    void stall(workshop);
    const url = await workshop.embed('open');
    await page.goto(url);
    await assistant.button(OFFER).click();
    await expect(assistant.element).toContainText(/Downloading 10 MB/);
    const other = new Assistant(await context.newPage());
    await other.page.goto(url);
    await expect(other.element).toContainText(/Downloading 10 MB/);
    await other.button('Pause').click();
    await expect(assistant.element).toContainText('Paused at 10 MB');
    expect(workshop.fetched(WEIGHTS)).toHaveLength(1);

    const stalled = stall(workshop);
    await assistant.button('Resume').click();
    await stalled;
    await other.button('Models and storage').click();
    await other.button(`Delete: ${DEFAULT_ENCODER}`).click();
    await expect(other.element).toContainText('No model is stored.');
    await assistant.button(OFFER).click();
    await expectStored(assistant);
    expect(workshop.fetched(WEIGHTS).at(-1)!.range).toBeUndefined();
  });

  test('a tab that is killed during a download bars nothing', async ({ page, context, workshop, assistant }) => {
    void stall(workshop);
    const url = await workshop.embed('open');
    await page.goto(url);
    await assistant.button(OFFER).click();
    await expect(assistant.element).toContainText(/Downloading 10 MB/);
    (await context.newCDPSession(page)).send('Page.crash').catch(() => undefined);
    await page.waitForEvent('crash');
    await page.close();
    const next = new Assistant(await context.newPage());
    await next.page.goto(url);
    await expect.poll(() => workshop.fetched(/\.wasm/).length).toBe(1);
    await expectStored(next);
  });

  for (const [fault, file, status, words] of [
    ['no connection', WEIGHTS, 0, 'Check that you are online'],
    ['a 503', WEIGHTS, 503, 'server is having trouble'],
    ['a 404', WEIGHTS, 404, 'not where this site expects it'],
    ['a script that does not arrive', /web-search-models/, 0, 'Part of the assistant did not arrive'],
    ['a loader that does not arrive', /ort-wasm.*\.js/, 0, 'Part of the assistant did not arrive'],
    ['WebAssembly that does not arrive', /\.wasm/, 0, 'Part of the assistant did not arrive'],
  ] as const) {
    test(`${fault} is named, and can be tried again`, async ({ page, workshop, assistant }) => {
      workshop.intercept = ({ url }, response) =>
        file.test(url!) &&
        !!(status ? response.writeHead(status, { 'Access-Control-Allow-Origin': '*' }).end() : response.destroy());
      await page.goto(await workshop.embed('open'));
      await assistant.button(OFFER).click();
      await expect(assistant.element.getByRole('alert')).toContainText(words);
      workshop.intercept = undefined;
      await assistant.button('Try again').click();
      await expectStored(assistant);
    });
  }

  test('a try that gets nothing more gives up, even after "Not now"', async ({ page, workshop, assistant }) => {
    const stalled = stall(workshop);
    await page.goto(await workshop.embed('open'));
    await assistant.button('Not now').click();
    await assistant.type('Can I rent a kayak?');
    await assistant.button(/^Download better search/).click();
    await expect(assistant.element).toContainText(/Downloading 10 MB/);
    workshop.intercept = ({ url }, response) => WEIGHTS.test(url!) && !!response.destroy();
    (await stalled).destroy();
    await expect(assistant.element).toContainText('Connection lost');
    await assistant.button('Try again').click();
    await expect(assistant.element.getByRole('progressbar')).toBeHidden();
    await expect(assistant.element.getByRole('alert')).toContainText('The connection failed');
  });

  test('if the code that offers models does not arrive, the panel says so', async ({ page, workshop, assistant }) => {
    workshop.intercept = ({ url }, response) => url!.includes('loader-') && !!response.destroy();
    await page.goto(await workshop.embed('open'));
    await expect(assistant.element.getByRole('alert')).toContainText('did not arrive');
    workshop.intercept = undefined;
    await assistant.button('Try again').click();
    await expect(assistant.button(OFFER)).toBeVisible();
  });

  testWithProfile('deleting frees the disk at once, the runtime’s code too', async ({ page, workshop, assistant }) => {
    const onDisk = async (): Promise<number> => {
      const folder = join(workshop.root, 'profile/Default');
      const paths = (await readdir(folder, { recursive: true })).filter((path) => path.includes('CacheStorage'));
      const sizes = paths.map(async (path) => (await stat(join(folder, path)).catch(() => undefined))?.size ?? 0);
      return (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
    };
    const counted = () => page.evaluate(async () => (await navigator.storage.estimate()).usage);
    await page.goto(await workshop.site());
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.reload();
    await assistant.prepare();
    await expect.poll(onDisk).toBeGreaterThan(35e6);
    await assistant.button('Models and storage').click();
    await assistant.button(`Delete: ${DEFAULT_ENCODER}`).click();
    await assistant.button('Delete: Code that runs the models').click();
    await expect(assistant.element).toContainText('No model is stored.');
    await expect.poll(onDisk).toBeLessThan(3e6);
    await expect.poll(counted).toBeLessThan(3e6);
  });
});

test('a file from the hub is held to the digest that the hub lists', async ({ page, context, workshop, assistant }) => {
  const url = await workshop.embed('open');
  const file = (path: string): string => cacheDir('models', DEFAULT_ENCODER, path);
  const weights = await readFile(file(SEARCH_FILES.model));
  const referrers: string[] = [];
  let oid = '0'.repeat(64);
  // A fake, within the test's own process.
  await context.route(`${HUB_URL}/**`, (route) => {
    referrers.push(route.request().headers().referer ?? '');
    const [, path] = route.request().url().split('/resolve/main/');
    const headers = { 'Access-Control-Allow-Origin': '*' };
    const listing = [{ path: SEARCH_FILES.model, size: weights.length, lfs: { oid } }];
    return route.fulfill(path ? { path: file(path), headers } : { json: listing, headers });
  });
  await page.goto(url);
  await expect(assistant.prepare()).rejects.toThrow('No model could be loaded');
  oid = createHash('sha256').update(weights).digest('hex');
  await assistant.prepare();
  await expectStored(assistant);
  expect(new Set(referrers)).toEqual(new Set(['']));
});
