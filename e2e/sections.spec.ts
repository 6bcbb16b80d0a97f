import { expect, test } from './fixtures.ts';
import { SEARCH_MODELS, type Workshop } from './workshop.ts';

/** It shares no word with its answer. */
const PARAPHRASE = 'how do I get rid of the program';
const OFFER = /^Download better search \(\d\d MB\)/;
const LOADED = { timeout: 60_000 };

test.use({ viewport: { width: 375, height: 667 } });
test.beforeEach(({ workshop }) => workshop.useManual());

async function hostSearchModels(workshop: Workshop): Promise<void> {
  for (const name of SEARCH_MODELS) await workshop.selfHost(name);
}

test('an excerpt has its steps, code to copy, a row’s columns, a mark and the rest behind More', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto(await workshop.embed('open'));
  const last = assistant.answers.last();

  await assistant.ask('how do i install on macos');
  await expect(last.locator('ol > li')).toHaveCount(3);
  await expect(last.locator('mark')).toHaveCount(0);
  await expect(last.getByRole('link', { name: 'Install on macOS' })).toBeInViewport();
  await last.getByRole('button', { name: /code/ }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('brew install tidewater');

  await assistant.ask('does the community edition have an audit log');
  await expect(last.locator('.verdict')).toHaveText('No');
  await expect(last.getByRole('row')).toHaveText([/Feature\s*Audit log/, /Community\s*No/, /Enterprise\s*Yes/]);

  await assistant.ask('when are invoices due');
  await expect(last.locator('mark')).toHaveText('Invoices are sent each January, and are due within thirty days.');
  await expect(last).not.toContainText('Support is given by email');
  await last.getByRole('button', { name: 'More' }).click();
  await expect(last).toContainText('Support is given by email');
  await assistant.audit('excerpts');
});

test('an excerpt’s link opens the page at the sentence', async ({ page, workshop, assistant }) => {
  const filler = '<p style="height: 3000px">Terms of support</p>';
  const sentence = '<p id="due">Invoices are sent each January, and are due within thirty days.</p>';
  await page.goto(await workshop.page(filler + sentence + filler + (await workshop.tags())));
  await assistant.button('Ask a question').click();
  await assistant.ask('when are invoices due');
  await assistant.answers.getByRole('link', { name: 'Terms of support' }).click();
  await expect(page).toHaveURL(/\/editions#terms-of-support/);
  await expect(page.locator('#due')).toBeInViewport();
});

test('markup in a document stays text', async ({ page, workshop, assistant }) => {
  const code = '<img src=x onerror="document.title=1">';
  const text = `Paste this [banner](javascript:alert(1)) snippet:\n\n~~~\n${code}\n~~~`;
  await workshop.addPassages({ id: 'banner', title: 'Banner snippet', text });
  await page.goto(await workshop.embed('open'));
  await assistant.ask('what is the banner snippet');
  await expect(assistant.answers.locator('pre')).toHaveText(code);
  await expect(assistant.answers.locator('img, a[href^=javascript]')).toHaveCount(0);
});

test('when unsure it lists sections and offers the search models alone, which then answer', async ({
  page,
  workshop,
  assistant,
}) => {
  await workshop.configure({ models: { cpu: undefined } });
  await hostSearchModels(workshop);
  await page.goto(await workshop.embed('open'));
  const requests: string[] = [];
  page.context().on('request', (request) => requests.push(request.url()));

  await assistant.ask('is there a rule for sql injection');
  const related = assistant.answers.locator('[part=related] > li');
  await expect(related.getByRole('link')).toHaveCount(3);
  await related.getByRole('button', { name: 'More' }).first().click();
  await expect(related.first().getByRole('button', { name: 'Less' })).toBeVisible();
  await expect(assistant.button(OFFER)).toBeVisible();
  await assistant.audit('related');

  await assistant.reset();
  expect((await assistant.ask(PARAPHRASE)).stance).toBe('unknown');
  expect(workshop.fetched(/\.onnx/)).toEqual([]);
  await assistant.button(OFFER).click();
  await expect(assistant.answers.last().locator('[part=heading]')).toContainText('Uninstalling', LOADED);
  expect(workshop.fetched(/\.onnx/)).toHaveLength(2);
  expect(requests.filter((url) => url.includes('.gguf'))).toEqual([]);
});

test('an owner can have the search models load without asking', async ({ page, workshop, assistant }) => {
  await workshop.configure({ models: { autoload: true } });
  await hostSearchModels(workshop);
  await page.goto(await workshop.embed('open'));
  await expect.poll(() => workshop.fetched(/\.onnx/).length, LOADED).toBe(2);
  await expect
    .poll(async () => (await assistant.reset(), await assistant.ask(PARAPHRASE)).sources[0]?.id, LOADED)
    .toBe('install/uninstalling');
});

test('under Save-Data the visitor is asked all the same', async ({ page, workshop, assistant }) => {
  await workshop.configure({ models: { autoload: true } });
  await hostSearchModels(workshop);
  await page.addInitScript(() => Object.defineProperty(navigator, 'connection', { value: { saveData: true } }));
  await page.goto(await workshop.embed('open'));
  await assistant.ask(PARAPHRASE);
  await expect(assistant.button(OFFER)).toBeVisible();
  expect(workshop.fetched(/\.onnx/)).toEqual([]);
});

test('under scout dev, search is by words until the vectors are made', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  let release!: () => void;
  const made = new Promise<void>((resolve) => (release = resolve));
  let requests = 0;
  await context.route(/vectors-/, async (route) => {
    if (++requests <= 2) return route.fulfill({ status: 202 });
    await made;
    await route.continue();
  });
  await page.goto(await workshop.dev());
  await assistant.ask(PARAPHRASE);
  await assistant.button(OFFER).click();
  await expect.poll(() => requests, LOADED).toBe(3);
  expect((await assistant.ask('when are invoices due')).text).toContain('thirty days');
  const found = async (): Promise<string[]> => {
    await assistant.reset();
    const { sources, related = [] } = await assistant.ask(PARAPHRASE);
    return [...sources, ...related].map(({ id }) => id);
  };
  expect(await found()).toEqual([]);
  release();
  await expect.poll(found, LOADED).toContain('install/uninstalling');
});
