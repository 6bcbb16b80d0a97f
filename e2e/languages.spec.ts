import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { expect, test } from './fixtures.ts';
import type { Workshop } from './workshop.ts';

const LOCALE_CHUNK = /\/((?:research-strings|strings|language)-[a-z]+)-/;

const SITES = [
  {
    language: 'ja',
    name: 'こむぎ堂',
    texts: ['駐車場は店の裏にあります。', 'クレジットカードと現金が使えます。', '配達は五百円です。'],
    question: '駐車場はどこですか？',
    offTopic: '自転車の修理',
    shown: {
      launcher: '質問する',
      send: '送信',
      quoted: 'サイトからの引用',
      nothing: 'その件についての情報はありません。',
    },
    heading: 'このサイトの情報だけを使用',
  },
  {
    language: 'pt-BR',
    name: 'Padaria Aurora',
    texts: ['O estacionamento fica atrás da padaria.', 'Aceitamos cartões e dinheiro.', 'A entrega custa 8 reais.'],
    question: 'Onde fica o estacionamento?',
    offTopic: 'Vocês consertam bicicletas?',
    shown: {
      launcher: 'Faça uma pergunta',
      send: 'Enviar',
      quoted: 'Citado do site',
      nothing: 'Não tenho informações sobre isso.',
    },
    heading: 'Só as informações deste site',
  },
];

/** The names of the locale chunks that the static host has served. */
function fetchedChunks(workshop: Workshop): Set<string | undefined> {
  return new Set(workshop.fetched(LOCALE_CHUNK).map(({ url }) => LOCALE_CHUNK.exec(url)?.[1]));
}

for (const { language, name, texts, question, offTopic, shown, heading } of SITES) {
  test.describe(`a package in ${language}`, () => {
    const locale = language.slice(0, 2);
    const ownChunks = new Set([`strings-${locale}`, `language-${locale}`, 'language-neutral', 'language-en']);

    test.beforeEach(async ({ workshop }) => {
      await rm(workshop.knowledge, { recursive: true });
      await mkdir(workshop.knowledge);
      const models = { webgpu: 'none', cpu: 'none' };
      await writeFile(join(workshop.knowledge, 'scout.yaml'), stringify({ format: 1, name, language, models }));
      await workshop.addPassages(...texts.map((text, at) => ({ id: `passage-${at}`, text })));
    });

    test('has a translated panel and notices', async ({ page, workshop, assistant }) => {
      await page.goto(await workshop.page(await workshop.tags(), {}, `lang="${language}"`));
      await assistant.button(shown.launcher).click();
      await expect(assistant.button(shown.send)).toBeVisible();
      await assistant.type(offTopic);
      await expect(assistant.answers).toContainText(shown.nothing);
      await assistant.type(question);
      await expect(assistant.answers.nth(1)).toContainText(texts[0]!);
      await expect(assistant.answers.nth(1)).toContainText(shown.quoted);
      await assistant.audit(`panel-${locale}`);
      expect(fetchedChunks(workshop)).toEqual(ownChunks);
    });

    test('has an app that stores only its own language, and answers offline', async ({ page, workshop, assistant }) => {
      await page.goto(await workshop.site());
      await expect(page.getByText(heading)).toBeAttached();
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      expect(fetchedChunks(workshop)).toEqual(ownChunks);
      workshop.stopServers();
      await page.reload();
      await expect(assistant.button(shown.send)).toBeVisible();
      expect(await assistant.ask(offTopic)).toMatchObject({ text: shown.nothing });
    });
  });
}

test('an English visitor fetches no strings beyond the panel', async ({ page, workshop, assistant }) => {
  await page.goto(await workshop.embed('open'));
  await assistant.ask('Is there parking?');
  expect(fetchedChunks(workshop)).toEqual(new Set(['language-en']));
});
