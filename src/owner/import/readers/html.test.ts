import { describe, expect, it } from 'vitest';
import { importOf, textsOf } from '../../../../test/support/documents.ts';

const page = (body: string, head = '') =>
  `<!doctype html><html lang="en"><head>${head}</head><body>${body}</body></html>`;
const linked = (data: object) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

describe('HTML', () => {
  it.each([
    ['navigation', '<nav><p>Home page.</p></nav><ul><li><a href="/a">A</a></li><li><a href="/b">B</a></li></ul>'],
    [
      'a cookie banner',
      '<div id="cookie-notice"><p>We track you.</p></div><div class="gdpr">Agree? <button>OK</button></div>',
    ],
    ['hidden text', '<p hidden>Old.</p><p style="display: none">Older.</p><!-- note --><script>run()</script>'],
    ['struck-out text', '<p><s>Gone.</s><span style="text-decoration: line-through">Too.</span></p>'],
    ['the links at an article’s foot', '<article><footer><div><a href="/edit">Edit</a></div></footer></article>'],
    ['a footer’s small print', '<footer><p>© 2024 Test. All rights reserved.</p></footer>'],
  ])('leaves out %s', async (_, boilerplate) => {
    expect(
      await textsOf(
        'a.html',
        page(`${boilerplate.startsWith('<article') ? '<h2>Bread</h2>' : ''}${boilerplate}<p>We bake.</p>`),
      ),
    ).toEqual(['We bake.']);
  });

  it('keeps a café’s menu and cookies, and a closed panel', async () => {
    const body = `<div class="menu"><section id="cookies"><h2>Cookies</h2><div><span>Oat</span><span>$2</span></div></section></div>
      <h2><button aria-expanded="false" aria-controls="p">Dogs?</button></h2><div id="p" hidden>Yes.</div>`;
    expect((await importOf({ 'a.html': page(body) })).passages).toMatchObject([
      { title: 'Cookies', text: 'Oat $2', url: '/a.html#cookies' },
      { title: 'Dogs?', text: 'Yes.' },
    ]);
  });

  it('reads the footer, the address and JSON-LD once for the site', async () => {
    const around = (text: string) =>
      page(
        `<main><p>${text}</p></main><aside>An advert.</aside><footer><address>1 High St<br>Ayr</address></footer>`,
        linked({ '@graph': [{ '@type': 'Bakery', name: 'Rye', openingHours: 'Mo-Fr 09:00-17:00' }] }),
      );
    expect((await importOf({ 'b.html': around('Two.'), 'index.html': around('One.') })).passages).toMatchObject([
      { text: 'One.', url: '/' },
      { text: 'Rye – opening hours: Monday-Friday 09:00-17:00.' },
      { title: 'Address and contact', text: '1 High St, Ayr', url: '/' },
      { text: 'Two.', url: '/b.html' },
    ]);
  });

  it('reads questions from JSON-LD, unless the page has them too', async () => {
    const question = (name: string, text: string) => ({ '@type': 'Question', name, acceptedAnswer: { text } });
    const head =
      linked({ mainEntity: [question('Dogs?', '<p>Dogs may come.</p>'), question('Cats?', 'No cats.')] }) +
      '<script type="application/ld+json">{</script>';
    const { passages } = await importOf({ 'a.html': page('<dl><dt>Cats?</dt><dd>No cats.</dd></dl>', head) });
    expect(passages).toMatchObject([{ title: 'Cats?' }, { title: 'Dogs?', text: 'Dogs may come.' }]);
  });

  it('gives a merged cell to each of its rows', async () => {
    const table = '<table><tr><th>Plan<th>Price<th>Term<tr><td>A<td>$1<td rowspan=2>1 year<tr><td>B<td>$2</table>';
    expect((await importOf({ 'a.html': page(table) })).entities[1]).toMatchObject({
      name: 'B',
      facts: { term: ['1 year'] },
    });
  });

  it('obeys the charset that a page declares', async () => {
    expect(
      await textsOf('a.html', Buffer.from(page('<p>Caf\xe9 \x80 3.</p>', '<meta charset="windows-1252">'), 'latin1')),
    ).toEqual(['Café € 3.']);
  });

  it('leaves out pages that are noindex, Scout’s own, or in another language', async () => {
    const { passages } = await importOf({
      'a.html': page('<p>Hidden.</p>', '<meta name="robots" content="noindex">'),
      'b.html': page('<p>A report.</p>', '<meta name="generator" content="Scout report">'),
      'c.html': '<html lang="es"><p>Hola.</p>',
      'd.html': page('<p>Shown.</p>', '<link rel="canonical" href="javascript:run()">'),
    });
    expect(passages).toMatchObject([{ text: 'Shown.', url: '/d.html' }]);
  });
});
