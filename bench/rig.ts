import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type BrowserContext, type Page } from '@playwright/test';
import { launchOptions } from '../scripts/chromium.js';
import type { Bundle } from '../src/core/knowledge/bundle.ts';
import { cacheDir } from '../src/owner/files/cache-folder.ts';
import { runCli } from '../test/support/gateway/cli.ts';
import type { Question } from './answers.ts';
import { Host } from './host.ts';

/** The benchmark runs from `node_modules/.bench/node`. */
export const ROOT = fileURLToPath(new URL(/* @vite-ignore */ '../../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli/main.js');
const BASELINE = new URL(/* @vite-ignore */ '../page', import.meta.url);

const PAGES = {
  'scout.html': '<script type="module" src="scout.js"></script><scout-assistant></scout-assistant>',
  'baseline.html': '<script type="module" src="baseline/baseline.js"></script>',
};

export interface Job {
  folder: string;
  bundle: Bundle;
  questions: Question[];
  /** For each answerable question, the words that a right result must contain (the case's `expect.shows`). */
  expected: Map<string, string[][]>;
  /** From the command line. Each part has its own defaults. */
  count?: number;
  model?: string;
  server?: string;
  /** The folder of the test suites, and the names of the real sites in it to ask. */
  suites?: string;
  sites?: string[];
}

export function searchModels({ bundle }: Job): (string | undefined)[] {
  return [bundle.settings.models.encoder, bundle.settings.models.reranker];
}

/** Creates the temporary folders, servers and browsers of one part of the benchmark, and cleans them up on `close`. */
export class Rig {
  private readonly cleanups: (() => unknown)[] = [];

  async folder(): Promise<string> {
    const folder = await mkdtemp(join(tmpdir(), 'scout-bench-'));
    this.cleanups.push(() => rm(folder, { recursive: true }));
    return folder;
  }

  /** Builds a site that self-hosts these models, with one page for Scout and one for the baseline. */
  async site({ folder }: Job, models: (string | undefined)[] = []): Promise<string> {
    const site = await this.folder();
    for (const name of models.flatMap((each) => each ?? [])) {
      await runCli(CLI, ['models', 'add', name, '--out', cacheDir('models')]);
      await cp(cacheDir('models', name), join(site, 'models', name), { recursive: true });
    }
    await runCli(CLI, ['build', folder, '--out', site]);
    await cp(BASELINE, join(site, 'baseline'), { recursive: true });
    for (const [name, body] of Object.entries(PAGES))
      await writeFile(join(site, name), `<!doctype html><meta charset="utf-8"><title>Benchmark</title>${body}`);
    return site;
  }

  async host(site: string): Promise<{ host: Host; url: string }> {
    const host = new Host(site);
    this.cleanups.push(() => host.stop());
    return { host, url: await host.start() };
  }

  /**
   * Opens the URL in a new browser. Its profile is on disk, since a private window would keep the model's file in
   * memory.
   */
  async open(url: string, ...flags: string[]): Promise<Page> {
    const options = { ...launchOptions(...flags), channel: 'chromium' };
    const context = await chromium.launchPersistentContext(await this.folder(), options);
    this.cleanups.push(() => context.close());
    const page = context.pages()[0] ?? (await context.newPage());
    await page.goto(url);
    return page;
  }

  async close(): Promise<void> {
    for (const end of this.cleanups.splice(0).reverse()) await end();
  }
}

/**
 * The peak resident memory of the largest renderer process. It is read from /proc, so it is undefined outside Linux.
 */
export async function peakMegabytes(context: BrowserContext): Promise<number | undefined> {
  const session = await context.browser()?.newBrowserCDPSession();
  if (!session || process.platform !== 'linux') return undefined;
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peakOf = async ({ id }: { id: number }): Promise<number> =>
    (Number(/VmHWM:\s*(\d+)/.exec(await readFile(`/proc/${id}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
  return Math.max(...(await Promise.all(processInfo.filter(({ type }) => type === 'renderer').map(peakOf))));
}
