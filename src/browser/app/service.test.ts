import { afterEach, expect, it, vi } from 'vitest';
import { APP_CACHE_PREFIX } from '../../core/site/app-build.ts';
import { serveApp, type ServiceScope } from './service.ts';

afterEach(() => vi.unstubAllGlobals());

// The browser tests all run on localhost, so other host names are tried against a fake cache.
it.each(['pottery.example', 'corner-bookshop.example'])(
  'on %s, an update fetches the new version of the runtime in use, and no other',
  async (host) => {
    const folder = `https://${host}/`;
    const stored = [`${folder}scout-assets/wllama-Ab12Cd34.js`];
    vi.stubGlobal('caches', {
      keys: async () => [`${APP_CACHE_PREFIX}${folder} old`],
      match: async () => undefined,
      open: async () => ({
        keys: async () => stored.map((url) => ({ url })),
        put: async (url: string) => stored.push(url),
      }),
    });
    vi.stubGlobal('fetch', async () => new Response('<meta name="generator" content="Scout"> build-2'));
    let installed;
    serveApp({
      build: {
        version: 'build-2',
        core: {},
        optional: ['scout-assets/wllama-Ef56Gh78.js', 'scout-assets/webllm-Ij90Kl12.js'],
      },
      registration: { scope: folder },
      skipWaiting: async () => {},
      addEventListener(type: string, listener: (event: object) => void) {
        if (type === 'install') listener({ waitUntil: (work: Promise<void>) => (installed = work) });
      },
    } as unknown as ServiceScope);
    await installed;
    expect(stored.slice(1)).toEqual([`${folder}scout-assets/wllama-Ef56Gh78.js`, folder]);
  },
);
