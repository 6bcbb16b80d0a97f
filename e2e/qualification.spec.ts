import { PAGE_FILE } from '../src/qualify/files.ts';
import type { Report } from '../src/qualify/report.ts';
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
