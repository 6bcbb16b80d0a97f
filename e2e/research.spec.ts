import { createHash } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { json, says, stall, type FakeProvider } from '../test/support/gateway/provider.ts';
import {
  answering,
  fakeAgents,
  fakeSearch,
  page as result,
  WEB_QUESTION,
  WRITTEN,
} from '../test/support/gateway/web.ts';
import { expect, test, type Assistant } from './fixtures.ts';
import type { Workshop } from './workshop.ts';

const CODE = 'open sesame';
const CHUNK = /research-controller-/;

// `scout serve` inherits it.
test.beforeAll(() => void (process.env.SCOUT_ACCESS_DIGEST = createHash('sha256').update(CODE).digest('hex')));
test.afterAll(() => void delete process.env.SCOUT_ACCESS_DIGEST);

async function gateway(workshop: Workshop, teacher: FakeProvider, search: FakeProvider, limits = {}): Promise<string> {
  const model = async (name: string, { listener }: FakeProvider) => ({
    type: 'openai',
    model: name,
    url: await workshop.serve(listener),
  });
  const student = fakeAgents({ triage: (asked) => (asked.includes('Page 2') ? 'No idea.' : undefined) });
  const cascade = { teacher: await model('large', teacher), fallback: await model('small', student), store: true };
  const research = { search: { type: 'searxng', url: await workshop.serve(search.listener) } };
  return (await workshop.gateway({}, { research, cascade, limits })).endpoint;
}

async function offer(assistant: Assistant, question = WEB_QUESTION, label = 'Search the web'): Promise<void> {
  expect((await assistant.ask(question)).stance).toBe('unknown');
  await assistant.button(label).last().click();
}

test('the search is offered again once a gateway that was down is back', async ({ page, workshop, assistant }) => {
  const endpoint = await gateway(workshop, fakeAgents(), fakeSearch());
  await page.route('**/status', (route) => route.abort());
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.ask(WEB_QUESTION);
  await expect(assistant.button('Search the web')).toHaveCount(0);
  await page.unroute('**/status');
  await assistant.ask('Can I rent a kayak?');
  await expect(assistant.button('Search the web')).toHaveCount(2);
});

test('a visitor is told what a search sends, watches its steps, and keeps its answer', async ({
  page,
  workshop,
  assistant,
}) => {
  let writing: ServerResponse | undefined;
  const teacher = fakeAgents({ writer: () => (response) => (writing = response) });
  const marked = { ...result(0), title: '<b data-injected>Tower</b> facts' };
  const search = answering(() => json(200, { results: [marked, result(1), result(2)] }));
  const endpoint = await gateway(workshop, teacher, search);
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.button('Not now').click();
  await assistant.ask('Do you deliver?');
  await assistant.ask(WEB_QUESTION);
  await expect(assistant.button('Search the web')).toHaveCount(1);
  expect(workshop.fetched(CHUNK)).toEqual([]);

  await assistant.button('Search the web').click();
  const inquiry = assistant.element.getByRole('group', { name: 'Search the web' });
  await expect(inquiry).toContainText(`would leave your device for ${new URL(endpoint).host}`);
  await expect(inquiry).toContainText('also kept there to train');
  await expect(inquiry).toBeFocused();
  expect(workshop.fetched(CHUNK)).toHaveLength(1);
  expect(teacher.seen).toEqual([]);
  await assistant.audit('web-offer');

  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  const steps = inquiry.getByRole('listitem');
  await expect(steps).toHaveCount(10);
  await expect(steps.first()).toHaveText(/Planning\s+Teacher/);
  await expect(steps.filter({ hasText: /Sorting.*Page 1/s })).toHaveText(/Uncertified\s+Student 100%/);
  await expect(steps.filter({ hasText: /Sorting.*Page 2/s })).toHaveText(/Escalated\s+Teacher/);
  await expect(assistant.element).toContainText('Questions that you search the web for are sent to');
  await assistant.audit('web-steps');

  await expect.poll(() => writing).toBeDefined();
  says(WRITTEN)(writing!);
  const answer = assistant.element.locator('[data-kind=web]');
  await expect(answer).toContainText(/From the web, not this site.*330 metres tall.*276 metres/s);
  await expect(answer.locator('.kind')).toBeInViewport();
  await expect(assistant.element.getByRole('status')).toContainText('330 metres');
  await expect(inquiry).toBeFocused();
  await answer.getByRole('button', { name: 'Source 1' }).click();
  await expect(answer.getByRole('link').first()).toHaveText(`${marked.title} · site0.test`);
  await expect(answer.getByRole('link').first()).toHaveAttribute('rel', /noreferrer/);
  await expect(page.locator('[data-injected]')).toHaveCount(0);
  await assistant.audit('web-answer');

  await page.reload();
  await expect(answer).toContainText('330 metres tall');
  expect((await assistant.ask(WEB_QUESTION)).stance).toBe('unknown');
  expect(workshop.fetched(CHUNK)).toHaveLength(1);
});

test('an access code opens the reserve, by cookie on the same site and by pass on another', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  const endpoint = await gateway(workshop, fakeAgents(), fakeSearch(), { reserve: 1 });
  await page.setViewportSize({ width: 375, height: 667 });
  for (const [host, cookies] of [
    ['localhost', []],
    ['127.0.0.1', [{ name: 'scout_pass', httpOnly: true, sameSite: 'Strict', path: '/v1/research' }]],
  ] as const) {
    await page.goto(await workshop.embed(`open endpoint="${endpoint.replace('127.0.0.1', host)}"`));
    await assistant.button('Not now').click();
    await offer(assistant);
    await assistant.button('Search').click();
    await expect(assistant.element.getByRole('alert')).toHaveText('The allowance for searches is used up for now.');

    await assistant.button('Try again').click();
    await assistant.button('I have an access code').click();
    const field = assistant.element.getByLabel('Access code');
    await expect(field).toBeFocused();
    await field.fill('a guess');
    await field.press('Enter');
    await expect(assistant.element).toContainText('That code was not accepted.');
    if (host === 'localhost') await assistant.audit('web-code-phone');
    await field.fill(CODE);
    await field.press('Enter');
    await assistant.element.getByText('Your access code was accepted.').waitFor();
    await assistant.button('Search').click();
    await expect(assistant.element.locator('[data-kind=web]')).toContainText('330 metres tall');

    expect(await context.cookies()).toMatchObject(cookies);
    const kept = await page.evaluate(() => JSON.stringify(localStorage));
    expect([kept.includes('pass'), kept.includes(CODE)]).toEqual([cookies.length === 0, false]);
  }
  await assistant.element.getByText(/^\s*Steps: /).click();
  await assistant.audit('web-answer-phone');
});

test('a search can be stopped, speaks the page’s language, and is not offered where research is off', async ({
  page,
  workshop,
  assistant,
}) => {
  const off = await workshop.gateway({});
  await page.goto(await workshop.embed(`open endpoint="${off.endpoint}"`));
  const asked = page.waitForEvent('requestfinished', (request) => request.url().endsWith('/status'));
  await assistant.ask(WEB_QUESTION);
  await asked;
  await assistant.ask('Do you deliver?');
  await expect(assistant.button('Search the web')).toHaveCount(0);
  off.stop();

  const teacher = fakeAgents({ planner: () => stall });
  await page.goto(await workshop.embed(`open lang="de" endpoint="${await gateway(workshop, teacher, fakeSearch())}"`));
  await offer(assistant, WEB_QUESTION, 'Im Web suchen');
  await assistant.button('Suchen').click();
  await expect.poll(() => teacher.seen.length).toBe(1);
  await assistant.element.getByRole('group', { name: 'Im Web suchen' }).getByRole('button').click();
  await expect.poll(() => teacher.abandoned).toBe(1);
  await expect(assistant.button('Im Web suchen')).toBeVisible();
});
