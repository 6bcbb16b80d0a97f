import { readFileSync } from 'node:fs';
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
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
    license: { fileName: 'LICENSES.md' },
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
});
