import { text } from 'node:stream/consumers';
import type { Page } from '@playwright/test';

/** Presses what a person would on the qualification's page, and resolves to the file that they would save. */
export async function runOnPage(page: Page, url: string): Promise<{ name: string; json: string }> {
  await page.goto(url);
  await page.getByRole('button', { name: 'Start' }).click();
  const save = page.getByRole('link', { name: 'Save the report' });
  const offer = page.locator('scout-assistant [part=card] .primary');
  const failure = page.locator('#status').filter({ hasText: 'Failed.' });
  for (;;) {
    await save.or(offer).or(failure).first().waitFor();
    if (await save.isVisible()) break;
    if (await failure.isVisible()) throw new Error(await failure.innerText());
    await offer.click();
    await offer.waitFor({ state: 'hidden' });
  }
  const [download] = await Promise.all([page.waitForEvent('download'), save.click()]);
  return { name: download.suggestedFilename(), json: await text(await download.createReadStream()) };
}
