import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, type Locator, type Page } from '@playwright/test';
import { parse, stringify } from 'yaml';
import type { Answer } from '../src/engine/answer.ts';
import { scout, startDev } from './cli.ts';
import { listen, scriptedModel, staticFiles, type Calls, type Script, type Server } from './servers.ts';

export { expect } from '@playwright/test';

type Overrides = { models?: Record<string, string | undefined> } & Record<string, unknown>;

/** One test's folders and servers, which are removed when it ends. */
class Workshop {
  readonly servers: Server[] = [];
  readonly knowledge: string;
  /** The static host's root, and the built site within it. */
  readonly www: string;
  readonly out: string;

  constructor(readonly root: string) {
    this.knowledge = join(root, 'knowledge');
    this.www = join(root, 'www');
    this.out = join(this.www, 'help/scout');
  }

  async configure(overrides: Overrides): Promise<void> {
    const path = join(this.knowledge, 'scout.yaml');
    const settings = parse(await readFile(path, 'utf8'));
    await writeFile(
      path,
      stringify({ ...settings, ...overrides, models: { ...settings.models, ...overrides.models } }),
    );
  }

  async dev(): Promise<string> {
    return this.keep(await startDev(this.knowledge));
  }

  build(env?: NodeJS.ProcessEnv): ReturnType<typeof scout> {
    return scout(['build', this.knowledge, '--out', this.out], env);
  }

  /** Builds the site, and gives its URL, which is under a sub-path. */
  async site(): Promise<string> {
    await this.build();
    return `${this.keep(await listen(staticFiles(this.www)))}help/scout/`;
  }

  /** An owner's page, on an origin of its own, that embeds the built site. */
  async embed(attributes = '', before = ''): Promise<string> {
    const page = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Shop</title>
      <main><h1>Shop</h1></main>${before}<script type="module" src="${await this.site()}scout.js"></script>
      <scout-assistant ${attributes}></scout-assistant>`;
    return this.keep(await listen((_, response) => response.setHeader('Content-Type', 'text/html').end(page)));
  }

  async model(script: Script): Promise<{ endpoint: string; calls: Calls }> {
    const calls: Calls = { bodies: [], abandoned: 0 };
    return { endpoint: `${this.keep(await listen(scriptedModel(script, calls)))}v1`, calls };
  }

  private keep(server: Server): string {
    this.servers.push(server);
    return server.url;
  }
}

/** The element, as a visitor and a page's script use it. */
class Assistant {
  readonly element: Locator;
  readonly answers: Locator;

  constructor(private readonly page: Page) {
    this.element = page.locator('scout-assistant');
    this.answers = this.element.locator('.answer');
  }

  button(name: string | RegExp): Locator {
    return this.element.getByRole('button', { name, exact: true });
  }

  async type(question: string): Promise<void> {
    const box = this.element.getByRole('textbox');
    await box.fill(question);
    await box.press('Enter');
  }

  ask(question: string): Promise<Answer> {
    return this.page.evaluate((text) => document.querySelector('scout-assistant')!.ask(text), question);
  }

  reset(): Promise<void> {
    return this.page.evaluate(() => document.querySelector('scout-assistant')!.reset());
  }

  prepare(): Promise<void> {
    return this.page.evaluate(() => document.querySelector('scout-assistant')!.prepare());
  }
}

export const test = base.extend<{ workshop: Workshop; assistant: Assistant }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  workshop: async ({}, use) => {
    const workshop = new Workshop(await mkdtemp(join(tmpdir(), 'scout-e2e-')));
    await cp(new URL('packages/bakery', import.meta.url), workshop.knowledge, { recursive: true });
    await use(workshop);
    for (const server of workshop.servers) server.stop();
    await rm(workshop.root, { recursive: true });
  },
  assistant: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(new Assistant(page));
    base.expect(errors).toEqual([]);
  },
});
