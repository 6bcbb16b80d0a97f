import { cp, readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import type { Conversation } from '../src/browser/storage/conversations.ts';
import { getRecord, putRecord, type Dump } from './database.ts';
import { expect, test } from './fixtures.ts';
import type { Workshop } from './workshop.ts';

const RELEASED = new URL('../fixtures/released/', import.meta.url);
const DUMP: Dump<Conversation & { format: number }> = JSON.parse(
  await readFile(new URL('conversation.json', RELEASED), 'utf8'),
);
const { turns } = DUMP.record;
const QUESTIONS = turns.map(({ question }) => question);

/** A page with the current element, closed, on the released data. Resolves to the released record, keyed for it. */
async function visit(page: Page, workshop: Workshop): Promise<typeof DUMP> {
  const site = await workshop.site();
  await cp(new URL('built', RELEASED), workshop.out, { recursive: true });
  await page.goto(await workshop.embed());
  return { ...DUMP, key: DUMP.key.replace(/^\S+/, site) };
}

test('the element answers from the released built folder', async ({ page, workshop, assistant }) => {
  await visit(page, workshop);
  await assistant.button('Ask a question').click();
  await expect(assistant.element).toContainText('Welcome to the workshop.');
  for (const [question, words] of [
    ['How much do lockers cost?', '$12 a month'],
    ['Which file does a plugin need?', '__init__.py'],
    ['Where do paint and solvents go?', 'Solvents and paint belong in the yellow cabinet'],
    ['How much is the Anytime plan?', '$60'],
  ] as const) {
    await assistant.type(question);
    await expect(assistant.answers.last().locator('[part=answer]')).toContainText(words);
  }
  expect((await assistant.ask('Can founding members pay by cheque?')).text).not.toContain('picnic');
  expect(workshop.fetched(/bundle-/)).toMatchObject([{ url: expect.stringContaining('6818bda1e1ca983b') }]);
});

test('the released conversation is shown whole, and goes on', async ({ page, workshop, assistant }) => {
  const dump = await visit(page, workshop);
  await putRecord(page, dump);
  await assistant.button('Ask a question').click();
  await expect(assistant.questions).toHaveText(QUESTIONS);
  await expect(assistant.answers).toHaveCount(5);
  const [quoted, reviewed, compared, generated, unknown] = await assistant.answers.all();
  await expect(assistant.answers.locator('[part=answer]')).toContainText([
    'Lockers cost $12 a month and are in the basement.',
    'Parking is free behind the building.',
    'Welding class',
    'The wifi network is called Sawdust, and it reaches every room.',
    'I have nothing on “discount”.',
  ]);
  await expect(quoted!.locator('[part=sources] a')).toHaveAttribute('href', /\/#storage$/);
  await expect(reviewed!).toHaveAttribute('data-kind', 'reviewed');
  await expect(compared!.getByRole('columnheader')).toHaveText(['Welding class', 'Pottery class']);
  await expect(compared!.locator('tbody td')).toHaveText(['$120', '$75', '6 hours', '4 hours']);
  await expect(generated!).toContainText('Worded by AI on a server');
  await expect(unknown!.locator('[part=choice]')).toHaveText(['Pottery class']);
  await expect(assistant.element.locator('[aria-pressed=true]')).toHaveCount(2);
  await expect(quoted!.locator('.action.up')).toHaveAttribute('aria-pressed', 'true');
  await expect(compared!.locator('.action.down')).toHaveAttribute('aria-pressed', 'true');

  // Only the stored memory says what "it" is.
  expect((await assistant.ask('How much does it cost?')).text).toContain('$75');
  expect((await getRecord(page, dump))?.turns).toMatchObject([...turns, { question: 'How much does it cost?' }]);
});

test('what cannot be read in a stored conversation is left out', async ({ page, workshop, assistant }) => {
  const last = turns.at(-1)!;
  const damaged = [{ ...last, id: 'table', answer: { ...last.answer, table: { head: [], rows: [{}] } } }, null];
  const record = { format: 1, turns: [...turns, ...damaged], memory: { summary: 'pots' } };
  await putRecord(page, { ...(await visit(page, workshop)), record });
  await assistant.button('Ask a question').click();
  await expect(assistant.questions).toHaveText(QUESTIONS);
  expect((await assistant.ask('Can I bring my dog?')).text).toContain('lounge');
});
