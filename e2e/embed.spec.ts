import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'vite';
import { DEFAULT_ENCODER } from '../src/core/models/catalogue.ts';
import { expect, test, testWithProfile } from './fixtures.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

test('from another origin it answers while closed, and registers no service worker', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  await page.goto(await workshop.embed('about="rye"'));
  const answer = await assistant.ask('How much does it cost?');
  expect(answer).toMatchObject({ kind: 'quoted', runtime: 'none', sources: [{ id: 'rye.price' }] });
  expect(page.workers().map((worker) => worker.url())).toEqual([expect.stringMatching(/^blob:/)]);
  await expect(assistant.element.getByRole('dialog')).toBeHidden();
  await assistant.button('Ask a question').click();
  await expect(assistant.answers).toContainText('$6');
  expect(context.serviceWorkers()).toEqual([]);
  expect(workshop.fetched(/scout-(sw|app)\.js/)).toEqual([]);
});

test('an owner can brand it, and no other style crosses its edge', async ({ page, workshop, assistant }) => {
  const style = `<style>
    body, body * { color: red; font: italic 40px/3 serif; letter-spacing: 9px; text-transform: uppercase; text-align: right }
    button, p, dialog { display: none }
    scout-assistant { --scout-accent: #7a1fa2; --scout-on-accent: #fff; --scout-radius: 6px; --scout-color-scheme: dark }
    scout-assistant::part(header) { border-bottom-width: 4px }
  </style><div class="bubble card">Outside</div>`;
  const slots = '<span slot="launcher">Help</span><span slot="heading">Crumb</span><span slot="footer">Terms</span>';
  await page.goto(await workshop.page(style + (await workshop.tags('', slots))));
  await assistant.button('Help').click();
  await assistant.ask('Is there parking?');
  await expect(assistant.element.getByRole('heading', { level: 2 })).toHaveAccessibleName('Crumb');
  await expect(page.getByText('Terms')).toBeVisible();
  await expect(assistant.questions).toHaveCSS('background-color', 'rgb(122, 31, 162)');
  await expect(assistant.element.getByRole('dialog')).toHaveCSS('background-color', 'rgb(23, 28, 30)');
  await expect(assistant.element.locator('.bar')).toHaveCSS('border-bottom-width', '4px');

  const text = assistant.answers.locator('.bubble p').last();
  const untouched = {
    'font-size': '15px',
    'font-style': 'normal',
    'letter-spacing': 'normal',
    'text-transform': 'none',
  };
  for (const [name, value] of Object.entries(untouched)) await expect(text).toHaveCSS(name, value);
  await expect(page.getByText('Outside')).toHaveCSS('padding', '0px');
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(1);
});

test('a real model runs under the policy that the manual gives, with Trusted Types', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  test.setTimeout(300_000);
  await workshop.useRealModels();
  const manual = await readFile(join(ROOT, 'docs/element.md'), 'utf8');
  const policy = /Content-Security-Policy:([^`]+)/
    .exec(manual)![1]!
    .replaceAll('https://cdn.example', new URL(await workshop.site()).origin)
    .replace(/\s+/g, ' ');
  expect(policy).toMatch(/default-src 'none'.*require-trusted-types-for 'script'/);
  const complaints: string[] = [];
  context.on(
    'console',
    (message) => /Security Policy|Trusted|Scout/.test(message.text()) && complaints.push(message.text()),
  );

  await page.goto(await workshop.page(await workshop.tags('open'), { 'Content-Security-Policy': policy }));
  await assistant.prepare();
  const { trace, attempts } = await assistant.ask('Do you deliver?');
  expect([trace.runtime, trace.ended, attempts > 0]).toEqual(['cpu', undefined, true]);
  await expect(assistant.answers.locator('.bubble')).toHaveCSS('padding-top', '10px');
  expect(workshop.fetched(/\.wasm$/)).toHaveLength(2);
  expect(complaints).toEqual([]);
});

test('on plain HTTP it answers, and loads the encoder', async ({ page, workshop, assistant }) => {
  await workshop.configure({ models: { encoder: DEFAULT_ENCODER } });
  await workshop.selfHost(DEFAULT_ENCODER);
  await page.goto((await workshop.site()).replace('127.0.0.1', 'bakery.test'));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await assistant.prepare();
  expect((await assistant.ask('Is there parking?')).text).toContain('free parking');
  await assistant.button('Models and storage').click();
  await expect(assistant.element).toContainText('No model is stored.');
});

testWithProfile.describe('with site data blocked in the browser’s settings', () => {
  testWithProfile.use({ preferences: { profile: { default_content_setting_values: { cookies: 2 } } } });

  testWithProfile('it answers, follows up, and loads the encoder', async ({ page, workshop, assistant }) => {
    await workshop.configure({ models: { encoder: DEFAULT_ENCODER } });
    await workshop.selfHost(DEFAULT_ENCODER);
    await page.goto(await workshop.site());
    await expect(page.evaluate(() => localStorage.length)).rejects.toThrow('Access is denied');
    await assistant.prepare();
    await assistant.ask('What flour is in the sourdough loaf?');
    expect((await assistant.ask('How much does it cost?')).text).toContain('$7');
    await expect(assistant.answers).toHaveCount(2);
  });
});

test('in a React app that bundles it, an answer under way outlives the element', async ({
  page,
  workshop,
  assistant,
}) => {
  const { endpoint, calls } = await workshop.gateway({ text: 'Yes, we', hang: true }, { deadline: 120 });
  const site = await workshop.site();
  const outDir = join(workshop.www, 'shop');
  await build({ root: join(ROOT, 'e2e/react'), configFile: false, base: './', logLevel: 'error', build: { outDir } });
  await page.goto(new URL(`/shop/?endpoint=${endpoint}`, site).href);
  await assistant.ask('Is there parking?');
  await expect(page.locator('output')).toContainText('free parking');
  const workers = page.workers();

  await assistant.prepare();
  await assistant.type('Do you deliver?');
  await expect.poll(() => calls.bodies.length).toBe(1);
  const before = await assistant.element.elementHandle();
  await page.getByRole('button', { name: 'Mount again' }).click();
  expect(await before!.evaluate((element) => element.isConnected)).toBe(false);
  await expect(assistant.questions).toHaveText(['Is there parking?', 'Do you deliver?']);
  await assistant.button('Halt').click();
  await expect(assistant.answers.last()).toContainText('stopped');
  expect(page.workers()).toEqual(workers);
});

test('importing it on a server does not throw', async () => {
  const script = pathToFileURL(join(ROOT, 'dist/browser/scout.js')).href;
  const code = `await import('${script}'); console.log(Object.keys(await import('scout-assistant')).join(), typeof document)`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], { cwd: ROOT });
  expect(stdout).toBe('ScoutAssistant undefined\n');
});
