import type { Page } from '@playwright/test';
import type { ScoutAssistant } from '../src/browser/element/index.ts';
import { NO_MODEL } from '../src/core/models/catalogue.ts';
import { addUsage, type Usage } from '../src/core/runtime/usage.ts';
import type { Question, TimedAnswer } from './answers.ts';

/** Opens the panel, and loads the search models and any CPU model. */
export function prepare(page: Page, cpu = NO_MODEL): Promise<void> {
  return page
    .locator('scout-assistant')
    .evaluate((element: ScoutAssistant, models) => Object.assign(element, { models, open: true }).prepare(), {
      webgpu: NO_MODEL,
      cpu,
    });
}

/** Runs in the page. A sentence counts as shown at the frame after it has entered the panel. */
export async function timeAnswer(element: ScoutAssistant, { question, about }: Question): Promise<TimedAnswer> {
  const startedAt = performance.now();
  const root = element.shadowRoot as ShadowRoot;
  const shown = new Promise<number>((resolve) => {
    const observer = new MutationObserver(() => {
      if (!root.querySelector('.answer [part=answer]')?.textContent?.trim()) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - startedAt));
    });
    observer.observe(root, { childList: true, subtree: true, characterData: true });
  });
  const { text, kind, attempts, trace } = await Object.assign(element, { about, open: true }).ask(question);
  const ms = performance.now() - startedAt;
  const stages = trace.stages.map(({ name }) => name);
  return { text, kind, stages, ended: trace.ended, calls: attempts, ms, firstMs: await shown };
}

export async function usageOf(page: Page): Promise<Usage> {
  const counted = await page.locator('scout-assistant').evaluate((element: ScoutAssistant) => element.usage());
  if (!counted) throw new Error('No model is loaded in the element.');
  return counted;
}

/** Times one question in a new conversation, and adds the runtime's token counts. */
export async function askElement(page: Page, question: Question): Promise<TimedAnswer> {
  const scout = page.locator('scout-assistant');
  await scout.evaluate((element: ScoutAssistant) => element.reset());
  const before = await usageOf(page);
  const timed = await scout.evaluate(timeAnswer, question);
  const { promptTokens, completionTokens, ms } = addUsage(await usageOf(page), before, -1);
  // The runtime may go on for a moment after a deadline has ended the answer.
  return { ...timed, promptTokens, completionTokens, modelMs: Math.min(ms, timed.ms) };
}
