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
const { turns, memory } = DUMP.record;
const QUESTIONS = turns.map(({ question }) => question);
const DOGS = 'Can I bring my dog?';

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
  expect((await getRecord(page, dump)).record?.turns).toMatchObject([...turns, { question: 'How much does it cost?' }]);
});

test.describe('a conversation that another version stored', () => {
  const last = turns.at(-1)!;
  const strange = [
    { id: 'blocks', at: last.at + 1, question: 'In a new form?', answer: { blocks: [] } },
    { ...last, id: 'kind', at: last.at + 2, answer: { ...last.answer, kind: 'sung' } },
    { ...last, id: 'table', at: last.at + 3, answer: { ...last.answer, table: { head: [], rows: [{}] } } },
    null,
  ];

  for (const format of [2, 0, 'next', undefined]) {
    test(`with the format ${format}, shows what can be read and loses nothing`, async ({
      page,
      workshop,
      assistant,
    }) => {
      const known = turns.map((turn) => ({ ...turn, pinned: true }));
      const record = { format, title: 'Classes', turns: [...known, ...strange], memory: { ...memory, mood: 'calm' } };
      const dump = { ...(await visit(page, workshop)), record };
      await putRecord(page, dump);
      await assistant.button('Ask a question').click();
      await expect(assistant.questions).toHaveText(QUESTIONS);

      await assistant.answers.first().locator('.action.down').click();
      expect((await assistant.ask('How much does it cost?')).text).toContain('$75');
      expect((await getRecord(page, dump)).record).toEqual({
        ...record,
        turns: [
          { ...known[0], vote: 'down' },
          ...known.slice(1),
          ...strange,
          expect.objectContaining({ question: 'How much does it cost?' }),
        ],
        memory: expect.objectContaining({ active: ['pottery'], mood: 'calm' }),
      });
    });
  }

  test('keeps a memory that cannot be read, and more turns than are shown', async ({ page, workshop, assistant }) => {
    const many = Array.from({ length: 120 }, (_, at) => ({ ...last, id: String(at), at }));
    const dump = { ...(await visit(page, workshop)), record: { format: 2, turns: many, memory: { summary: 'pots' } } };
    await putRecord(page, dump);
    expect((await assistant.ask(DOGS)).text).toContain('lounge');
    await assistant.button('Ask a question').click();
    await expect(assistant.questions).toHaveCount(100);
    expect((await getRecord(page, dump)).record).toEqual({
      ...dump.record,
      turns: [...many, expect.objectContaining({ question: DOGS })],
    });
  });

  test('is left as it is where no turn can be added, until the visitor erases it', async ({
    page,
    workshop,
    assistant,
  }) => {
    const place = await visit(page, workshop);
    for (const record of [{ format: 2, turns: { packed: 'abc' } }, 'packed', ['packed']]) {
      await putRecord(page, { ...place, record });
      await page.reload();
      expect((await assistant.ask(DOGS)).text).toContain('lounge');
      expect((await getRecord(page, place)).record).toEqual(record);
    }
    await assistant.reset();
    expect((await getRecord(page, place)).record).toBeUndefined();
  });

  test('is read and added to in a database of a higher version', async ({ page, workshop, assistant }) => {
    const dump = { ...(await visit(page, workshop)), version: 3 };
    await putRecord(page, dump);
    await assistant.button('Ask a question').click();
    await expect(assistant.questions).toHaveText(QUESTIONS);
    await assistant.ask(DOGS);
    expect(await getRecord(page, dump)).toMatchObject({
      version: 3,
      record: { turns: [...turns, { question: DOGS }] },
    });
  });

  test('does not stop the answers where that database has no such store', async ({ page, workshop, assistant }) => {
    const dump = { ...(await visit(page, workshop)), version: 3, store: 'threads' };
    await putRecord(page, dump);
    await assistant.ask('How much is the pottery class?');
    expect((await assistant.ask('What is its duration?')).text).toContain('4 hours');
    expect(await getRecord(page, dump)).toEqual({ version: 3, record: dump.record });
  });

  test('is added to after another tab has upgraded the database', async ({ page, workshop, assistant }) => {
    const dump = { ...(await visit(page, workshop)), version: 2 };
    await assistant.ask('Is there parking?');
    await putRecord(page, { ...dump, key: 'another site' });
    await assistant.ask(DOGS);
    expect(await getRecord(page, dump)).toMatchObject({
      version: 2,
      record: { turns: [{ question: 'Is there parking?' }, { question: DOGS }] },
    });
  });

  test('takes from its tab only the changes that can be read', async ({ page, workshop, assistant }) => {
    const { key } = await visit(page, workshop);
    await assistant.button('Ask a question').click();
    await expect(assistant.element).toContainText('Welcome to the workshop.');
    const changes = [
      { type: 'pin' },
      ...strange.map((turn) => ({ type: 'turn', turn })),
      { type: 'turn', turn: last, memory: { summary: 'pots' } },
    ];
    await page.evaluate(
      ({ name, messages }) => {
        const channel = new BroadcastChannel(name);
        for (const message of messages) channel.postMessage(message);
      },
      { name: `scout:${key}`, messages: changes as unknown[] },
    );
    await expect(assistant.questions).toHaveText([last.question]);
    expect((await assistant.ask(DOGS)).text).toContain('lounge');
  });
});
