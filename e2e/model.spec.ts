import type { Answer } from '../src/core/engine/types/answer.ts';
import { expect, test } from './fixtures.ts';
import { REAL_MODELS } from './workshop.ts';

const QUESTIONS = ['How far do you deliver?', 'Do you make wedding cakes?', 'How are orders packed?'];
const LARGE = /\.(gguf|onnx|wasm|bin)(\?|$)/;

test.describe.configure({ timeout: 300_000 });
const PREPARED = { timeout: 200_000 };

test('a real model downloads after consent, stops when told to, and words an answer', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  await workshop.configure({ deadline: 120, models: { cpu: REAL_MODELS.cpu, encoder: undefined } });
  const url = await workshop.dev();
  const requests: string[] = [];
  context.on('request', (request) => request.method() === 'GET' && requests.push(request.url()));
  const large = (): string[] => requests.filter((address) => LARGE.test(address));
  await page.goto(url);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

  await test.step('quotes before consent', async () => {
    expect(await assistant.ask('When are you open?')).toMatchObject({ kind: 'quoted', runtime: 'none' });
    await expect(assistant.button(/^Download 4\d\d MB$/)).toBeVisible(PREPARED);
    expect(large()).toEqual([]);
  });

  await test.step('downloads the encoder, then the model', async () => {
    await assistant.button(/^Download/).click();
    await expect(assistant.element.getByRole('progressbar')).toBeVisible();
    expect((await assistant.ask('When are you open?')).text).toContain('7 am');
    await expect(assistant.element.getByRole('progressbar')).toBeHidden(PREPARED);
    expect(large().join(' ')).toMatch(/\.onnx.*\.gguf/);
  });

  await test.step('stops', async () => {
    const [worker] = page.workers();
    const stopped = await page.evaluate(async () => {
      const element = document.querySelector('scout-assistant')!;
      const root = element.shadowRoot!;
      // Pressed from within the page as soon as the model starts, so that a fast machine cannot finish first.
      const observer = new MutationObserver(() => {
        if (!root.querySelector('.answer .working')) return;
        observer.disconnect();
        root.querySelector<HTMLElement>('.stop')!.click();
      });
      observer.observe(root, { childList: true, subtree: true });
      return element.ask('Do you make wedding cakes?');
    });
    expect(stopped).toMatchObject({ kind: 'quoted', trace: { ended: 'stopped' } });
    expect(page.workers()).toContain(worker);
  });

  await test.step('generates', async () => {
    let answer: Answer | undefined;
    for (const question of QUESTIONS) if ((answer = await assistant.ask(question)).kind === 'generated') break;
    expect(answer).toMatchObject({ kind: 'generated', runtime: 'cpu', sources: [{}] });
    await expect(assistant.answers.last().locator('.bubble')).toContainText(answer!.parts[0]!.text);
    await expect(assistant.answers.last()).toContainText('Worded by AI on this device');
    expect(requests.filter((address) => /^https?:/.test(address) && !address.startsWith(url))).toEqual([]);
  });
});
