import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DEFAULT_RERANKER } from '../../src/core/models/catalogue.ts';
import { expect, test } from '../fixtures.ts';
import { Browser, ENGINES } from './webdriver.ts';

const ENTER = '\uE007';
const GUIDE = `# Visiting

## Bicycles

There are racks for six bicycles by the side door. Bring your own lock, since we have none to lend.
`;

for (const [name, engine] of Object.entries(ENGINES)) {
  test(name, async ({ workshop }, info) => {
    await writeFile(join(workshop.knowledge, 'guide.md'), GUIDE);
    await workshop.useRealModels();
    await workshop.configure({ deadline: 240, models: { reranker: DEFAULT_RERANKER } });
    await workshop.selfHost(DEFAULT_RERANKER);
    const page = await workshop.embed();
    const browser = await Browser.start(engine, await workshop.serve((_, response) => response.writeHead(502).end()));
    const ask = (question: string) =>
      browser.evaluate((text) => document.querySelector('scout-assistant')!.ask(text), question);
    const shown = () => browser.evaluate(() => document.querySelector('scout-assistant')!.shadowRoot!.textContent);
    const open = async (): Promise<void> => {
      await browser.goto(page);
      await browser.evaluate(() =>
        addEventListener('scout-model', ({ detail }) => (document.body.dataset.models = JSON.stringify(detail))),
      );
      await browser.act('.launcher');
    };
    const models = async () => JSON.parse(await browser.evaluate(() => document.body.dataset.models ?? '{}'));
    const expectModels = async (): Promise<void> => {
      await expect
        .poll(async () => (await models()).active ?? (await models()).failures?.[0], { timeout: 400_000 })
        .toBeTruthy();
      expect(await models()).toMatchObject({ active: { name: 'cpu' }, isSearchReady: true, failures: [] });
    };

    try {
      await test.step('an embed from another origin answers, and follows up', async () => {
        await open();
        await browser.act('textarea', `What flour is in the sourdough loaf?${ENTER}`);
        await expect.poll(shown).toContain('wheat');
        expect((await ask('How much does it cost?')).text).toContain('$7');
      });
      await test.step('the conversation survives a reload', async () => {
        await open();
        await expect.poll(shown).toMatch(/wheat.*\$7/s);
      });
      await test.step('the search models and the CPU model download, and answer', async () => {
        await browser.act('.card .primary');
        await expectModels();
        const found = await ask('Where can I leave my bike?');
        expect([...found.sources, ...(found.related ?? [])][0]?.text).toContain('racks');
        let answer = found;
        for (const question of ['How far do you deliver?', 'Do you make wedding cakes?', 'How are orders packed?'])
          if ((answer = await ask(question)).kind === 'generated') break;
        expect(answer).toMatchObject({ kind: 'generated', runtime: 'cpu' });
        console.log(`${name} ${browser.version}, in ${Math.round(answer.ms / 1000)} s: ${answer.text}`);
      });
      await test.step('the next page starts them from storage, or offers them again if that was emptied', async () => {
        await browser.evaluate(async () => (await caches.open('control')).put('/control', new Response('kept')));
        await open();
        expect(await browser.evaluate(async () => !(await caches.match('/control')))).toBe(!!engine.isPrivate);
        if (engine.isPrivate) return expect.poll(shown).toMatch(/Download 4\d\d MB/);
        await expectModels();
        expect(workshop.fetched(/gguf\.1\.bin/)).toHaveLength(1);
      });
    } finally {
      await writeFile(info.outputPath('last.png'), await browser.screenshot().catch(() => ''));
      await browser.stop();
    }
  });
}
