import { APP_CACHE_PREFIX, PAGE_MARK, type AppBuild } from '../../core/site/app-build.ts';

/** Sent to open pages once the folder has no app. It matches no version, so they reload into the owner's page. */
const NO_APP = 'none';
const MAX_CONCURRENT_FETCHES = 50;
/** Another page in the app's place may be a host's "Back soon". The app is erased only once that has lasted this long. */
const REPLACED_FOR_MS = 7 * 24 * 3600_000;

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
  addEventListener(type: 'message', listener: (event: MessageEvent & Extendable) => void): void;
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
  /** The page that was served from the cache has since been replaced. Any other would loop if told to reload. */
  let isPageStale = false;
  const folder = scope.registration.scope;
  const prefix = `${APP_CACHE_PREFIX}${folder} `;
  const absolute = (path: string): string => new URL(path, folder).href;
  /** The cache entry that holds when another page was first found in the app's place. */
  const replacedAt = absolute('?replaced');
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
    const waiting = Object.entries(core);
    const fetched: (readonly [string, Response])[] = [];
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

  /** Once the only open page is this build's, none can ask for an older build's files. */
  async function dropOlderBuilds(): Promise<void> {
    const names = await ownCaches();
    if ((await scope.clients.matchAll()).length > 1) return;
    await Promise.all(names.slice(0, names.indexOf(prefix + version)).map((name) => caches.delete(name)));
  }

  async function reloadPages(): Promise<void> {
    isPageStale = true;
    for (const client of await scope.clients.matchAll()) client.postMessage(NO_APP);
  }

  async function retire(): Promise<void> {
    isRetired = true;
    const stored = await ownCaches();
    await Promise.all(stored.map((name) => caches.delete(name)));
    await scope.registration.unregister();
    if (stored.length > 0) await reloadPages();
  }

  /** Asks the host, since an owner can replace the page without rebuilding, which leaves this script unchanged. */
  async function isReplaced(noted: Promise<Response | undefined>): Promise<boolean> {
    const page = await fetch(folder, { cache: 'no-cache' }).catch(() => undefined);
    if (!page?.ok) return false;
    const isOther = !PAGE_MARK.test(await page.text());
    const since = Number(await (await noted)?.text());
    if (isOther && (isRetired || Date.now() - since > REPLACED_FOR_MS)) await retire();
    else if (isOther && !since) {
      await (await caches.open(prefix + version)).put(replacedAt, new Response(String(Date.now())));
      await reloadPages();
    } else if (!isOther && since) await (await caches.open(prefix + version)).delete(replacedAt);
    return isOther;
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
  scope.addEventListener('message', (event) => {
    const { source } = event;
    if (isPageStale) return source?.postMessage(NO_APP);
    // Reply only if the page is cached. If the site has emptied the cache, reloading to get this version would loop.
    const reply = async (page?: Response): Promise<void> => {
      if (!page) return;
      source?.postMessage(version);
      if (event.data === version) await dropOlderBuilds();
    };
    event.waitUntil(caches.match(folder, { cacheName: prefix + version }).then(reply));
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
    if (isPage) {
      isPageStale = false;
      const noted = caches.match(replacedAt, { cacheName: prefix + version });
      // Checked even once retired: Chrome revives a worker if an open page registers it again.
      const replaced = isReplaced(noted).catch(() => false);
      event.waitUntil(replaced);
      // While another page is in its place, the app is served only if the host cannot be reached.
      const choose = async (): Promise<Response> =>
        (await noted) && (await replaced) ? fetch(request) : respond(request, folder, event);
      if (!isRetired) event.respondWith(choose());
    } else if (!isRetired && (isBuilt || isQualification)) event.respondWith(respond(request, request.url, event));
  });
}
