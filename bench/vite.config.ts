import { defineConfig } from 'vite';

/** Builds the baseline's page or, with `--ssr`, the benchmark itself. */
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  publicDir: false,
  logLevel: 'warn',
  build: isSsrBuild
    ? { outDir: 'node_modules/.bench/node', target: 'node20' }
    : {
        outDir: 'node_modules/.bench/page',
        modulePreload: false,
        chunkSizeWarningLimit: 7000,
        rolldownOptions: { input: 'bench/baseline-page.ts', output: { entryFileNames: 'baseline.js' } },
      },
}));
