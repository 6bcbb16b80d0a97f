import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import type { Root } from 'hast';
import { selectAll, select } from 'hast-util-select';
import robotsParser from 'robots-parser';
import type { Exclusions } from '../document/exclusions.ts';
import type { SourceFile } from '../document/reading.ts';
import { looseText } from '../document/text.ts';
import { attribute, parseHtml, textOf } from '../html/tree.ts';
import { AGENT } from '../publication/access.ts';
import { apiAddresses, isOpenApi } from '../publication/api-files.ts';
import { reasonToWithhold, settingsOf } from '../publication/page-status.ts';
import { redirectsOfPage } from '../publication/redirects.ts';
import { metaOf, parsePage } from '../readers/html.ts';
import { readBody, redirectOf, request, typeOf } from './fetch.ts';
import type { Render } from './render.ts';

interface CrawlOptions {
  limit: number;
  exclusions: Exclusions;
  onProgress: (message: string) => void;
  render?: Render;
  /** The paths that an earlier import read. */
  known?: string[];
}

interface CrawlResult {
  files: SourceFile[];
  /** Where the first address may redirect to, likeliest first. */
  redirects: string[];
  /** The paths that the site says it no longer publishes. */
  gone: Set<string>;
  /** Whether a page may still be there though it was not read: it failed, or the limit came first. */
  isUnread: (path: string) => boolean;
}

/** The page needs a login, is refused, or is not there. */
const GONE_STATUSES = [401, 403, 404, 410, 451];
const MAX_REDIRECTS = 5;
const MAX_SITEMAPS = 20;
/** The request budget per page of `limit`. It bounds a crawl of mostly dead links or duplicates. */
const REQUESTS_PER_PAGE = 4;
const LONGEST_DELAY_S = 30;
/** The sitemap protocol's own limit, unpacked. */
const LARGEST_SITEMAP = 50 * 2 ** 20;
const MAX_STYLESHEETS = 100;
/** The most scripts and data files that are fetched in search of OpenAPI files. */
const MAX_API_REQUESTS = 100;
const ASSET = /\.(png|jpe?g|gif|webp|avif|svg|ico|css|m?js|json|xml|zip|gz|mp[34]|webm|mov|woff2?|ttf|exe|dmg)$/i;
const TRACKING = /^(utm_.*|fbclid|gclid|ref)$/;

function pathOf({ pathname, search }: URL): string {
  return unescape(pathname.slice(1) + search) || 'index.html';
}

/** The key for deduplicating pages: `/a/` and `/a/index.html` are the same. */
function keyOf(url: URL): string {
  return url.origin + url.pathname.replace(/index\.html?$/, '') + url.search;
}

function resolve(href: string, base: URL): URL | undefined {
  if (!URL.canParse(href, base)) return undefined;
  const url = new URL(href, base);
  for (const name of [...url.searchParams.keys()]) if (TRACKING.test(name)) url.searchParams.delete(name);
  url.hash = '';
  return url;
}

class Crawler {
  private readonly files: SourceFile[] = [];
  /** Paths known to have no page to import: refused, missing, redirected, noindex, disallowed by robots.txt, or excluded. */
  private readonly gone = new Set<string>();
  private readonly queue: URL[] = [];
  private readonly seen = new Set<string>();
  private readonly stylesheets = new Map<string, string>();
  private readonly scripts = new Map<string, string>();
  private readonly apis = new Map<string, SourceFile | undefined>();
  private readonly redirects: string[] = [];
  private hasSitemap = false;
  private hasFailed = false;
  private robots: ReturnType<typeof robotsParser>;

  constructor(
    private readonly start: URL,
    private readonly options: CrawlOptions,
  ) {
    this.robots = robotsParser(start.origin, '');
  }

  async run(): Promise<CrawlResult> {
    const { limit, onProgress } = this.options;
    await this.readRobots();
    if (this.robots.isDisallowed(this.start.href, AGENT))
      throw new Error(`robots.txt does not allow ${AGENT} to read it`);
    this.seen.add(keyOf(this.start));
    await this.visit(this.start, true);
    // If the start address is a document such as a PDF, import only that file.
    if ((this.files[0]?.format ?? 'html') === 'html') await this.readSitemaps();
    for (let requests = limit * REQUESTS_PER_PAGE; requests > 0 && this.files.length < limit; requests--) {
      const url = this.queue.shift();
      if (!url) break;
      await this.visit(url).catch((error: Error) => this.noteFailure(url, error));
    }
    const isTruncated = this.queue.length > 0;
    if (isTruncated)
      onProgress(`Stopped at ${this.files.length} pages with ${this.queue.length} links to go. --limit takes more.`);
    const { hasFailed } = this;
    if (isTruncated || hasFailed) await this.revisit();
    const read = new Set(this.files.map(({ path }) => path));
    return {
      files: this.files,
      redirects: this.redirects,
      gone: this.gone,
      isUnread: (path) => (isTruncated || hasFailed) && !read.has(path) && !this.gone.has(path),
    };
  }

  /** A page that the crawl did not reach keeps its entries, so each is asked whether it is still published. */
  private async revisit(): Promise<void> {
    const waiting = new Set(this.queue.map(pathOf));
    for (const path of this.options.known ?? []) {
      const url = new URL(encodeURI(`/${path}`), this.start);
      if (waiting.has(path) || this.admits(url)) await this.visit(url).catch(() => undefined);
    }
  }

  private async get(url: URL): Promise<Response> {
    const delay = Math.min(this.robots.getCrawlDelay(AGENT) ?? 0, LONGEST_DELAY_S);
    if (delay > 0) await sleep(delay * 1000);
    return request(url);
  }

  /**
   * Fetches robots.txt, a sitemap or a style sheet, or "" if it is missing. Only robots.txt may redirect to another
   * origin.
   */
  private async getText(url: URL, allowCrossOrigin = false, redirects = 0): Promise<string> {
    const response = await this.get(url);
    if (response.ok) {
      const bytes = await readBody(response, pathOf(url), 'plain');
      // Some servers send a ".gz" file without Content-Encoding, so check for gzip's magic number.
      const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
      return new TextDecoder().decode(isGzipped ? gunzipSync(bytes, { maxOutputLength: LARGEST_SITEMAP }) : bytes);
    }
    await response.body?.cancel();
    if (response.status >= 500) throw new Error(`${url.pathname} answered ${response.status}`);
    const next = redirectOf(response, url);
    const isAllowed = next && (next.origin === url.origin || (allowCrossOrigin && /^https?:$/.test(next.protocol)));
    return isAllowed && redirects < MAX_REDIRECTS ? this.getText(next, allowCrossOrigin, redirects + 1) : '';
  }

  /** By RFC 9309, a robots.txt that is missing allows everything, one that fails allows nothing, and redirects are followed. */
  private async readRobots(): Promise<void> {
    const url = new URL('/robots.txt', this.start);
    this.robots = robotsParser(url.href, await this.getText(url, true));
  }

  private async readSitemaps(): Promise<void> {
    const named = this.robots.getSitemaps();
    const sitemaps = new Set(named.length > 0 ? named : ['/sitemap.xml', '/sitemap.xml.gz']);
    let count = 0;
    for (const href of sitemaps) {
      const url = resolve(href, this.start);
      if (url?.origin !== this.start.origin || ++count > MAX_SITEMAPS) continue;
      try {
        if (named.length === 0 && href.endsWith('.gz') && this.hasSitemap) continue;
        const tree = parseHtml((await this.getText(url)).replace(/<!\[CDATA\[|\]\]>|<[^<>]*\/>/g, ''), pathOf(url));
        this.hasSitemap ||= !!select('urlset', tree);
        for (const location of selectAll('sitemap > loc', tree)) sitemaps.add(textOf(location).trim());
        for (const location of selectAll('url > loc', tree)) this.add(resolve(textOf(location).trim(), url));
      } catch (error) {
        this.options.onProgress(`${url.href} was not read: ${(error as Error).message}`);
      }
    }
  }

  /** Whether a URL is on this site, not yet seen, and allowed. Marks it as seen. */
  private admits(url: URL): boolean {
    if (url.origin !== this.start.origin || this.seen.has(keyOf(url)) || ASSET.test(url.pathname)) return false;
    this.seen.add(keyOf(url));
    return this.allows(url);
  }

  private allows(url: URL): boolean {
    if (url.origin !== this.start.origin) return false;
    const isBlocked = this.robots.isDisallowed(url.href, AGENT) || this.options.exclusions.path(pathOf(url));
    if (isBlocked) this.gone.add(pathOf(url));
    return !isBlocked;
  }

  /** The file at an address, if it is an OpenAPI file that the site publishes. */
  private async fetchApi(url: URL, redirects = 0): Promise<SourceFile | undefined> {
    if (!this.allows(url)) return undefined;
    const response = await this.get(url);
    const path = pathOf(url);
    if (response.ok && !/noindex/i.test(response.headers.get('x-robots-tag') ?? '')) {
      const bytes = await readBody(response, path, 'data');
      return isOpenApi(looseText(bytes)) ? { path, format: 'data', url: url.href, bytes } : undefined;
    }
    await response.body?.cancel();
    const next = redirectOf(response, url);
    if (!response.ok && !next && !GONE_STATUSES.includes(response.status))
      throw new Error(`it answered ${response.status}`);
    this.gone.add(path);
    return next && redirects < MAX_REDIRECTS ? this.fetchApi(next, redirects + 1) : undefined;
  }

  /** Like a style sheet, an OpenAPI file belongs to its page: it is fetched at once, and whatever the limit. */
  private async readApis(page: SourceFile, base: URL): Promise<void> {
    const hasRoom = (): boolean => this.scripts.size + this.apis.size < MAX_API_REQUESTS;
    const load = async (href: string): Promise<string> => {
      const url = resolve(href, base);
      if (!url || !this.allows(url)) return '';
      if (!this.scripts.has(url.href) && hasRoom())
        this.scripts.set(url.href, await this.getText(url).catch((error: Error) => this.noteFailure(url, error) ?? ''));
      return this.scripts.get(url.href) ?? '';
    };
    for (const url of (await apiAddresses(page, load)).flatMap((href) => resolve(href, base) ?? [])) {
      if (!this.apis.has(url.href) && hasRoom()) {
        if (url.origin !== this.start.origin)
          this.options.onProgress(`${url.href} was not read: it is on another site.`);
        this.apis.set(url.href, await this.fetchApi(url).catch((error: Error) => this.noteFailure(url, error)));
      }
      const api = this.apis.get(url.href);
      if (!api) continue;
      this.seen.add(keyOf(url));
      const known = this.files.find(({ bytes }) => Buffer.compare(bytes, api.bytes) === 0);
      ((known ?? api).loadedBy ??= []).push(page.path);
      if (!known) this.options.onProgress(`[${this.files.push(api)}/${this.options.limit}] ${api.url}`);
    }
  }

  private noteFailure(url: URL, { message }: Error): undefined {
    this.hasFailed = true;
    this.options.onProgress(`${url.href} was not read: ${message}`);
  }

  private add(url: URL | undefined): void {
    if (url && this.admits(url)) this.queue.push(url);
  }

  /** The site's own style sheets that a page links to. Each is fetched once. */
  private async stylesheetsOf(page: Root, base: URL): Promise<Record<string, string>> {
    const found: [string, string][] = [];
    for (const href of selectAll('link[rel~=stylesheet]', page).map((link) => attribute(link, 'href'))) {
      const url = resolve(href, base);
      if (url?.origin !== this.start.origin || this.robots.isDisallowed(url.href, AGENT)) continue;
      if (!this.stylesheets.has(url.href) && this.stylesheets.size < MAX_STYLESHEETS)
        this.stylesheets.set(url.href, await this.getText(url));
      found.push([href, this.stylesheets.get(url.href) ?? '']);
    }
    return Object.fromEntries(found);
  }

  private async visit(url: URL, isStart = false, redirects = 0): Promise<void> {
    const response = await this.get(url);
    const { format, charset } = typeOf(response, url);
    if (!response.ok || !format || /noindex/i.test(response.headers.get('x-robots-tag') ?? '')) {
      await response.body?.cancel();
      const next = redirectOf(response, url);
      if (next && redirects >= MAX_REDIRECTS) throw new Error('it redirects without end');
      if (next && keyOf(next) !== keyOf(url)) this.gone.add(pathOf(url));
      if (next && (keyOf(next) === keyOf(url) || this.admits(next))) return this.visit(next, isStart, redirects + 1);
      if (next && isStart) throw new Error(`it redirects to ${next.href}; import that address instead`);
      const isGone = GONE_STATUSES.includes(response.status);
      if (isGone || next || response.ok) this.gone.add(pathOf(url));
      if (isGone && !isStart)
        return this.options.onProgress(`${url.href} ${response.status < 404 ? 'is not public' : 'is a dead link'}.`);
      if (!response.ok && !next) throw new Error(`it answered ${response.status}`);
      return;
    }
    const path = pathOf(url);
    let file: SourceFile = { path, format, charset, url: url.href, bytes: await readBody(response, path, format) };
    let base = url;
    if (isStart && redirects > 0) this.redirects.push(url.href);
    if (format === 'html') {
      const targets = isStart ? redirectsOfPage(looseText(file.bytes)) : [];
      this.redirects.unshift(...targets);
      // A script's other strings are no addresses, and the page may have no link to follow.
      for (const target of targets) if (/\/|\.html?$/.test(target)) this.add(resolve(target, url));
      file = (await this.options.render?.(file, url.href)) ?? file;
      const root = parsePage(file);
      base = resolve(attribute(select('base[href]', root), 'href'), url) ?? url;
      this.followLinks(root, base);
      file.stylesheets = await this.stylesheetsOf(root, base);
    }
    if (this.files.some(({ bytes }) => Buffer.compare(bytes, file.bytes) === 0)) return;
    this.options.onProgress(`[${this.files.push(file)}/${this.options.limit}] ${url.href}`);
    if (format === 'html' && !reasonToWithhold(settingsOf(file).matter, path)) await this.readApis(file, base);
  }

  private followLinks(root: Root, base: URL): void {
    if (/\b(nofollow|none)\b/i.test(metaOf(root, 'robots'))) return;
    for (const link of selectAll('a[href]:not([rel~=nofollow]), link[rel~=alternate][hreflang]', root))
      this.add(resolve(attribute(link, 'href'), base));
  }
}

/** Fetches a site's pages one at a time, by its sitemap and its links, never leaving the origin. */
export async function crawl(start: string, options: CrawlOptions): Promise<CrawlResult> {
  if (!URL.canParse(start)) throw new Error(`"${start}" is not a web address.`);
  const url = new URL(start);
  if (url.username || url.password) throw new Error('The address holds a login. Scout imports only what is public.');
  url.hash = '';
  try {
    return await new Crawler(url, options).run();
  } catch (error) {
    throw new Error(`${start} was not imported: ${(error as Error).message}.`, { cause: error });
  }
}
