import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, createServer, type InlineConfig } from 'vite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { folderOf, serve, SETTINGS, writeFiles } from '../../../test/support/documents.ts';
import { MANIFEST_FILE } from '../../core/site/site-manifest.ts';
import { startPackage } from '../import/start-package.ts';
import scout from './plugin.ts';

// The element's built files and its page are mocked here. The browser tests cover them.
const browser = vi.hoisted(() => ({ folder: '' }));
vi.mock('../files/browser-folder.ts', () => ({ browserFolder: () => browser.folder }));
vi.mock('../build/app.ts', () => ({ APP_FILES: [], writeApp: async () => {} }));
vi.spyOn(console, 'log').mockImplementation(() => {});

async function project() {
  browser.folder = await folderOf({ 'scout.js': '', 'scout-licenses.md': '', 'scout-assets/a.js': '' });
  const root = await folderOf({
    'index.html': '<html><head></head><scout-assistant></scout-assistant>',
    'content/a.md': 'We open at 8.',
    'knowledge/scout.yaml': SETTINGS,
  });
  await startPackage(join(root, 'knowledge'), { from: [join(root, 'content')] }, () => {});
  return { root, base: '/shop/', configFile: false, logLevel: 'silent', plugins: [scout()] } satisfies InlineConfig;
}

describe('the Vite plugin', () => {
  it('builds the knowledge from the site as it is now, and adds the script', async () => {
    const config = await project();
    await writeFiles(config.root, { 'content/a.md': 'We open at 9.' });
    await build(config);
    const assets = join(config.root, 'dist/scout/scout-assets');
    const bundle = (await readdir(assets)).find((name) => name.startsWith('bundle-'));
    expect(await readFile(join(assets, bundle!), 'utf8')).toContain('We open at 9.');
    expect(await readFile(join(config.root, 'dist/index.html'), 'utf8')).toContain('src="/shop/scout/scout.js"');
  });

  it('fails the site’s build on a fault in the package', async () => {
    const config = await project();
    await writeFiles(config.root, { 'knowledge/a.yaml': 'pasages: []' });
    await expect(build(config)).rejects.toThrow('a.yaml:1: unknown key');
  });

  it('serves the knowledge in development, and follows its sources', async () => {
    const config = await project();
    const vite = await createServer({
      ...config,
      server: { middlewareMode: true, ws: false },
      optimizeDeps: { noDiscovery: true },
    });
    onTestFinished(() => vite.close());
    const origin = await serve(vite.middlewares);
    const bundle = async () => {
      const { packages } = await (await fetch(`${origin}/shop/scout/${MANIFEST_FILE}`)).json();
      return (await fetch(`${origin}/shop/scout/${packages[0].bundle}`)).text();
    };
    expect(await bundle()).toContain('We open at 8.');
    const changed = once(vite.watcher, 'change');
    await writeFiles(config.root, { 'content/a.md': 'We open at 9.' });
    await changed;
    expect(await bundle()).toContain('We open at 9.');
  });
});
