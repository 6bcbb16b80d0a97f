import { expect, it } from 'vitest';
import { folderOf, serve, type Files } from '../../../../test/support/documents.ts';
import { fetchSource, importFetched } from '../source.ts';
import { PublicationRecord } from './record.ts';

const alternate = '<link rel="alternate" hreflang="de" href="/de/">';
const PAGES: Files = {
  'de/index.html': '<html lang="de"><p>Wir brennen Töpfe.</p><a href="preise.html">Preise</a>',
  'de/preise.html': '<html lang="de"><p>Ein Brand kostet 9 €.</p>',
  'nl/index.html': `<html lang="nl">${alternate}<p>Wij bakken potten.</p>`,
};

async function languageOf(from: string): Promise<string> {
  const folder = await folderOf();
  const request = { folder, from, exclude: [], include: [], record: new PublicationRecord(folder) };
  return (await importFetched(await fetchSource(request), request)).language;
}

it.each<Files>([
  { 'index.html': '<html lang="en"><meta content="0; URL=./nl/" http-equiv="Refresh"><p>One moment.</p>' },
  { 'index.html': '<meta name="robots" content="noindex"><link rel="canonical" href="https://a.example/kiln/nl/">' },
  {
    'index.html': '<script>if (navigator.language == "de") location = "/de/"; else location = "nl/index.html"</script>',
  },
  { 'index.html': '<script>const fallback = "nl"; location.replace(`/${pick(["nl", "de"]) ?? fallback}/`)</script>' },
  { 'index.php': '<?php header("Location: /nl/"); ?>' },
  { 'index.md': '---\nredirect_to: /nl/\n---\n' },
  { _redirects: '/old /de/\n/ /de/ 302 Language=de\n/ /nl/ 302\n' },
  { '.htaccess': 'RewriteCond %{HTTP:Accept-Language} ^de\nRewriteRule ^$ /de/ [R]\nRewriteRule ^/?$ /nl/ [R]' },
  { 'netlify.toml': '[[redirects]]\nfrom = "/"\nto = "/nl/"' },
  { 'vercel.json': '{ "redirects": [{ "source": "/", "destination": "/nl" }] }' },
])('takes the main language from the redirect in %j', async (files) => {
  expect(await languageOf(await folderOf({ ...PAGES, ...files }))).toBe('nl');
});

it('takes no language switch on a real home page for a redirect', async () => {
  const home = `<html lang="de"><p>${'Wir brennen Töpfe. '.repeat(20)}</p><script>a.onclick = () => location = "/nl/"</script>`;
  expect(await languageOf(await folderOf({ ...PAGES, 'index.html': home }))).toBe('de');
});

it.each([302, 200])('follows a web site’s root, which answers %i', async (status) => {
  const origin = await serve(({ url = '' }, response) => {
    const page =
      url === '/'
        ? '<meta http-equiv="refresh" content="0;url=/nl/">'
        : PAGES[url.slice(1).replace(/\/$/, '/index.html')];
    response
      .writeHead(url === '/' ? status : page ? 200 : 404, {
        'Content-Type': 'text/html',
        ...(url === '/' && { Location: '/nl/' }),
      })
      .end(page);
  });
  expect(await languageOf(origin)).toBe('nl');
});
