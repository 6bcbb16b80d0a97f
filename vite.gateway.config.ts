import { defineConfig } from 'vite';

/** The Cloudflare Worker, as one file with its libraries. */
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  ssr: { target: 'webworker', noExternal: true },
  build: {
    ssr: 'workers/gateway.ts',
    outDir: 'dist/worker',
    target: 'es2023',
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      external: ['cloudflare:workers', 'scout:site'],
      output: { codeSplitting: false, paths: { 'scout:site': './site.js' } },
    },
  },
});
