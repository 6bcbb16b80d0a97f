import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import { stringify } from 'yaml';
import { expect, test } from './fixtures.ts';

test('a built folder under a sub-path greets, suggests, and quotes with its source', async ({
  page,
  workshop,
  assistant,
}) => {
  const site = await workshop.site();
  await page.goto(site);
  await expect(assistant.element).toContainText('Welcome to the bakery.');
  await assistant.button('Is there parking?').click();
  await expect(assistant.answers.locator('.bubble')).toContainText('free parking behind the bakery');
  await expect(assistant.answers).toContainText('Quoted from the site');

  await assistant.type('Do you deliver?');
  await assistant.answers.nth(1).getByRole('button', { name: 'Source 1' }).click();
  await expect(assistant.answers.nth(1).getByRole('link')).toHaveJSProperty('href', new URL('/delivery', site).href);
});

test('a verdict has a label, a comparison a table, and an unknown the contact', async ({
  page,
  workshop,
  assistant,
}) => {
  await page.goto(await workshop.site());
  await assistant.ask('Do you make wedding cakes?');
  await expect(assistant.answers.last().locator('.verdict')).toHaveText('No');
  await assistant.ask('Compare the sourdough loaf and the rye loaf');
  await expect(assistant.answers.last().getByRole('row', { name: /price/i })).toContainText(/\$7\s*\$6/);
  expect((await assistant.ask('Can I rent a kayak?')).stance).toBe('unknown');
  await expect(assistant.element.getByRole('link', { name: 'Call the counter' })).toHaveAttribute(
    'href',
    'tel:+15550100',
  );
});

test('from another origin, it fetches little, and answers while closed', async ({ page, workshop, assistant }) => {
  const scripts: Promise<Buffer>[] = [];
  page.on('response', (response) => response.url().includes('/help/scout/') && scripts.push(response.body()));
  await page.goto(await workshop.embed('about="rye"'));
  await expect(assistant.button('Ask a question')).toBeVisible();
  expect(gzipSync(Buffer.concat(await Promise.all(scripts))).length).toBeLessThan(15_000);
  page.removeAllListeners('response');

  const answer = await assistant.ask('How much does it cost?');
  expect(answer).toMatchObject({ kind: 'quoted', runtime: 'none', sources: [{ id: 'rye.price' }] });
  expect(page.workers().map((worker) => worker.url())).toEqual([expect.stringMatching(/^blob:/)]);
  await expect(assistant.element.getByRole('dialog')).toBeHidden();
  await assistant.button('Ask a question').click();
  await expect(assistant.answers).toContainText('$6');
});

test('the conversation and its subject survive a reload, until it is reset', async ({ page, workshop, assistant }) => {
  await page.goto(await workshop.site());
  await assistant.ask('What flour is in the sourdough loaf?');
  await page.reload();
  await expect(assistant.answers).toContainText('wheat');
  expect((await assistant.ask('How much does it cost?')).text).toContain('$7');

  await assistant.reset();
  await page.reload();
  await expect(assistant.element).toContainText('Welcome to the bakery.');
  expect((await assistant.ask('How much does it cost?')).stance).toBe('clarify');
});

test('it answers when storage is blocked', async ({ page, workshop, assistant }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
  });
  await page.goto(await workshop.site());
  expect((await assistant.ask('Is there parking?')).text).toContain('free parking');
});

test('markup from the owner and the visitor stays text', async ({ page, workshop, assistant }) => {
  const markup = '<img src="x" data-injected>';
  await workshop.configure({ name: `</title>${markup} $& Sons`, suggestions: [markup] });
  const passage = {
    id: 'wifi',
    title: 'Is there wifi?',
    text: `The wifi is ${markup} free.`,
    url: 'javascript:void(0)',
  };
  await writeFile(join(workshop.knowledge, 'wifi.yaml'), stringify({ passages: [passage] }));
  await page.goto(await workshop.site());
  await expect(page).toHaveTitle(`</title>${markup} $& Sons`);
  await assistant.button(markup).click();
  await expect(assistant.element.locator('.question')).toHaveText(markup);
  await assistant.ask('Is there wifi?');
  await expect(assistant.answers.last().locator('.bubble')).toContainText(markup);
  await expect(page.locator('[data-injected], a[href^="javascript"]')).toHaveCount(0);
});

test('a missing package is reported, and can be tried again', async ({ page, workshop, assistant }) => {
  await page.route('**/scout.json', (route) => route.fulfill({ status: 404 }), { times: 2 });
  await page.goto(await workshop.embed('open'));
  await expect(assistant.element.getByRole('alert')).toContainText('could not be loaded');
  await expect(assistant.ask('Is there parking?')).rejects.toThrow('scout.json answered 404');
  await assistant.button('Try again').click();
  await expect(assistant.element).toContainText('Crumb Street Bakery');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`it works by keyboard, and axe finds nothing, in ${colorScheme} colours`, async ({
    page,
    workshop,
    assistant,
  }) => {
    await workshop.configure({ models: { cpu: 'SmolLM2-135M' } });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.goto(await workshop.embed());
    await assistant.button('Ask a question').press('Enter');
    await expect(assistant.element.getByRole('textbox')).toBeFocused();
    await expect(assistant.button(/^Download/)).toBeVisible();
    await page.keyboard.type('Do you deliver?\n');
    await expect(assistant.element.getByRole('status')).toContainText('within 5 miles');
    await assistant.button('Source 1').press('Enter');
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await page.keyboard.press('Escape');
    await expect(assistant.button('Ask a question')).toBeFocused();
  });
}

test('on a phone the panel fills the screen', async ({ page, workshop, assistant }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await page.goto(await workshop.embed('open'));
  const dialog = assistant.element.getByRole('dialog');
  await expect.poll(() => dialog.boundingBox()).toEqual({ x: 0, y: 0, width: 375, height: 667 });
  await assistant.button('Close').click();
  await expect(dialog).toBeHidden();
});
