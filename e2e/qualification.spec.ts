import { json } from 'node:stream/consumers';
import type { Report } from '../src/browser/qualification/results.ts';
import { PAGE_FILE } from '../src/core/site/qualification-files.ts';
import { addFakeModels, fakeGpu } from './fake-gpu.ts';
import { expect, test } from './fixtures.ts';
import { runOnPage } from './qualify/page.ts';

// `npm run qualify -- --runtime cpu` takes a real model through this page.
test("the app's qualification fails without a GPU, and fails a model that words nothing", async ({
  page,
  workshop,
  assistant,
}) => {
  await addFakeModels(workshop);
  await fakeGpu(workshop, {});
  const run = async (query: string): Promise<Report> =>
    JSON.parse((await runOnPage(page, (await workshop.site()) + PAGE_FILE + query)).json);

  // Only the worker has been given an adapter so far.
  const refused = await run('?runtime=webgpu');
  expect(refused).toMatchObject({ passed: false, failures: [expect.stringContaining('no hardware WebGPU adapter')] });
  expect(workshop.fetched(/models\//)).toEqual([]);

  await page.addInitScript(() => {
    const adapter = { info: { vendor: 'fake' }, features: new Set(['shader-f16']) };
    Object.defineProperty(navigator, 'gpu', { value: { requestAdapter: async () => adapter } });
  });
  const { model, device, figures, failures } = await run('?runtime=webgpu&model=Llama-3.2-3B');
  expect(device.adapter).toEqual({ vendor: 'fake', hardware: true, f16: true });
  expect(model).toMatchObject({ runtime: 'webgpu', name: 'Llama-3.2-3B', digest: expect.any(String) });
  expect(figures.calls.traces).toBeGreaterThan(1);
  expect(figures.calls.runtime).toBe(figures.calls.traces);
  expect(failures).toEqual([expect.stringMatching(/answers are generated, below 60%/)]);
  await expect(page.locator('#status')).toContainText('Failed.');
  await assistant.audit('qualification');
});

test('a model that fails to start ends the test at once, and is tested anew the next time', async ({
  page,
  workshop,
  assistant,
}) => {
  await workshop.configure({ models: { webgpu: undefined, cpu: undefined } });
  await addFakeModels(workshop);
  await fakeGpu(workshop, {}, 'slow');
  await page.goto((await workshop.site()) + PAGE_FILE);
  const status = page.locator('#status');
  await page.getByRole('button', { name: 'Start' }).click();
  await assistant.button(/^Download/).click();
  await expect(status).toContainText('Qwen3-1.7B was not loaded: it is too slow');

  await fakeGpu(workshop, {});
  await page.getByRole('button', { name: 'Start again' }).click();
  await expect(status).toContainText('answers are generated');
});

test('an unknown model is named as such', async ({ page, workshop }) => {
  for (const query of ['?runtime=cpu&model=Smol', '?runtime=webgpu&model=Smol', '?model=Smol']) {
    const { failures } = JSON.parse((await runOnPage(page, (await workshop.site()) + PAGE_FILE + query)).json);
    expect(failures).toEqual([expect.stringMatching(/no \w+ model "Smol". Choose one of \w/)]);
  }
});

test('on a phone, a test that is declined or fails says why, in view, and can be run again', async ({
  page,
  workshop,
  assistant,
}) => {
  await page.setViewportSize({ width: 360, height: 560 });
  await workshop.configure({ models: { cpu: 'SmolLM2-135M' } });
  await page.goto((await workshop.site()) + PAGE_FILE);
  const status = page.locator('#status');
  await expect(page.getByRole('button', { name: 'Start' })).toBeInViewport();
  await page.getByRole('button', { name: 'Start' }).click();
  await assistant.button('Not now').click();
  await expect(status).toContainText('Failed. The download was declined.');

  await page.getByRole('button', { name: 'Start again' }).click();
  await expect(assistant.button(/^Download/)).toBeInViewport();
  // The browser can reach no hub.
  await assistant.button(/^Download/).click();
  await expect(status).toContainText('SmolLM2-135M was not loaded: its files could not be reached');
  await expect(status).toBeInViewport({ ratio: 1 });
  await assistant.audit('qualification-phone');
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Save the report' }).click(),
  ]);
  expect(saved.suggestedFilename()).toContain('SmolLM2-135M');
  expect(await json(await saved.createReadStream())).toMatchObject({
    failed: [{ model: 'SmolLM2-135M', cause: 'offline' }],
  });
});
