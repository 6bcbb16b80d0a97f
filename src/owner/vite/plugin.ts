import { join, resolve } from 'node:path';
import sirv from 'sirv';
import type { Plugin, ResolvedConfig, ViteDevServer } from 'vite';
import { buildSite } from '../build/build.ts';
import { isWithin } from '../files/files.ts';
import { loadPackage } from '../package/load-package.ts';
import type { ScoutOptions } from './types.js';

type Folders = [string, ...string[]];

/**
 * Serves Scout's files in Vite's dev server. After a change to the package or its imports, the next request rebuilds
 * them.
 */
function serve(server: ViteDevServer, folders: Folders, path: string): void {
  const { base, cacheDir, logger } = server.config;
  const out = join(cacheDir, 'scout');
  const files = sirv(out, { dev: true });
  const watched = new Set<string>(folders);
  let built = Promise.resolve();
  let isStale = true;

  const build = async (): Promise<void> => {
    for (const folder of folders) await loadPackage(folder, { onSource: (path) => watched.add(path) });
    server.watcher.add([...watched]);
    await buildSite(folders, out);
  };
  server.watcher.add(folders).on('all', (_, file) => {
    if (![...watched].some((folder) => isWithin(folder, file))) return;
    isStale = true;
    server.ws.send({ type: 'full-reload' });
  });
  server.middlewares.use(base + path, (request, response, next) => {
    if (isStale) built = built.then(build, build);
    isStale = false;
    built.then(
      () => files(request, response, next),
      ({ message }: Error) => {
        logger.error(message);
        server.ws.send({ type: 'error', err: { message, stack: '', plugin: 'scout' } });
        response.writeHead(503, { 'Content-Type': 'text/plain; charset=utf-8' }).end(message);
      },
    );
  });
}

/** Builds the knowledge with the site, and adds the element's script to each page that holds the element. */
export default function scout({ knowledge = 'knowledge', path: written = 'scout' }: ScoutOptions = {}): Plugin {
  const path = written.replace(/^\/+|\/+$/g, '');
  const [main, ...others] = [knowledge].flat();
  if (!main) throw new Error('Scout’s "knowledge" option names no folder.');
  if (!path || path.split('/').some((step) => step.startsWith('.')))
    throw new Error(`Scout’s "path" option must name a folder of the site, not "${written}".`);
  let config: ResolvedConfig;
  const folders = (): Folders => [resolve(config.root, main), ...others.map((folder) => resolve(config.root, folder))];

  return {
    name: 'scout',
    configResolved: (resolved) => void (config = resolved),
    configureServer: (server) => serve(server, folders(), path),
    transformIndexHtml(html, page) {
      if (!html.includes('<scout-assistant') || html.includes('scout.js')) return [];
      const root = config.base.startsWith('.') ? '../'.repeat(page.path.split('/').length - 2) || './' : config.base;
      return [{ tag: 'script', attrs: { type: 'module', src: `${root}${path}/scout.js` }, injectTo: 'head' }];
    },
    // After the pages are written, since they may be what the package imports.
    writeBundle: {
      order: 'post',
      sequential: true,
      async handler({ dir }) {
        if (dir && (this.environment?.config.consumer ?? 'client') === 'client' && !config.build.ssr)
          await buildSite(folders(), join(dir, path));
      },
    },
  };
}
