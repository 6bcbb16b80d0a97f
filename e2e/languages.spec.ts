import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { scout } from './cli.ts';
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

test('an English visitor fetches only English', async ({ page, workshop, assistant }) => {
  await page.goto(await workshop.embed('open'));
  await assistant.ask('Is there parking?');
  expect(fetchedChunks(workshop)).toEqual(new Set(['language-en', 'strings-en']));
});

test('a question in another of the site’s languages is answered from that package', async ({
  page,
  workshop,
  assistant,
}) => {
  const folders = [];
  for (const [language, passages] of Object.entries({
    es: [{ id: 'a', title: 'Aparcamiento', text: 'El aparcamiento de la panadería es gratuito.' }],
    fr: [
      { id: 'a', title: 'Stationnement', text: 'Le stationnement est gratuit derrière la boulangerie.' },
      { id: 'b', title: 'Livraison', text: 'La livraison coûte 5 euros.' },
    ],
  })) {
    const folder = join(workshop.root, language);
    await mkdir(folder);
    await writeFile(join(folder, 'scout.yaml'), stringify({ format: 1, name: 'Crumb', language }));
    await writeFile(join(folder, 'a.yaml'), stringify({ passages }));
    folders.push(folder);
  }
  const url = await workshop.embed('open');
  await scout(['build', workshop.knowledge, ...folders, '--out', workshop.out]);
  await page.goto(url);
  expect(await assistant.ask('Is there parking?')).not.toHaveProperty('language');
  expect(workshop.fetched(/bundle-|other-packages-/)).toHaveLength(1);
  expect(fetchedChunks(workshop)).toEqual(new Set(['language-en', 'strings-en']));

  // Neither the network's failure nor a question that no package knows is an error.
  workshop.intercept = ({ url }, response) => url!.includes('bundle-') && !!response.writeHead(503).end();
  expect(await assistant.ask('Combien coûte la livraison ?')).toMatchObject({ stance: 'unknown' });
  workshop.intercept = undefined;
  expect(await assistant.ask('Onko teillä pysäköintiä?')).not.toHaveProperty('language');

  const french = await assistant.ask('Combien coûte la livraison ?');
  expect(french).toMatchObject({ language: 'fr', kind: 'quoted', text: expect.stringContaining('5 euros') });
  await expect(assistant.answers.last().locator('.bubble')).toHaveAttribute('lang', 'fr');
  expect((await assistant.ask('Et le stationnement ?')).text).toContain('derrière la boulangerie');
  expect((await assistant.ask('¿El aparcamiento es gratuito?')).text).toContain('de la panadería');
  expect(await assistant.ask('hola')).toMatchObject({ language: 'es', stance: 'chat' });
  expect(await assistant.ask('Bonjour')).toMatchObject({ language: 'fr', stance: 'chat' });
  expect((await assistant.ask('Is there parking?')).text).toContain('free parking');
});

test('a package greets in its own language on a page in another', async ({ page, workshop, assistant }) => {
  await workshop.configure({ persona: {} });
  await page.goto(await workshop.embed('open lang="es"'));
  await expect(assistant.element.getByText(/^\s*Hello! What would you like/)).toHaveAttribute('lang', 'en');
  await expect(assistant.button('Enviar')).toBeVisible();
  await page.goto(await workshop.embed(`open lang="es" strings='{"greeting": "Buenas. Ask in English."}'`));
  await expect(assistant.element).toContainText('Buenas. Ask in English.');
});
