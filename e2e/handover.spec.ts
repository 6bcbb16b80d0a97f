import { join } from 'node:path';
import { scout } from './cli.ts';
import { expect, test } from './fixtures.ts';

const WRITE = 'Write to a person';
const MARKUP = '<img src=x onerror="document.title=1">';

test.use({ viewport: { width: 375, height: 667 } });

test('a decline, a vote down and a request for a person each lead to an email that the visitor edits', async ({
  page,
  workshop,
  assistant,
}) => {
  await workshop.configure({ contact: { text: 'Write to us', url: 'mailto:bea@bakery.example' } });
  await page.goto(await workshop.embed('open'));
  await assistant.ask('Is there parking?');
  await expect(assistant.button(WRITE)).toHaveCount(0);
  await assistant.button('Not helpful').click();
  await expect(assistant.button(WRITE)).toBeVisible();
  for (const question of ['I want a person', 'Can I rent a kayak & paddle?']) {
    await assistant.reset();
    await assistant.ask(question);
    await expect(assistant.button(WRITE)).toBeVisible();
  }
  await assistant.audit('handover-offer');

  await assistant.box.fill('half a question');
  await assistant.button(WRITE).click();
  const message = assistant.element.getByLabel('Your message');
  await expect(message).toHaveValue(/I asked: Can I rent a kayak & paddle\?\nThe assistant said: /);
  await assistant.audit('handover-email');
  await message.fill('Two kayaks?\n&cc=x@y.example');
  await assistant.button('Back to the conversation').click();
  await expect(assistant.box).toHaveValue('half a question');
  await assistant.button(WRITE).click();
  const link = new URL((await assistant.element.getByRole('link', { name: /email app/ }).getAttribute('href'))!);
  expect([link.pathname, Object.fromEntries(link.searchParams)]).toEqual([
    'bea@bakery.example',
    { subject: 'A question from your website', body: 'Two kayaks?\r\n&cc=x@y.example' },
  ]);
});

test('a message and the unanswered questions reach the owner through the gateway, as text', async ({
  page,
  workshop,
  assistant,
}) => {
  const { endpoint } = await workshop.gateway({});
  const ledger = ['--ledger', join(workshop.root, 'ledger.sqlite')];
  await page.goto(await workshop.embed(`open report="${endpoint}/v1/inbox"`));
  for (const question of ['Can I rent a kayak?', `rent a kayak ${MARKUP}`]) {
    const posted = page.waitForResponse(/inbox/);
    await assistant.ask(question);
    await posted;
  }
  await assistant.button(WRITE).click();
  await assistant.element.getByLabel('Your message').fill('Please ring me about kayaks.');
  await assistant.element.getByLabel(/Your email/).fill('ann@home.example');
  await page.route('**/inbox', (route) => route.abort(), { times: 1 });
  await assistant.button('Send the message').click();
  await expect(assistant.element.getByRole('alert')).toContainText('could not be sent');
  await assistant.audit('handover-failed');
  await assistant.button('Send the message').click();
  await expect(assistant.element).toContainText('Your message has been sent.');

  const { stdout } = await scout(['report', workshop.knowledge, ...ledger]);
  expect(stdout).toMatch(/from ann@home\.example\n +Please ring me about kayaks\.\n[^]*2 × .*kayak/);

  await workshop.addPassages({ id: 'boats', title: 'Boats', text: 'Ask at the marina.' });
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(await workshop.dev(...ledger));
  await page.getByText('Unanswered questions (2)').click();
  await expect(page.getByRole('button', { name: `rent a kayak ${MARKUP}` })).toBeVisible();
  await assistant.audit('unanswered');
  await page.getByRole('button', { name: 'Can I rent a kayak?' }).click();
  await page.getByLabel('Another section').focus();
  await expect(page.locator('datalist option').first()).toBeAttached();
  await page.getByLabel('Another section').fill('Boats (boats)');
  await page.getByRole('button', { name: 'This is the answer' }).last().click();
  await expect(page.getByText(/Unanswered questions \([01]\)/)).toBeVisible();
});
