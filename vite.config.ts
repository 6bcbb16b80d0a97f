import { defineConfig } from 'vite';
import { ASSETS_FOLDER } from './src/element/manifest.ts';

/** Lit's browser build reads these two as it loads. With stand-ins, a server can import the element. */
const SERVER_STAND_INS = 'const { HTMLElement = Object, document = { createTreeWalker() {} } } = globalThis;';

export default defineConfig({
  // Every URL is relative to the script, so the files work from any path and any origin.
  base: './',
  logLevel: 'warn',
  worker: { format: 'es' },
  experimental: {
    // The page finds the worker in the built folder, wherever a site's own bundler has moved the page's code.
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
      input: {
        scout: 'src/element/script.ts',
        element: 'src/element/index.ts',
        'scout-app': 'src/element/app/index.ts',
        'scout-sw': 'workers/service.ts',
        dev: 'src/element/dev/index.ts',
      },
      preserveEntrySignatures: 'strict',
      output: {
        entryFileNames: '[name].js',
        // Nothing may import an entry, whose name is the same in every version.
        codeSplitting: { groups: [{ name: 'shell', test: /src[\\/]element[\\/](index|home)\.ts/ }] },
        intro: ({ name }) => (name === 'shell' ? SERVER_STAND_INS : ''),
      },
    },
  },
});
