/** The four builds: the browser's by default, and the others by `--mode`. */
import { readFileSync } from 'node:fs';
import { build, defineConfig, type Plugin, type Rolldown, type UserConfig } from 'vite';
import { licenses } from './scripts/licenses.js';
import { compactTemplates, compactWordLists, shortenPrivateNames } from './scripts/minify.js';
import { ASSETS_FOLDER, LICENSES_FILE } from './src/core/site/site-manifest.ts';

/** Lit uses these as it loads. With stubs, the element can be imported in server-side rendering. */
const SERVER_STUBS = 'const { HTMLElement = Object, document = { createTreeWalker() {} } } = globalThis;';

const variant = (source?: string | null): string => (source?.includes('wllama-compat') ? '-compat' : '');

const LOCALE_CHUNK_NAMES: Record<string, string> = {
  data: 'language',
  panel: 'strings',
  research: 'research-strings',
  handover: 'handover-strings',
};

/**
 * Names a locale's chunk after its language, as in `strings-ja`: by default, all would be `panel` or `data`. The service
 * worker, `src/owner/build/app.ts` and `.size-limit.js` all identify files by name.
 */
function chunkName({ name, moduleIds }: Rolldown.PreRenderedChunk): string {
  const [, locale, part = ''] = /[\\/]locales[\\/](\w+)[\\/](\w+)\.ts$/.exec(moduleIds.at(-1) ?? '') ?? [];
  return part === name && LOCALE_CHUNK_NAMES[part] ? `${LOCALE_CHUNK_NAMES[part]}-${locale}` : name;
}

/** Built separately: code that it shared with the panel would become an extra chunk for every visitor to fetch. */
const qualificationPage: Plugin = {
  name: 'qualification-page',
  async writeBundle({ dir }) {
    const rolldownOptions = {
      input: 'src/browser/qualification/page.ts',
      output: { entryFileNames: 'scout-qualify.js' },
    };
    const options = { outDir: dir, emptyOutDir: false, modulePreload: false, rolldownOptions };
    await build({ configFile: false, publicDir: false, logLevel: 'warn', build: options });
  },
};

/** Vite wraps each `import()` in a preloading helper even with `modulePreload` off, and has no option against it. */
const noPreloadHelper: Plugin = {
  name: 'no-preload-helper',
  options: ({ plugins, ...options }) => ({
    ...options,
    plugins: (plugins as Plugin[]).filter(({ name }) => !name.includes('import-analysis')),
  }),
};

/** Vite's helper for an `import()` with a variable in its path is mostly advice, and the page and the worker each hold it. */
const shortImportHelper: Plugin = {
  name: 'short-import-helper',
  enforce: 'pre',
  load: {
    filter: { id: /^\0.*dynamic_import_helper/ },
    handler: () => 'export default (files, path) => files[path]?.() ?? Promise.reject(Error(`No module ${path}.`));',
  },
};

/** A repeated literal compresses better than a name and its declaration. */
const optimization: Rolldown.OptimizationOptions = { inlineConst: { mode: 'all', pass: 3 } };

const libraries = licenses(LICENSES_FILE);

const browser: UserConfig = {
  plugins: [
    qualificationPage,
    noPreloadHelper,
    shortImportHelper,
    shortenPrivateNames,
    compactTemplates,
    libraries.write,
  ],
  // Every URL is relative to the script, so the files work from any path and any origin.
  base: './',
  logLevel: 'warn',
  worker: {
    format: 'es',
    plugins: () => [shortImportHelper, shortenPrivateNames, compactWordLists, libraries.collect],
    rolldownOptions: {
      optimization,
      output: {
        // WebLLM is a file of its own, which stays cached when Scout changes and which a test can replace with a fake.
        codeSplitting: {
          groups: [
            { name: 'webllm-library', test: /@mlc-ai/ },
            { name: 'engine', tags: ['$initial'] },
            // What the loader shares with the runtimes would otherwise be a chunk of its own, and compress worse.
            { name: 'loader', test: /src[\\/]browser[\\/]worker[\\/]loader\.ts/ },
          ],
        },
        // No bundler reads the worker again, so its annotations are only weight.
        comments: { annotation: false },
        // wllama has two builds with the same file names, and the service worker tells files apart by name.
        chunkFileNames: (chunk) => `${ASSETS_FOLDER}/${chunkName(chunk)}${variant(chunk.facadeModuleId)}-[hash].js`,
        // Many hosts serve `.mjs` with a type that browsers refuse for a script.
        assetFileNames: ({ originalFileNames: [source] }) =>
          `${ASSETS_FOLDER}/[name]${variant(source)}-[hash]${source?.endsWith('.mjs') ? '.js' : '[extname]'}`,
      },
    },
  },
  experimental: {
    // The worker's path is resolved at run time against the built folder, since a site's bundler may move this code.
    renderBuiltUrl: (file) => (/\/engine-[\w-]+\.js$/.test(file) ? { runtime: JSON.stringify(file) } : undefined),
  },
  build: {
    outDir: 'dist/browser',
    assetsDir: ASSETS_FOLDER,
    target: 'es2022',
    // For older targets `light-dark()` is rewritten, in a way that ignores a `color-scheme` set by a variable.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    // Preloading would add links to the head of the owner's page.
    modulePreload: false,
    reportCompressedSize: false,
    // WebLLM is one large chunk, fetched only by a visitor who runs it.
    chunkSizeWarningLimit: 7000,
    rolldownOptions: {
      optimization,
      input: {
        scout: 'src/browser/element/script.ts',
        element: 'src/browser/element/index.ts',
        'scout-app': 'src/browser/app/index.ts',
        'scout-sw': 'workers/service.ts',
        dev: 'src/owner/dev/page/index.ts',
      },
      checks: { pluginTimings: false },
      preserveEntrySignatures: 'strict',
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: (chunk) => `${ASSETS_FOLDER}/${chunkName(chunk)}-[hash].js`,
        // No chunk may import an entry file: entries have no hash, so a cached one could be from another version.
        codeSplitting: {
          groups: [
            {
              name: 'shell',
              test: /src[\\/]browser[\\/](element[\\/]index|platform[\\/](home|trusted-types))\.ts/,
              priority: 1,
            },
            // Keeps the code shared with lazy chunks in the panel, saving a round trip before the first answer.
            { name: 'panel', test: /src[\\/]browser[\\/]panel[\\/]panel\.ts/ },
          ],
        },
        intro: ({ name }) => (name === 'shell' ? SERVER_STUBS : ''),
      },
    },
  },
};

const license = { fileName: 'LICENSES.md' };

const cli: UserConfig = {
  plugins: [
    {
      name: 'types-of-the-vite-plugin',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'vite.d.ts', source: readFileSync('src/owner/vite/types.d.ts') });
      },
    },
  ],
  // An owner installs one package, and not two hundred. SQLite reads its WebAssembly from its own folder.
  ssr: { noExternal: true, external: ['node-sqlite3-wasm'] },
  build: {
    license,
    ssr: true,
    ssrEmitAssets: true,
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      input: {
        main: 'src/owner/cli/main.ts',
        vite: 'src/owner/vite/plugin.ts',
        'encode-thread': 'src/owner/models/encode-thread.ts',
      },
      checks: { pluginTimings: false },
    },
  },
};

/** `scout-assistant/engine`, with its libraries in the forms that need neither Node nor a DOM. */
const engine: UserConfig = {
  ssr: { target: 'webworker', noExternal: true, resolve: { conditions: ['worker', 'module'] } },
  build: { license, ssr: 'src/core/engine/index.ts', outDir: 'dist/engine', target: 'es2023' },
};

/** The Cloudflare Worker, as one file with its libraries. */
const worker: UserConfig = {
  ssr: { target: 'webworker', noExternal: true },
  build: {
    license,
    ssr: 'workers/gateway.ts',
    outDir: 'dist/worker',
    target: 'es2023',
    rolldownOptions: {
      external: ['cloudflare:workers', 'scout:site'],
      output: { codeSplitting: false, paths: { 'scout:site': './site.js' } },
    },
  },
};

export default defineConfig(({ mode }) => {
  const other = { cli, engine, worker }[mode];
  return other ? { publicDir: false, logLevel: 'warn', ...other } : browser;
});
