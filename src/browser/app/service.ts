import { APP_CACHE_PREFIX, PAGE_MARK, type AppBuild } from '../../core/site/app-build.ts';

/** Sent to open pages once the folder has no app. It matches no version, so they reload into the owner's page. */
const NO_APP = 'none';
const MAX_CONCURRENT_FETCHES = 50;

interface Extendable {
  waitUntil(work: Promise<unknown>): void;
}

/** The parts of `ServiceWorkerGlobalScope` in use. TypeScript cannot load its WebWorker and DOM libraries together. */
export interface ServiceScope {
  /** Prepended to the script by `scout build`. Null where the owner's own page has replaced the app's. */
  build: AppBuild | null;
  registration: { scope: string; unregister(): Promise<unknown> };
  clients: { claim(): Promise<void>; matchAll(): Promise<{ postMessage(message: string): void }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate', listener: (event: Extendable) => void): void;
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
  addEventListener(
    type: 'fetch',
    listener: (event: Extendable & { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
}

/** Adds COOP and COEP, which a static host may not send. WebAssembly threads need cross-origin isolation. */
function withIsolationHeaders(response: Response): Response {
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, headers });
}

/** Rejects HTML, since some hosts answer a missing file with their front page and status 200. */
function isFile(response: Response): boolean {
  return response.status === 200 && !response.headers.get('content-type')?.includes('html');
}

/** Drops the content hash, to match a file across builds: `wllama-Ab12Cd34.js` becomes `wllama.js`. */
function withoutHash(url: string): string {
  return url.replace(/-([\da-f]{16}|[\w-]{8})(\.\w+)$/, '$2');
}

/**
 * Serves the app's page and its files from a cache that holds one whole build. Every URL but the page's belongs to one
 * build, so a new build can take over at once: a page that is already open still asks only for its own files.
 */
export function serveApp(scope: ServiceScope): void {
  const { version, core, optional } = scope.build ?? { version: NO_APP, core: {}, optional: [] };
  let isRetired = !scope.build;
  /** Whether a retired worker had caches. Only then are pages told to reload: an uncached page would loop. */
  let hasServed = false;
  const folder = scope.registration.scope;
  const prefix = `${APP_CACHE_PREFIX}${folder} `;
  const absolute = (path: string): string => new URL(path, folder).href;
  const ownCaches = async (): Promise<string[]> => (await caches.keys()).filter((name) => name.startsWith(prefix));

  async function find(url: string): Promise<Response | undefined> {
    for (const cacheName of [prefix + version, ...(await ownCaches())]) {
      const response = await caches.match(url, { cacheName, ignoreVary: true });
      if (response) return response;
    }
    return undefined;
  }

  /** This build's versions of the optional files that the visitor has cached, so their model still runs offline. */
  async function optionalFilesInUse(): Promise<string[]> {
    const kept = await Promise.all((await ownCaches()).map(async (name) => (await caches.open(name)).keys()));
    const cachedNames = kept.flat().map(({ url }) => withoutHash(url));
    return optional.map(absolute).filter((url) => cachedNames.includes(withoutHash(url)));
  }

  async function cachedOrFetched(url: string): Promise<Response> {
    const response = (await find(url)) ?? (await fetch(url));
    if (!isFile(response)) throw new Error(`${url} is missing.`);
    return response;
  }

  /** Caches the build. Fails if the host is part-way through an upload, and the previous build then stays active. */
  async function install(): Promise<void> {
    // The page gets no integrity check, since some hosts inject markup into HTML.
    const page = await fetch(absolute('index.html'), { cache: 'no-cache' });
    const html = await page.clone().text();
    if (!html.includes(version) || !PAGE_MARK.test(html)) throw new Error('The page belongs to another build.');
    const fetchCore = async ([path, integrity]: [string, string]): Promise<readonly [string, Response]> => {
      const url = absolute(path);
      const response = (await find(url)) ?? (await fetch(url, { integrity, cache: 'no-cache' }));
      // Read the body at once: a large package has so many shards that unread responses would exhaust the browser.
      return [url, new Response(await response.blob(), response)];
    };
    const [waiting, fetched] = [Object.entries(core), [] as (readonly [string, Response])[]];
    while (waiting.length > 0)
      fetched.push(...(await Promise.all(waiting.splice(0, MAX_CONCURRENT_FETCHES).map(fetchCore))));
    const carried = await Promise.all(
      (await optionalFilesInUse()).map(async (url) => [url, await cachedOrFetched(url)] as const),
    );
    const cache = await caches.open(prefix + version);
    for (const [url, response] of [...fetched, ...carried, [folder, page] as const]) await cache.put(url, response);
    await scope.skipWaiting();
  }

  /** The build before this one is kept for pages that are still open. Caches are listed oldest first. */
  async function activate(): Promise<void> {
    const older = (await ownCaches()).filter((name) => name !== prefix + version);
    await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
    await scope.clients.claim();
  }

  async function retire(): Promise<void> {
    isRetired = true;
    const stored = await ownCaches();
    hasServed = stored.length > 0;
    await Promise.all(stored.map((name) => caches.delete(name)));
    await scope.registration.unregister();
    if (hasServed) for (const client of await scope.clients.matchAll()) client.postMessage(NO_APP);
  }

  /** Checks the live page, since an owner can replace it without rebuilding, which leaves this script unchanged. */
  async function retireIfReplaced(): Promise<void> {
    const page = await fetch(folder, { cache: 'no-cache' }).catch(() => undefined);
    if (page?.ok && !PAGE_MARK.test(await page.text())) await retire();
  }

  async function respond(request: Request, url: string, event: Extendable): Promise<Response> {
    const stored = await find(url);
    if (stored) return withIsolationHeaders(stored);
    const response = await fetch(request);
    if (isFile(response) && optional.map(absolute).includes(url)) {
      const copy = response.clone();
      event.waitUntil(caches.open(prefix + version).then((cache) => cache.put(url, copy)));
    }
    return response.status === 200 ? withIsolationHeaders(response) : response;
  }

  scope.addEventListener('install', (event) => event.waitUntil(isRetired ? scope.skipWaiting() : install()));
  scope.addEventListener('activate', (event) => event.waitUntil(isRetired ? retire() : activate()));
  scope.addEventListener('message', ({ source }) => {
    if (hasServed) return source?.postMessage(NO_APP);
    // Reply only if the page is cached. If the site has emptied the cache, reloading to get this version would loop.
    void caches.match(folder, { cacheName: prefix + version }).then((page) => page && source?.postMessage(version));
  });
  scope.addEventListener('fetch', (event) => {
    const { request } = event;
    if (request.method !== 'GET' || !request.url.startsWith(folder)) return;
    const path = request.url.slice(folder.length);
    // The owner's other pages, the models and an embed's `scout.js` go to the network untouched.
    const isPage = request.mode === 'navigate' && /^(index\.html)?([?#]|$)/.test(path);
    const isBuilt = /^scout-assets\/|^scout[\w.-]*\?v=/.test(path);
    // The qualification page is never cached, but needs the isolation headers to run with as many threads as the app.
    const isQualification = request.mode === 'navigate' && /^scout-qualify(\.html)?([?#]|$)/.test(path);
    // Checked even once retired: Chrome revives a worker if an open page registers it again.
    if (isPage) event.waitUntil(retireIfReplaced());
    if (isRetired) return;
    if (isPage || isBuilt || isQualification) event.respondWith(respond(request, isPage ? folder : request.url, event));
  });
}
