import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { addFakeModels, fakeGpu, GPU_REPLY, UNSURE, type Device } from './fake-gpu.ts';
import { Assistant, expect, test } from './fixtures.ts';

const QUESTION = 'Do you deliver?';
const GPU_OFFER = /^Download 9\d\d MB$/;
const SMALLER_OFFER = /^Download 8\d\d MB$/;
const CPU_OFFER = /^Download 3\d\d MB$/;
const ANDROID = 'Mozilla/5.0 (Linux; Android 16) Chrome/150 Mobile Safari/537.36';
const IPHONE = 'Mozilla/5.0 (iPhone; CPU iPhone OS 26_0 like Mac OS X) Mobile/15E148 Safari/604.1';

test.beforeEach(async ({ workshop }) => {
  await workshop.configure({ models: { webgpu: undefined, cpu: undefined } });
  await addFakeModels(workshop);
});

/** The model that the page's element offers, once the probe has run. */
function offered(page: Page): Promise<string | undefined> {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        const element = document.querySelector('scout-assistant')!;
        element.addEventListener('scout-model', ({ detail }) => resolve(detail.proposal?.model));
        element.open = true;
      }),
  );
}

test('the model and its precision follow the adapter, the memory and the free storage', async ({
  page,
  workshop,
  assistant,
}) => {
  const url = await workshop.embed();
  const cases: [Device, model: string | undefined, build?: string][] = [
    [{}, 'Qwen3-1.7B', 'q4f16_1'],
    [{ f16: false }, 'Qwen3-1.7B', 'q4f32_1'],
    [{ bindingMiB: 128 }, 'Qwen2.5-1.5B', 'q4f16_1'],
    [{ f16: false, memoryGb: 4 }, 'Qwen2.5-1.5B', 'q4f32_1'],
    [{ memoryGb: 2 }, 'SmolLM2-360M'],
    [{ freeBytes: 5e8 }, 'SmolLM2-360M'],
    [{ userAgent: ANDROID }, 'Qwen2.5-1.5B'],
    [{ userAgent: ANDROID, memoryGb: 4 }, 'SmolLM2-360M'],
    [{ userAgent: ANDROID, memoryGb: 2 }, undefined],
    [{ userAgent: IPHONE, memoryGb: 0 }, undefined],
  ];
  for (const [device, model, build] of cases) {
    await fakeGpu(workshop, device);
    await page.goto(url);
    await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
    expect(await offered(page), JSON.stringify(device)).toBe(model);
    if (!build) continue;
    await assistant.prepare();
    expect(workshop.fetched(/shard/).at(-1)!.url).toContain(`/${model}/${build}/`);
    expect(await assistant.ask(QUESTION)).toMatchObject({ kind: 'generated', runtime: 'webgpu', text: GPU_REPLY });
    await expect(assistant.answers.last()).toContainText('on this device’s GPU');
  }
});

for (const [trouble, fault, words, next] of [
  ['gets the known answer wrong', 'garbage', 'could not run', CPU_OFFER],
  ['is too slow', 'slow', 'too slow on this device', SMALLER_OFFER],
  ['runs out of storage', 'quota', 'no room', CPU_OFFER],
] as const) {
  test(`when the GPU model ${trouble}, the next is offered`, async ({ page, workshop, assistant }) => {
    await fakeGpu(workshop, { f16: false }, fault);
    await page.goto(await workshop.embed('open'));
    await assistant.button(GPU_OFFER).click();
    await expect(assistant.button(next)).toBeVisible();
    await expect(assistant.element.getByRole('alert')).toContainText(words);
    expect(await assistant.ask(QUESTION)).toMatchObject({ kind: 'quoted', attempts: 0 });
  });
}

test('after nonsense at 16 bits, the other build of the same model is offered', async ({
  page,
  workshop,
  assistant,
}) => {
  await fakeGpu(workshop, {}, 'garbage');
  await page.goto(await workshop.embed('open'));
  await assistant.button(GPU_OFFER).click();
  await expect(assistant.element.getByRole('alert')).toContainText('could not run');
  await assistant.button(GPU_OFFER).click();
  await expect(assistant.button(CPU_OFFER)).toBeVisible();
  expect(workshop.fetched(/shard/).map(({ url }) => /q4f\d+/.exec(url)![0])).toEqual(['q4f16', 'q4f32']);
});

for (const [outcome, fault, ready, text] of [
  ['passes the reading test answers', undefined, 'now reads the site', UNSURE.reply],
  ['fails the reading test does not read', 'illiterate', 'now puts what I find', 'not sure'],
] as const) {
  test(`a model that ${outcome} the last unsure question`, async ({ page, workshop, assistant }) => {
    await fakeGpu(workshop, {}, fault);
    await page.goto(await workshop.embed('open'));
    expect((await assistant.ask(UNSURE.question)).stance).toBe('unknown');
    await assistant.button(GPU_OFFER).click();
    await expect(assistant.element.locator('.ready')).toContainText(ready);
    await expect(assistant.answers.last()).toContainText(text);
    await expect(assistant.answers).toHaveCount(fault ? 1 : 2);
    await assistant.audit(fault ? 'ready-to-word' : 'ready-to-read');
  });
}

test('a model that cannot start is left alone on the next page, until the visitor asks', async ({
  page,
  workshop,
  assistant,
}) => {
  await fakeGpu(workshop, { f16: false }, 'garbage');
  await page.goto(await workshop.embed('open'));
  const [first] = await Promise.all([page.waitForEvent('worker'), page.reload()]);
  // Its end is what frees the GPU device.
  await Promise.all([first.waitForEvent('close'), assistant.button(GPU_OFFER).click()]);
  await assistant.audit('stepped-down');

  await fakeGpu(workshop, { f16: false });
  await page.reload();
  await expect(assistant.button(CPU_OFFER)).toBeVisible();
  expect((await assistant.ask(QUESTION)).attempts).toBe(0);
  await assistant.button('Try again').click();
  await expect.poll(async () => (await assistant.ask(QUESTION)).runtime).toBe('webgpu');
  expect(workshop.fetched(/shard/)).toHaveLength(1);
});

test('a GPU model’s download is resumed after a dropped connection', async ({ page, workshop, assistant }) => {
  await fakeGpu(workshop, {});
  workshop.intercept = ({ url }, response) => url!.includes('shard') && !!response.destroy();
  await page.goto(await workshop.embed('open'));
  await assistant.button(GPU_OFFER).click();
  await expect(assistant.element).toContainText('Connection lost');
  workshop.intercept = undefined;
  await assistant.button('Try again').click();
  await expect.poll(async () => (await assistant.ask(QUESTION)).runtime).toBe('webgpu');
  expect(workshop.fetched(/tokenizer/)).toHaveLength(1);
});

test('a device that is lost once is loaded again', async ({ page, workshop, assistant }) => {
  await fakeGpu(workshop, {}, 'lost-once');
  await page.goto(await workshop.embed('open'));
  await assistant.prepare();
  expect((await assistant.ask(QUESTION)).trace.ended).toBe('error');
  await expect.poll(async () => (await assistant.ask(QUESTION)).runtime).toBe('webgpu');
  expect(workshop.fetched(/shard/)).toHaveLength(1);
});

test('a GPU model’s damaged shard is deleted, and the model is not used', async ({ page, workshop, assistant }) => {
  await fakeGpu(workshop, {});
  await writeFile(join(workshop.out, 'models/Qwen3-1.7B/q4f16_1/resolve/main/params_shard_0.bin'), 'wrights');
  await page.goto(await workshop.embed('open'));
  await assistant.button(GPU_OFFER).click();
  await expect(assistant.button(CPU_OFFER)).toBeVisible();
  const kept = await page.evaluate(async () =>
    (await (await caches.open('webllm/model')).keys()).map(({ url }) => url),
  );
  expect(kept.join()).toMatch(/^(?!.*shard).*tensor-cache/);
});

test('when the device is lost twice, the question in hand is answered and the next runtime takes over', async ({
  page,
  workshop,
  assistant,
}) => {
  await fakeGpu(workshop, {}, 'lost');
  const { endpoint } = await workshop.gateway({ text: GPU_REPLY });
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  expect(await assistant.ask(QUESTION)).toMatchObject({ sources: [{ id: 'delivery' }], trace: { ended: 'error' } });
  await assistant.prepare();
  expect((await assistant.ask(QUESTION)).trace.ended).toBe('error');
  await assistant.button('Allow').click();
  await expect(assistant.element).toContainText('Your questions leave this device');
  await expect.poll(async () => (await assistant.ask(QUESTION)).runtime).toBe('hosted');
});

test('a local model’s rejected draft shows in the owner’s open trace, and nowhere else', async ({
  page,
  workshop,
  assistant,
}) => {
  await fakeGpu(workshop, {}, 'lie');
  // What `scout dev` adds to a site. It cannot itself serve a fake GPU.
  const manifest = join(workshop.out, 'scout.json');
  await writeFile(manifest, JSON.stringify({ ...JSON.parse(await readFile(manifest, 'utf8')), dev: true }));
  await copyFile('dist/browser/dev.js', join(workshop.out, 'dev.js'));
  const script = `<script type="module" src="${await workshop.site()}dev.js"></script>`;
  await page.goto(await workshop.page((await workshop.tags('inline')) + script));
  await assistant.prepare();
  expect(JSON.stringify(await assistant.ask(QUESTION))).not.toContain('zeppelin');
  await expect(page.getByText('zeppelin')).toHaveCount(0);
  await page.getByText('Owner’s trace (1)').click();
  const trace = page.locator('.owner article');
  await expect(trace.locator('.reason').first()).toBeVisible();
  await trace.getByText('Prompt', { exact: true }).first().click();
  await expect(trace.locator('pre').first()).toContainText('within 5 miles');
  await assistant.audit('trace');
  await expect(page.locator('.owner .rejected').first()).toContainText('zeppelin');
  await expect(assistant.element).not.toContainText('zeppelin');
});

test('after two crashes while starting the next visit steps down, but not after leaving or beside another tab', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  await fakeGpu(workshop, {}, 'hang');
  const url = await workshop.embed('open');
  const visit = async (): Promise<Assistant> => {
    const tab = new Assistant(await context.newPage());
    await tab.page.goto(url);
    return tab;
  };
  await page.goto(url);
  await assistant.button(GPU_OFFER).click();
  await expect(assistant.element).toContainText('Starting the model');
  const beside = await visit();
  await expect(beside.element).toContainText('Starting the model');
  await beside.page.close();

  await page.goto('about:blank');
  for (const marker of ['1', 'again']) {
    const { page: doomed } = await visit();
    await doomed.waitForFunction((value) => localStorage.getItem('scout:loading:Qwen3-1.7B') === value, marker);
    (await context.newCDPSession(doomed)).send('Page.crash').catch(() => undefined);
    await doomed.waitForEvent('crash');
    await doomed.close();
  }
  await fakeGpu(workshop, {});
  const next = await visit();
  await expect(next.button(SMALLER_OFFER)).toBeVisible();
  await expect(next.element.getByRole('alert')).toContainText('closed while the model was starting');
  await next.button('Try again').click();
  await expect.poll(async () => (await next.ask(QUESTION)).runtime).toBe('webgpu');
});
