import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { stringify } from 'yaml';
import { listSources } from '../src/core/knowledge/sources.ts';
import { loadLanguage } from '../src/core/language/language.ts';
import { readPackage } from '../src/owner/package/load-package.ts';
import { sourcesDigest, REVIEWED_FILE, STORE_FORMAT, type Entry } from '../src/owner/package/reviewed-wording.ts';
import { Assistant, expect, test } from './fixtures.ts';

test('it greets, suggests, quotes, and opens a citation’s link', async ({ page, workshop, assistant }) => {
  const site = await workshop.site();
  await page.goto(site);
  await expect(assistant.element).toContainText('Welcome to the bakery.');
  await assistant.audit('app');
  await assistant.button('Is there parking?').click();
  await expect(assistant.answers.locator('.bubble')).toContainText('free parking behind the bakery');
  await expect(assistant.answers).toContainText('Quoted from the site');

  await assistant.type('How much is the sourdough loaf?');
  const answer = assistant.answers.nth(1);
  await answer.getByRole('button', { name: 'Source 1' }).click();
  await expect(answer.getByRole('listitem')).toBeFocused();
  await expect(answer).toContainText('Sourdough loaf costs $7.');
  await expect(answer.getByRole('link')).toHaveJSProperty('href', new URL('/breads/sourdough', site).href);
});

test('a verdict has a label, a comparison a table, an unknown the contact, and a clarify choices', async ({
  page,
  workshop,
  assistant,
}) => {
  await page.goto(await workshop.embed('open'));
  await assistant.ask('Do you make wedding cakes?');
  await expect(assistant.answers.last().locator('.verdict')).toHaveText('No');
  await assistant.ask('Compare the sourdough loaf and the rye loaf');
  await expect(assistant.answers.last().getByRole('row', { name: /price/i })).toContainText(/\$7\s*\$6/);
  await assistant.audit('answers');

  await assistant.reset();
  expect((await assistant.ask('Can I rent a kayak?')).stance).toBe('unknown');
  await expect(assistant.element.getByRole('link', { name: 'Call the counter' })).toHaveAttribute(
    'href',
    'tel:+15550100',
  );
  await expect(assistant.answers).toContainText('Automatic message');
  expect((await assistant.ask('How much is the loaf?')).stance).toBe('clarify');
  await assistant.audit('clarify');
  await assistant.button(/Rye loaf/).click();
  await expect(assistant.answers.nth(2)).toContainText('$6');
});

test('the conversation and its subject survive a reload and another page, until a new one is begun', async ({
  page,
  workshop,
  assistant,
}) => {
  const url = await workshop.embed('open');
  await page.goto(url);
  await assistant.ask('What flour is in the sourdough loaf?');
  await page.reload();
  await expect(assistant.answers).toContainText('wheat');
  await page.goto(`${url}another/page`);
  expect((await assistant.ask('How much does it cost?')).text).toContain('$7');

  await assistant.button('New conversation').click();
  const stored = () =>
    page.evaluate(
      () =>
        new Promise((resolve) => {
          const opening = indexedDB.open('scout');
          opening.onsuccess = () => {
            const all = opening.result.transaction('conversations').objectStore('conversations').getAll();
            all.onsuccess = () => resolve(all.result);
          };
        }),
    );
  await expect.poll(stored).toEqual([]);
  await page.reload();
  await expect(assistant.element).toContainText('Welcome to the bakery.');
  expect((await assistant.ask('How much does it cost?')).stance).toBe('clarify');
});

test('two tabs share one conversation, and neither loses the other’s turns', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  const other = new Assistant(await context.newPage());
  const url = await workshop.embed('open');
  await Promise.all([page.goto(url), other.page.goto(url)]);
  await Promise.all(
    [assistant, other].flatMap((tab) => ['Is there parking?', 'Do you deliver?'].map((question) => tab.ask(question))),
  );
  await expect(assistant.answers).toHaveCount(4);
  await expect(other.answers).toHaveCount(4);
  await page.reload();
  await expect(assistant.answers).toHaveCount(4);
  await assistant.reset();
  await expect(other.answers).toHaveCount(0);
});

test('a database that is slow to open does not stop the answers, and keeps the later turns', async ({
  page,
  workshop,
  assistant,
}) => {
  await page.goto(await workshop.embed());
  // Every later request waits behind a deletion, which waits for this connection.
  const blocker = await page.evaluateHandle(
    () =>
      new Promise<IDBDatabase>((resolve) => {
        const opening = indexedDB.open('scout');
        opening.onsuccess = () => (indexedDB.deleteDatabase('scout').onblocked = () => resolve(opening.result));
      }),
  );
  expect((await assistant.ask('Is there parking?')).text).toContain('free parking');
  await blocker.evaluate((database) => {
    database.close();
    // Requests are served in order, so the element's has been by the time that this one is.
    return new Promise((resolve) => (indexedDB.open('scout').onsuccess = () => resolve(undefined)));
  });
  await assistant.ask('Do you deliver?');
  await page.reload();
  await assistant.button('Ask a question').click();
  await expect(assistant.questions).toHaveText(['Do you deliver?']);
});

test('markup from the owner and the visitor stays text', async ({ page, workshop, assistant }) => {
  const markup = '<img src="x" data-injected>';
  const url = 'javascript:void(0)';
  await workshop.configure({
    name: `</title>${markup} $& Sons`,
    suggestions: [markup],
    contact: { text: markup, url },
  });
  await workshop.addPassages({ id: 'wifi', title: 'Is there wifi?', text: `The wifi is ${markup} free.`, url });
  await page.goto(await workshop.site());
  await expect(page).toHaveTitle(`</title>${markup} $& Sons`);
  await assistant.button(markup).click();
  await expect(assistant.questions).toHaveText(markup);
  await assistant.ask('Can I rent a kayak?');
  await expect(assistant.answers.last().locator('.contact')).toHaveText(markup);
  await assistant.ask('Is there wifi?');
  await expect(assistant.answers.last().locator('.bubble')).toContainText(markup);
  await expect(page.locator('[data-injected], a')).toHaveCount(0);
});

test('a missing package is reported, and can be tried again', async ({ page, workshop, assistant }) => {
  workshop.intercept = ({ url }, response) =>
    url!.endsWith('scout.json') && !!response.writeHead(404, { 'Access-Control-Allow-Origin': '*' }).end();
  await page.goto(await workshop.embed('open'));
  await expect(assistant.element.getByRole('alert')).toContainText('could not be loaded');
  await expect(assistant.ask('Is there parking?')).rejects.toThrow('scout.json answered 404');
  await assistant.audit('unavailable');
  workshop.intercept = undefined;
  await assistant.button('Try again').click();
  await expect(assistant.element).toContainText('Crumb Street Bakery');
});

test('an answer that the owner has approved says so', async ({ page, workshop, assistant }) => {
  const { entities, passages, settings } = await readPackage(workshop.knowledge);
  const sources = listSources(entities, passages, await loadLanguage(settings.language));
  const text = 'You can park behind the bakery for free.';
  const entry = {
    id: 'parking',
    text,
    replaces: 'There is free parking behind the bakery.',
    sources: ['parking'],
    basis: sourcesDigest(['parking'], (id) => sources.find((source) => source.id === id)),
    reason: 'Rated down',
    model: 'house-model',
    proposed: '2026-03-01',
    scores: [0, 1],
    approved: '2026-03-02',
  } satisfies Entry;
  await writeFile(join(workshop.knowledge, REVIEWED_FILE), stringify({ format: STORE_FORMAT, reviewed: [entry] }));
  await page.goto(await workshop.embed('open'));
  expect(await assistant.ask('Is there parking?')).toMatchObject({ kind: 'reviewed', runtime: 'none' });
  await expect(assistant.answers.locator('.bubble')).toContainText(text);
  await expect(assistant.answers).toContainText('Worded by AI, approved by the site');
});

test('an answer can be copied and rated, and the page hears of everything', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const posts: string[] = [];
  context.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
  const listen = `<script>window.heard = [];
    for (const type of ['toggle', 'question', 'answer', 'unanswered', 'feedback'])
      document.addEventListener('scout-' + type, ({ detail }) => heard.push([type, detail]));</script>`;
  await page.goto(await workshop.page(listen + (await workshop.tags())));
  await assistant.button('Ask a question').click();
  const question = 'Do you make wedding cakes?';
  await assistant.type(question);
  await assistant.button('Copy').click();
  await expect(assistant.button('Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^Do you make wedding cakes\?\nNo\. We do not make wedding cakes\. Our ovens.* gladly\.$/,
  );
  await assistant.button('Not helpful').click();
  await assistant.ask('Can I rent a kayak?');

  expect(await page.evaluate('heard')).toMatchObject([
    ['toggle', { open: true }],
    ['question', { question }],
    ['answer', { question, answer: { stance: 'no' } }],
    ['feedback', { question, vote: 'down' }],
    ['question', {}],
    ['answer', {}],
    ['unanswered', { question: 'Can I rent a kayak?' }],
  ]);
  expect(posts).toEqual([]);
  await expect(assistant.element).toContainText('Your questions stay on this device');
  await page.reload();
  await assistant.button('Ask a question').click();
  await expect(assistant.button('Not helpful').first()).toHaveAttribute('aria-pressed', 'true');
});

test('with a report URL, the visitor is told, and only unanswered and rated questions are posted', async ({
  page,
  workshop,
  assistant,
}) => {
  const posts: unknown[] = [];
  const log = await workshop.serve(async (request, response) => {
    if (request.method === 'POST') posts.push(await json(request));
    response
      .writeHead(204, { 'Access-Control-Allow-Origin': '*', 'Access-Control-Allow-Headers': 'content-type' })
      .end();
  });
  await page.goto(await workshop.embed(`open about="rye" report="${log}"`));
  await expect(assistant.element).toContainText(`or that you rate are sent to ${new URL(log).host}`);
  await expect(assistant.element).not.toContainText('stay on this device');
  await assistant.ask('Is there parking?');
  await assistant.button('Helpful').dblclick();
  await expect.poll(() => posts.length).toBe(1);
  await assistant.ask('Can I rent a kayak?');
  await expect.poll(() => posts.length).toBe(2);
  await assistant.button('Helpful').first().click();
  await expect(assistant.element.locator('[aria-pressed=true]')).toHaveCount(0);

  const common = { format: 1, at: expect.stringMatching(/^\d{4}-.*Z$/), about: 'rye' };
  await expect
    .poll(() => posts)
    .toEqual([
      {
        ...common,
        type: 'feedback',
        question: 'Is there parking?',
        stance: 'stated',
        kind: 'quoted',
        sources: ['parking'],
        vote: 'up',
      },
      {
        ...common,
        type: 'unanswered',
        question: 'Can I rent a kayak?',
        stance: 'unknown',
        kind: 'notice',
        sources: [],
      },
      expect.objectContaining({ type: 'withdrawal', question: 'Is there parking?', vote: 'up' }),
    ]);
});

test('scrolling follows the conversation, but leaves a reader who has scrolled back', async ({
  page,
  workshop,
  assistant,
}) => {
  await page.goto(await workshop.embed('open'));
  const log = assistant.element.getByRole('group', { name: 'Conversation' });
  const settled = () =>
    log.evaluate(
      (node) => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(node.scrollTop)))),
    );
  for (let count = 0; count < 14; count++) await assistant.ask('How much is the rye loaf?');
  await expect(assistant.answers.last()).toBeInViewport();

  await settled();
  await log.evaluate((node) => node.scrollTo(0, 20));
  await settled();
  await assistant.ask('Do you deliver?');
  expect(await settled()).toBe(20);
  await assistant.type('When are you open?');
  await expect(assistant.answers.nth(15)).toBeInViewport();
  await page.reload();
  await expect(assistant.answers.nth(15)).toBeInViewport();
  await assistant.answers.first().getByRole('button', { name: 'Source 1' }).click();
  await expect(assistant.answers.first().getByRole('listitem')).toBeInViewport();
});

test('a renamed package’s conversation can be deleted', async ({ page, workshop, assistant }) => {
  await page.goto(await workshop.embed('open'));
  await assistant.ask('Is there parking?');
  await workshop.configure({ name: 'Crust' });
  await workshop.build();
  await page.reload();
  await assistant.button('Models and storage').click();
  await assistant.button('Delete: Conversation with Crumb Street Bakery').click();
  await expect(assistant.element).not.toContainText('Crumb Street');
  await workshop.configure({ name: 'Crumb Street Bakery' });
  await workshop.build();
  await page.reload();
  await expect(assistant.element).toContainText('Welcome to the bakery.');
});
