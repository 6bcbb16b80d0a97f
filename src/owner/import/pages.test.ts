import { expect, it } from 'vitest';
import { importOf } from '../../../test/support/documents.ts';

const PAGES = ['Moorings', 'Fuel', 'Tides', 'Showers'];
const siteOf = (page: (name: string) => string) =>
  importOf(Object.fromEntries(PAGES.map((name) => [`${name.toLowerCase()}.html`, page(name)])));

it('keeps once what every page has around its text, though no markup says so', async () => {
  const { passages } = await siteOf(
    (name) => `<title>${name} - Fen Marina</title>
      <div><h1>Fen Marina</h1><p>Afloat since 1961.</p></div>
      <div><ul><li><a href="fuel.html">Fuel</a><li><a href="tides.html">Tides</a></ul></div>
      <div><h2>${name}</h2><p>All about ${name}.</p></div>
      <div><h4>Weather</h4><p>Listen to channel 12.</p></div>`,
  );
  const texts = passages.map(({ title, text }) => `${title}: ${text}`);
  expect(texts.filter((text) => text.includes('All about')).sort()).toEqual(
    PAGES.map((name) => `${name}: All about ${name}.`).sort(),
  );
  for (const once of ['1961', 'channel 12']) expect(texts.filter((text) => text.includes(once))).toHaveLength(1);
  expect(texts.join()).not.toContain('tides.html');
});

it('leaves with each page a heading or a last sentence that its own text needs', async () => {
  const { passages } = await siteOf((name) => `<h1>Notice</h1><p>${name} are closed.</p><p>We reopen in May.</p>`);
  expect(passages.map(({ title, text }) => [title, text.endsWith('We reopen in May.')])).toEqual(
    PAGES.map(() => ['Notice', true]),
  );
});

it('makes a section of a bold question that shares a paragraph with its answer', async () => {
  const { passages } = await importOf({
    'help.html': `<h1>Boatyard</h1><p><b>Is there a crane?</b><br>It lifts six tons.</p>
      <p><strong>Can I sleep aboard?</strong> For two nights. <b>Ask</b> first.</p>`,
  });
  expect(passages.map(({ title, text }) => [title, text])).toEqual([
    ['Boatyard › Is there a crane?', 'It lifts six tons.'],
    ['Boatyard › Can I sleep aboard?', 'For two nights. Ask first.'],
  ]);
});
