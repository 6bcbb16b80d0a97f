import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { serve } from '../../../../test/support/documents.ts';
import { Exclusions } from '../document/exclusions.ts';
import { crawl } from './crawl.ts';

type Routes = Record<string, string | [status: number, location?: string]>;

async function crawlSite(routesOf: (origin: string) => Routes, limit = 20, exclude: string[] = []) {
  const [requested, progress]: [string[], string[]] = [[], []];
  const origin: string = await serve(({ url = '' }, response) => {
    requested.push(url);
    const route = routesOf(origin)[url] ?? [404];
    if (typeof route === 'string') response.writeHead(200, { 'Content-Type': 'text/html' }).end(route);
    else response.writeHead(route[0], { Location: route[1] ?? '' }).end();
  });
  const crawled = await crawl(origin, {
    limit,
    exclusions: new Exclusions(exclude),
    onProgress: (line) => progress.push(line),
  });
  return { ...crawled, paths: crawled.files.map(({ path }) => path), requested, progress };
}

const links = (...hrefs: string[]) => hrefs.map((href) => `<a href="${href}">link</a>`).join('');

describe('crawl', () => {
  it('follows links and sitemaps, reading each page once', async () => {
    const { paths, requested, progress } = await crawlSite((origin) => ({
      '/': links('a#top', '/a?utm_source=x', '/index.html', '/old', '/photo.png', 'mailto:a@b.example'),
      '/a': 'A',
      '/old': [301, '/new'],
      '/new': 'New',
      '/robots.txt': `Sitemap: ${origin}/maps.xml`,
      '/maps.xml': `<sitemapindex><sitemap><loc>${origin}/map.xml</loc></sitemap></sitemapindex>`,
      '/map.xml': `<urlset><url><loc><![CDATA[${origin}/unlinked]]></loc></url></urlset>`,
      '/unlinked': 'Unlinked',
    }));
    expect(paths).toEqual(['index.html', 'a', 'new', 'unlinked']);
    expect(new Set(requested).size).toBe(requested.length);
    expect(progress[1]).toMatch(/^\[2\/20\] http:.*\/a$/);
  });

  it('reads a gzipped sitemap, a robots.txt on another origin, and a style sheet once', async () => {
    const other = await serve((_, response) => response.end('User-agent: *\nDisallow: /b'));
    const requested: string[] = [];
    const origin: string = await serve(({ url = '' }, response) => {
      const map = `<urlset>${['a', 'b'].map((path) => `<url><loc>${origin}/${path}</loc></url>`).join('')}</urlset>`;
      requested.push(url);
      if (url === '/robots.txt') response.writeHead(301, { Location: other }).end();
      else if (url === '/sitemap.xml') response.writeHead(404).end();
      else if (url === '/sitemap.xml.gz') response.end(gzipSync(map));
      else if (url === '/a.css') response.end('p{display:none}');
      else response.writeHead(200, { 'Content-Type': 'text/html' }).end(`<link rel="stylesheet" href="a.css">${url}`);
    });
    const { files } = await crawl(origin, { limit: 9, exclusions: new Exclusions([]), onProgress: () => {} });
    expect(files).toMatchObject([{ path: 'index.html' }, { path: 'a', stylesheets: { 'a.css': 'p{display:none}' } }]);
    expect(requested.filter((url) => url === '/a.css')).toHaveLength(1);
  });

  it('never asks for what is disallowed, excluded or on another origin', async () => {
    const elsewhere: string[] = [];
    const other = await serve(({ url = '' }, response) => response.end(String(elsewhere.push(url))));
    const routes: Routes = {
      '/': links('/staff/pay', '/to-staff', '/blog/post', `${other}/x`, '/away'),
      '/to-staff': [302, '/staff/rota'],
      '/away': [302, `${other}/y`],
      '/robots.txt': `User-agent: *\nDisallow: /staff/\nSitemap: ${other}/map.xml`,
    };
    const { requested } = await crawlSite(() => routes, 20, ['blog']);
    expect(requested).toEqual(['/robots.txt', '/', '/to-staff', '/away']);
    expect(elsewhere).toEqual([]);
  });

  it('stops at the limit, and says so', async () => {
    const { paths, progress, isUnread } = await crawlSite(
      () => ({ '/': links('1', '2', '3'), '/1': 'One', '/2': 'Two' }),
      2,
    );
    expect(paths).toHaveLength(2);
    expect(progress.at(-1)).toContain('Stopped at 2 pages');
    expect(isUnread('2')).toBe(true);
  });

  it('tells a page that failed from one that is gone', async () => {
    const { isUnread, progress } = await crawlSite(() => ({
      '/': links('down', 'gone', 'loop'),
      '/down': [503],
      '/loop': [302, '/loop'],
    }));
    expect([isUnread('down'), isUnread('gone')]).toEqual([true, false]);
    expect(progress.join()).toMatch(/answered 503.*dead link.*redirects without end/);
  });

  it.each<[Routes, string]>([
    [{ '/robots.txt': 'User-agent: *\nDisallow: /' }, 'robots.txt does not allow'],
    [{ '/robots.txt': [500] }, '/robots.txt answered 500'],
    [{}, 'it answered 404'],
    [{ '/': [301, 'https://www.example.invalid/'] }, 'redirects to https://www.example.invalid/; import that address'],
    [{ '/': 'x'.repeat(6 * 2 ** 20) }, 'larger than 5 MB'],
  ])('says why a site cannot be read (%#)', async (routes, message) => {
    await expect(crawlSite(() => routes)).rejects.toThrow(message);
  });
});
