import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { expect, test } from './fixtures.ts';

test.use({ viewport: { width: 320, height: 480 }, hasTouch: true });

const LONG_PAGE = '<div style="height: 3000px"></div><h2 id="wifi">Wifi</h2><div style="height: 900px"></div>';

test('the newest answer is in view beside the offer of a model, and so are its sources', async ({
  page,
  workshop,
  assistant,
}) => {
  await workshop.configure({ models: { cpu: 'SmolLM2-135M' } });
  await page.goto(await workshop.embed('open'));
  await expect(assistant.button(/^Download/)).toBeAttached();
  for (const question of ['Is there parking?', `How much is the rye loaf? ${'please '.repeat(60)}`]) {
    await assistant.type(question);
    await expect(assistant.element.locator('.turn').last().locator('.bubble')).toBeInViewport({ ratio: 0.5 });
  }
  await assistant.type('Compare the sourdough loaf and the rye loaf');
  const sources = assistant.answers.nth(2).locator('details');
  await sources.getByText('Sources').click();
  await expect(sources.getByRole('listitem').first()).toBeInViewport({ ratio: 0.9 });
  const offer = assistant.element.locator('.card');
  expect((await offer.boundingBox())!.height).toBeLessThan(40);
  await assistant.audit('short-screen');
  await offer.getByText('Want direct answers?').click();
  await expect(assistant.button(/^Download/)).toBeVisible();
});

test('the log goes on following once old turns are dropped', async ({ page, workshop, assistant }) => {
  await page.goto(await workshop.embed('open'));
  await page.evaluate(async () => {
    for (let turn = 0; turn < 99; turn++)
      await document.querySelector('scout-assistant')!.ask('Do you make wedding cakes?');
  });
  for (const question of [
    'Is there parking?',
    'Do you deliver?',
    'Do you make wedding cakes?',
    'Hello',
    'Is there parking?',
  ]) {
    await assistant.ask(question);
    await expect(assistant.questions.last()).toHaveText(question);
    await expect(assistant.answers.last().locator('.bubble')).toBeInViewport({ ratio: 0.5 });
  }
});

test('no value of a wide table is cut off', async ({ page, workshop, assistant }) => {
  const names = ['Breakfast hamper', 'Celebration hamper', 'Neighbourhood hamper', 'Anniversary hamper'];
  const entities = names.map((name, at) => ({
    id: `hamper-${at}`,
    name,
    facts: { price: `$18${at}`, serves: `${at + 2} people` },
  }));
  await writeFile(join(workshop.knowledge, 'hampers.yaml'), stringify({ entities }));
  await page.goto(await workshop.embed('open'));
  await assistant.ask(`Compare the ${names.join(', the ')}`);
  const table = assistant.element.getByRole('group', { name: 'Comparison' });
  await expect(table).toContainText('$183');
  await expect.poll(() => table.evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);
  await expect(table.getByRole('cell', { name: /Anniversary hamper.*\$183/ })).toBeVisible();
  await assistant.audit('wide-table');
});

test('full screen, the page stays still, and Back closes the panel', async ({ page, workshop, assistant }) => {
  const url = await workshop.page(LONG_PAGE + (await workshop.tags()));
  await page.goto(`${url}before`);
  await page.goto(url);
  await assistant.button('Ask a question').click();
  await expect(assistant.box).toBeVisible();
  await page.mouse.move(160, 30);
  await page.mouse.wheel(0, 500);
  await assistant.ask('Is there parking?');
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.goBack();
  await expect(assistant.box).toBeHidden();
  expect(page.url()).toBe(url);

  await assistant.button('Ask a question').click();
  await assistant.button('Close').click();
  await page.waitForFunction(() => history.state === null);
  await page.mouse.wheel(0, 500);
  await page.waitForFunction(() => scrollY > 0);
  await page.goBack();
  expect(page.url()).toBe(`${url}before`);
});

test('a source on the same page is uncovered', async ({ page, workshop, assistant }) => {
  await workshop.addPassages({ id: 'wifi', title: 'Is there wifi?', text: 'The wifi is free.', url: '/#wifi' });
  await page.goto(await workshop.page(LONG_PAGE + (await workshop.tags('open'))));
  await assistant.ask('Is there wifi?');
  await assistant.answers.getByRole('link').click();
  await expect(assistant.box).toBeHidden();
  await expect(page.locator('#wifi')).toBeInViewport();
});

test('Back from a source returns to the conversation, and no press is lost', async ({ page, workshop, assistant }) => {
  await workshop.addPassages({ id: 'wifi', title: 'Is there wifi?', text: 'The wifi is free.', url: '/wifi' });
  const url = await workshop.embed();
  await page.goto(`${url}before`);
  await page.goto(url);
  await assistant.button('Ask a question').click();
  await assistant.ask('Is there wifi?');
  await assistant.answers.getByRole('link').click();
  await expect(page).toHaveURL(/wifi/);
  await expect(assistant.button('Ask a question')).toBeVisible();
  await page.goBack();
  await expect(assistant.answers).toContainText('The wifi is free.');
  await page.goBack();
  await expect(assistant.box).toBeHidden();
  await page.goBack();
  expect(page.url()).toBe(`${url}before`);
});

test('the launcher stands clear of a cookie bar while there is one', async ({ page, workshop, assistant }) => {
  await page.goto(await workshop.embed());
  const launcher = assistant.button('Ask a question');
  const corner = await launcher.boundingBox();
  await page.evaluate(() => {
    const bar = document.body.appendChild(document.createElement('div'));
    bar.attachShadow({ mode: 'open' }).innerHTML = `<div style="position: fixed; inset: auto 0 0; height: 90px">
      <button style="position: absolute; right: 30px; bottom: 30px">Accept</button></div>`;
    bar.onclick = () => bar.remove();
  });
  await page.getByRole('button', { name: 'Accept' }).click();
  await expect.poll(() => launcher.boundingBox()).toEqual(corner);
});

test('a marked row far down a table is in view, and its link opens the page there', async ({
  page,
  workshop,
  assistant,
}) => {
  const rows = Array.from({ length: 30 }, (_, at) => ['Tray', at === 27 ? 'Walnut brownies' : `Batch ${at}`]);
  const text = ['|Size|Filling|', '|-|-|', ...rows.map((cells) => `|${cells.join('|')}|`)].join('\n');
  await workshop.addPassages({ id: 'trays', title: 'Trays', text, url: '/trays' });
  const table = rows.map(([size, filling]) => `<tr style="height: 99px"><td>${size}<td>${filling}`).join('');
  await page.goto(await workshop.page(`<table>${table}</table>${await workshop.tags()}`));
  await assistant.button('Ask a question').click();
  await assistant.type('is there a tray of walnut brownies');
  await expect(assistant.answers.locator('mark', { hasText: 'Walnut' })).toBeInViewport();
  await assistant.answers.getByRole('link', { name: 'Trays' }).click();
  await expect(page).toHaveURL(/trays/);
  await expect(page.locator('body > table').getByText('Walnut brownies')).toBeInViewport();
});

test('the panel ends above the on-screen keyboard', async ({ page, workshop, assistant }) => {
  await page.goto(await workshop.embed('open'));
  await assistant.ask('Is there parking?');
  // A desktop browser has no such keyboard, so the visual viewport is told that it has risen.
  await page.evaluate(() => {
    Object.defineProperties(visualViewport, { height: { value: 280 }, offsetTop: { value: 20 } });
    visualViewport!.dispatchEvent(new Event('resize'));
  });
  await expect.poll(() => assistant.element.getByRole('dialog').boundingBox()).toMatchObject({ y: 20, height: 280 });
});

test('a script that closes or moves the panel keeps its place in the history', async ({
  page,
  workshop,
  assistant,
}) => {
  await page.goto(await workshop.embed('open'));
  await assistant.element.evaluate((element) => document.querySelector('main')!.append(element));
  await assistant.type('Is there parking?');
  await assistant.element.evaluate(async (element) => {
    element.removeAttribute('open');
    await new Promise((resolve) => setTimeout(resolve));
    history.pushState(null, '', '/cart');
  });
  await assistant.ask('Do you deliver?');
  expect(page.url()).toMatch(/cart$/);
});
