import type { Page } from '@playwright/test';
import { Assistant, expect, test } from './fixtures.ts';

const QUESTION = 'Do you deliver?';
const TRUTH = 'Yes, we deliver within 5 miles of the bakery.';
const LIE = 'Yes, we deliver within 900 miles by zeppelin.';

/** Records every state of the element's markup, and every message that its worker sends. */
async function recordEverything(page: Page): Promise<() => Promise<string>> {
  await page.addInitScript(() => {
    const seen: string[] = [];
    Object.assign(window, { seen });
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (init) {
      const root = attachShadow.call(this, init);
      const everything = { subtree: true, childList: true, characterData: true, attributes: true };
      new MutationObserver(() => seen.push(root.innerHTML)).observe(root, everything);
      return root;
    };
    const data = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data')!.get!;
    Object.defineProperty(MessageEvent.prototype, 'data', {
      get() {
        seen.push(`message ${JSON.stringify(data.call(this))}`);
        return data.call(this);
      },
    });
  });
  return () => page.evaluate(() => (window as unknown as { seen: string[] }).seen.join('\n'));
}

test('no question leaves the device before the visitor has been told and has agreed', async ({
  page,
  workshop,
  assistant,
}) => {
  const { endpoint, calls } = await workshop.gateway({ text: TRUTH });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await expect(assistant.element).toContainText('Your questions would leave this device');
  await assistant.audit('consent');
  expect((await assistant.ask('Do you make wedding cakes?')).kind).toBe('quoted');
  expect(calls.bodies).toEqual([]);

  await assistant.button('Allow').click();
  const notice = `Your questions leave this device for ${new URL(endpoint).host}`;
  await expect(assistant.element).toContainText(notice);
  await assistant.prepare();
  const sent = page.context().waitForEvent('request', (request) => request.postData() !== null);
  expect(await assistant.ask(QUESTION)).toMatchObject({
    kind: 'generated',
    runtime: 'hosted',
    text: TRUTH,
    attempts: 1,
  });
  expect((await sent).postDataJSON()).toMatchObject({ question: QUESTION, sources: ['delivery'] });
  expect((await sent).postData()).not.toMatch(/5 miles|you make|"topic":"[^"]/);
  await expect(assistant.answers.last()).toContainText('Worded by AI on a server');
  expect(calls.bodies).toMatchObject([{ model: 'house-model' }]);
  await page.reload();
  await expect(assistant.element).toContainText(notice);
});

for (const [manner, script] of [
  ['at once', { text: LIE }],
  ['after a true sentence', { text: `${TRUTH} We also deliver 900 miles by zeppelin.` }],
  ['in an error', { text: LIE, status: 500 }],
] as const) {
  test(`a lie told ${manner} never reaches the page`, async ({ page, workshop, assistant }) => {
    const { endpoint, calls } = await workshop.gateway(script);
    const recording = await recordEverything(page);
    await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
    await assistant.prepare();
    const answer = await assistant.ask(QUESTION);
    await expect(assistant.answers).toContainText('within 5 miles');

    expect(calls.bodies.length).toBeGreaterThan(0);
    expect(JSON.stringify(answer)).not.toContain('zeppelin');
    const seen = await recording();
    expect(seen).toMatch(/^message .*within 5 miles/m);
    expect(seen).toContain('class="bubble"');
    expect(seen).not.toMatch(/zeppelin|900 miles/);
  });
}

test('scout dev shows the owner an answer’s trace, which has no draft of a gateway’s', async ({
  page,
  workshop,
  assistant,
}) => {
  const { endpoint } = await workshop.gateway({ text: LIE });
  await page.goto(await workshop.dev());
  await assistant.element.evaluate((element, url) => element.setAttribute('endpoint', url), endpoint);
  await assistant.prepare();
  expect(JSON.stringify(await assistant.ask(QUESTION))).not.toContain('zeppelin');
  await page.getByText('Owner’s trace (1)').click();
  const trace = page.locator('.owner article');
  await expect(trace.getByRole('heading')).toHaveText(QUESTION);
  await expect(trace).toContainText(/runtime: hosted.*plan [\d.]+ m?s.*compose [\d.]+ m?s.*sources: delivery/);
  await expect(page.getByText('zeppelin')).toHaveCount(0);
});

test('markup from a model stays text', async ({ page, workshop, assistant }) => {
  const text = 'The wifi network is <b data-injected>crumb</b> and it is free.';
  const rest = 'The signal is best at the tables by the window, and does not reach the garden.';
  await workshop.addPassages({ id: 'wifi', title: 'What is the wifi network?', text: `${text} ${rest}` });
  const { endpoint } = await workshop.gateway({ text });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  expect((await assistant.ask('What is the wifi network?')).kind).toBe('generated');
  await expect(assistant.answers.locator('.bubble')).toContainText('<b data-injected>');
  await expect(page.locator('[data-injected]')).toHaveCount(0);
});

test('the deadline ends generation', async ({ page, workshop, assistant }) => {
  const { endpoint, calls } = await workshop.gateway({ text: 'Yes, we', hang: true }, { deadline: 2 });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  const [worker] = page.workers();
  const answer = await assistant.ask(QUESTION);
  expect(answer).toMatchObject({ kind: 'quoted', sources: [{ id: 'delivery' }], trace: { ended: 'deadline' } });
  await expect.poll(() => calls.abandoned).toBe(1);
  expect(page.workers()).toEqual([worker]);
});

test('the source shows at once, and the stop button ends generation', async ({ page, workshop, assistant }) => {
  const { endpoint, calls } = await workshop.gateway({ text: 'Yes, we', hang: true }, { deadline: 120 });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  const [worker] = page.workers();
  const answer = assistant.ask(QUESTION);
  await expect(assistant.answers).toContainText('within 5 miles');
  await expect.poll(() => calls.bodies.length).toBe(1);
  await assistant.button('Stop').click();
  expect(await answer).toMatchObject({ kind: 'quoted', trace: { ended: 'stopped' } });
  await expect.poll(() => calls.abandoned).toBe(1);
  await expect(assistant.button('Send')).toBeVisible();
  expect(page.workers()).toEqual([worker]);
});

test('a worker that ignores the deadline is replaced, and the next runtime offered', async ({
  page,
  workshop,
  assistant,
}) => {
  await workshop.configure({ models: { cpu: 'SmolLM2-135M' } });
  const { endpoint } = await workshop.gateway({ text: TRUTH }, { deadline: 1 });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  const worker = page.workers()[0]!;
  // As a model does whose prefill never returns.
  await worker.evaluate(() => {
    self.fetch = () => {
      for (;;);
    };
  });
  const closed = worker.waitForEvent('close');
  expect(await assistant.ask(QUESTION)).toMatchObject({ kind: 'quoted', trace: { ended: 'deadline' } });
  await closed;
  await expect(assistant.button(/^Download 1\d\d MB$/)).toBeVisible();
  expect((await assistant.ask('Is there parking?')).text).toContain('free parking');
});

test('a worker that has died is replaced, and the question in hand is answered', async ({
  page,
  workshop,
  assistant,
}) => {
  await workshop.configure({ deadline: 1 });
  await page.goto(await workshop.embed('open'));
  await assistant.ask('Is there parking?');
  const worker = page.workers()[0]!;
  await Promise.all([worker.waitForEvent('close'), worker.evaluate(() => void setTimeout(() => self.close()))]);
  expect((await assistant.ask(QUESTION)).text).toContain('within 5 miles');
});

test('consent to the server can be withdrawn', async ({ page, workshop, assistant }) => {
  const { endpoint, calls } = await workshop.gateway({ text: TRUTH });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  await assistant.button('Models and storage').click();
  await assistant.button(/^Turn off/).click();
  await expect(assistant.element).toContainText('Your questions stay on this device');
  await page.reload();
  await expect(assistant.button('Allow')).toBeVisible();
  expect((await assistant.ask(QUESTION)).kind).toBe('quoted');
  expect(calls.bodies).toEqual([]);
});

test('when the server fails, the next runtime is offered and not downloaded', async ({ page, workshop, assistant }) => {
  await workshop.configure({ models: { cpu: 'SmolLM2-135M' } });
  const { endpoint, calls } = await workshop.gateway({ status: 500 });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  expect(await assistant.ask(QUESTION)).toMatchObject({ kind: 'quoted', trace: { ended: 'error' } });
  await expect(assistant.button(/^Download 1\d\d MB$/)).toBeVisible();
  expect(calls.bodies).toHaveLength(3);
  expect(workshop.fetched(/wllama/)).toEqual([]);
});

test('an outage costs neither the consent nor the way back', async ({ page, context, workshop, assistant }) => {
  const { endpoint } = await workshop.gateway({ text: TRUTH });
  const cut = () => context.route(`${endpoint.replace(/\/$/, '')}/**`, (route) => route.abort());
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  await cut();
  expect((await assistant.ask(QUESTION)).trace.ended).toBe('error');
  await context.unrouteAll();
  expect((await assistant.ask(QUESTION)).runtime).toBe('hosted');

  await cut();
  await page.reload();
  await expect(assistant.element.getByRole('alert')).toContainText('AI server is not answering');
  await context.unrouteAll();
  expect((await assistant.ask(QUESTION)).runtime).toBe('hosted');
  await expect(assistant.element.locator('.card')).toBeHidden();
  await page.reload();
  await expect(assistant.element).toContainText('Your questions leave this device');
});

test('turning the server off reaches other tabs, and survives being offline', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  const { endpoint, calls } = await workshop.gateway({ text: TRUTH });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  const other = new Assistant(await context.newPage());
  await other.page.goto(page.url());
  await other.prepare();
  await assistant.button('Models and storage').click();
  await expect(assistant.element).toContainText('No model is stored.');
  workshop.intercept = (_, response) => !!response.writeHead(503).end();
  await assistant.button(/^Turn off/).click();
  await expect(other.element).toContainText('Your questions stay on this device');
  await expect(other.ask(QUESTION)).rejects.toThrow();
  workshop.intercept = undefined;
  expect((await other.ask(QUESTION)).kind).toBe('quoted');
  expect(calls.bodies).toEqual([]);
});
