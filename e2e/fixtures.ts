import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import type { Answer } from '../src/core/engine/types/answer.ts';
import { Workshop } from './workshop.ts';

export { expect };

/** The element, as a visitor and a page's script use it. */
export class Assistant {
  readonly element: Locator;
  readonly answers: Locator;
  readonly questions: Locator;
  readonly box: Locator;

  constructor(readonly page: Page) {
    this.element = page.locator('scout-assistant');
    this.answers = this.element.locator('.answer');
    this.questions = this.element.locator('.question');
    this.box = this.element.getByRole('textbox');
  }

  button(name: string | RegExp): Locator {
    return this.element.getByRole('button', { name, exact: true });
  }

  async type(question: string): Promise<void> {
    await this.box.fill(question);
    await this.box.press('Enter');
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

  /** Runs axe on the present state, in both colour schemes. With SCOUT_SCREENSHOTS set, pictures go to that folder. */
  async audit(state: string): Promise<void> {
    const folder = process.env.SCOUT_SCREENSHOTS;
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      // The pages have no frames, so axe need not open a second page to join their results.
      const axe = new AxeBuilder({ page: this.page }).setLegacyMode();
      // Only colours differ between the schemes.
      const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
      expect(violations, `${state}, ${colorScheme}`).toEqual([]);
      if (folder) await this.page.screenshot({ path: join(folder, `${state}-${colorScheme}.png`) });
    }
  }
}

export const test = base.extend<{ workshop: Workshop; assistant: Assistant }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  workshop: async ({}, use) => {
    const workshop = new Workshop(await mkdtemp(join(tmpdir(), 'scout-e2e-')));
    await cp(new URL('packages/bakery', import.meta.url), workshop.knowledge, { recursive: true });
    await use(workshop);
    workshop.stopServers();
    await rm(workshop.root, { recursive: true });
  },
  assistant: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(new Assistant(page));
    expect(errors).toEqual([]);
  },
});

/** Tests in a browser profile on disk. The usual context is a private window, which cannot install an app. */
export const testWithProfile = test.extend<{ preferences: object }>({
  preferences: [{}, { option: true }],
  context: async ({ playwright, launchOptions, workshop, preferences }, use) => {
    const profile = join(workshop.root, 'profile');
    await mkdir(join(profile, 'Default'), { recursive: true });
    await writeFile(join(profile, 'Default/Preferences'), JSON.stringify(preferences));
    const context = await playwright.chromium.launchPersistentContext(profile, launchOptions);
    await use(context);
    await context.close();
  },
});
