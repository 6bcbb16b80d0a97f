import { defineConfig, type Plugin } from 'vite';

/** The script of the threads that encode, which is looked for beside the code that starts them. */
const encodeThread: Plugin = {
  name: 'encode-thread',
  buildStart() {
    this.emitFile({ type: 'chunk', id: 'src/owner/models/encode-thread.ts', fileName: 'encode-thread.js' });
  },
};

/** Builds the baseline's page or, with `--ssr`, the benchmark itself. */
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  publicDir: false,
  logLevel: 'warn',
  plugins: isSsrBuild ? [encodeThread] : [],
  build: isSsrBuild
    ? { outDir: 'node_modules/.bench/node', target: 'node20' }
    : {
        outDir: 'node_modules/.bench/page',
        modulePreload: false,
        chunkSizeWarningLimit: 7000,
        rolldownOptions: { input: 'bench/baseline-page.ts', output: { entryFileNames: 'baseline.js' } },
      },
}));
