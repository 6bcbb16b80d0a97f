import { expect, test } from './fixtures.ts';

test('no key that is typed in the panel reaches the page’s shortcuts', async ({ page, workshop, assistant }) => {
  const listen = `<script>heard = [];
    for (const type of ['keydown', 'keypress', 'keyup']) addEventListener(type, ({ key }) => heard.push(key));</script>`;
  await page.goto(await workshop.page(listen + (await workshop.tags('open'))));
  await assistant.box.pressSequentially('s/ k');
  await page.locator('body').click({ position: { x: 5, y: 5 } });
  await page.keyboard.press('x');
  expect(await page.evaluate('heard')).toEqual(['x', 'x', 'x']);
});

for (const accent of ['#00308f', '#ffd400', '#e00000']) {
  test(`the one accent ${accent} is readable in both schemes`, async ({ page, workshop, assistant }) => {
    await workshop.configure({ models: { cpu: 'SmolLM2-135M' } });
    await page.goto(await workshop.embed(`open style="--scout-accent: ${accent}"`));
    await assistant.ask('Can I rent a kayak?');
    await assistant.ask('How much is the loaf?');
    await expect(assistant.button(/^Download/)).toBeVisible();
    await assistant.audit(`accent-${accent.slice(1)}`);
  });
}

test('the panel opens at the launcher’s corner under a transformed ancestor, and neither prints', async ({
  page,
  workshop,
  assistant,
}) => {
  const left = '<style>scout-assistant::part(launcher) { inset-inline: 20px auto }</style>';
  const moved = `<div style="transform: translateX(300px); height: 40px; overflow: hidden">${await workshop.tags()}</div>`;
  await page.goto(await workshop.page(left + moved));
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await assistant.button('Ask a question').click();
  const panel = assistant.element.getByRole('dialog');
  const { x, y, height } = (await panel.boundingBox())!;
  expect([x, y + height]).toEqual([20, page.viewportSize()!.height - 20]);
  await page.emulateMedia({ media: 'print' });
  await expect(panel).toBeHidden();
});

test('with a z-index, the page can cover the launcher', async ({ page, workshop, assistant }) => {
  const cover = '<div id="cover" style="position: fixed; inset: 0; z-index: 6"></div>';
  await page.goto(await workshop.page(cover + (await workshop.tags('style="--scout-z-index: 5"'))));
  const { x, y } = (await assistant.button('Ask a question').boundingBox())!;
  expect(await page.evaluate(([x, y]) => document.elementFromPoint(x!, y!)?.id, [x + 30, y + 20])).toBe('cover');
});

test('when the package fails to load, the focus goes to the way out', async ({ page, workshop, assistant }) => {
  let refuse: (() => void) | undefined;
  workshop.intercept = ({ url }, response) => {
    if (url!.endsWith('scout.json'))
      refuse = () => response.writeHead(404, { 'Access-Control-Allow-Origin': '*' }).end();
    return url!.endsWith('scout.json');
  };
  await page.goto(await workshop.embed());
  await assistant.button('Ask a question').click();
  await expect(assistant.box).toBeFocused();
  await expect.poll(() => refuse).toBeDefined();
  refuse!();
  await expect(assistant.button('Try again')).toBeFocused();
});

test('a double click on Send does not stop the answer', async ({ page, workshop, assistant }) => {
  const { endpoint } = await workshop.gateway({ text: 'Yes, we deliver within 5 miles of the bakery.' });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  await assistant.box.fill('Do you deliver?');
  await assistant.button('Send').dblclick({ delay: 30 });
  await expect(assistant.answers).toContainText('Worded by AI on a server');
});

test('a browser that is too old gets a plain notice', async ({ page, workshop, assistant }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Intl, 'Segmenter'));
  await page.goto(await workshop.embed());
  await assistant.button('Ask a question').click();
  await expect(assistant.element).toContainText('This browser is too old');
  await expect(assistant.ask('Is there parking?')).rejects.toThrow('too old');
  expect(workshop.fetched(/panel-|engine-/)).toEqual([]);
});

test('a launcher that the owner has put in the page stays there', async ({ page, workshop, assistant }) => {
  const style = '<style>scout-assistant::part(launcher) { position: static }</style><div style="height: 300px"></div>';
  await page.goto(await workshop.page(style + (await workshop.tags())));
  expect((await assistant.button('Ask a question').boundingBox())!.y).toBeGreaterThan(300);
});
