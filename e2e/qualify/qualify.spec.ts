import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { isSoftware } from '../../src/browser/platform/device.ts';
import { summarise, type Report } from '../../src/browser/qualification/results.ts';
import { CASES_FORMAT, spread, type CaseFile } from '../../src/core/cases/public-cases.ts';
import { openKnowledge } from '../../src/core/knowledge/knowledge.ts';
import { DEFAULT_MODELS, GPU_MODELS } from '../../src/core/models/catalogue.ts';
import { CASES_FILE, PAGE_FILE } from '../../src/core/site/qualification-files.ts';
import { readConversations } from '../../src/owner/eval/read-conversations.ts';
import { cacheDir } from '../../src/owner/files/cache-folder.ts';
import { readPackage } from '../../src/owner/package/load-package.ts';
import { scout } from '../cli.ts';
import { expect, testWithProfile as test } from '../fixtures.ts';
import { staticFiles } from '../servers.ts';
import { readOptions } from './options.ts';
import { runOnPage } from './page.ts';
import { keepReport } from './save-results.ts';

const { runtime, models, folder, cases, count = Infinity, out } = readOptions();

async function hasHardwareAdapter(page: Page): Promise<boolean> {
  const info = await page.evaluate(async () => {
    const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
    if (!adapter) return undefined;
    const { isFallbackAdapter, vendor, architecture, description } = adapter.info;
    return { isFallbackAdapter, vendor, architecture, description };
  });
  return info !== undefined && !isSoftware({ info });
}

for (const model of models ?? (runtime === 'webgpu' ? [...GPU_MODELS.keys()] : [DEFAULT_MODELS.cpu])) {
  test(model, async ({ page, context, workshop }) => {
    context.on('console', (message) => message.text().startsWith('Scout') && console.warn(message.text()));
    const knowledge = await openKnowledge(await readPackage(folder));
    const conversations = spread(await readConversations(folder, cases, knowledge), count);
    const files = staticFiles(workshop.out);
    const url = await workshop.serve((request, response) => {
      response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
      response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
      files(request, response);
    });
    await scout(['build', folder, '--out', workshop.out]);

    // With no adapter the page itself fails, so gigabytes are not fetched first.
    await page.goto(url + PAGE_FILE);
    if (runtime === 'cpu' || (await hasHardwareAdapter(page))) {
      const { encoder = [], reranker = [] } = knowledge.settings.models;
      for (const name of [model, encoder, reranker].flat()) {
        await scout(['models', 'add', name, '--out', cacheDir('models')]);
        await workshop.selfHost(name);
      }
      await scout(['build', folder, '--out', workshop.out]);
    }
    await writeFile(
      join(workshop.out, CASES_FILE),
      JSON.stringify({ format: CASES_FORMAT, conversations } satisfies CaseFile),
    );

    const { name, json } = await runOnPage(page, `${url}${PAGE_FILE}?${new URLSearchParams({ runtime, model })}`);
    const report = JSON.parse(json) as Report;
    console.log([...summarise(report), `The report is ${await keepReport(out, name, json)}`].join('\n'));
    expect(report.failures).toEqual([]);
    expect(report.model).toMatchObject({ runtime, name: model, digest: expect.stringMatching(/^[\da-f]{64}$/) });
  });
}
