import { defineConfig } from 'vite';

/** `scout-assistant/engine`, with its libraries in the forms that need neither Node nor a DOM. */
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  ssr: { target: 'webworker', noExternal: true, resolve: { conditions: ['worker', 'module'] } },
  build: {
    ssr: 'src/core/engine/index.ts',
    outDir: 'dist/engine',
    target: 'es2023',
    license: { fileName: 'LICENSES.md' },
  },
});
