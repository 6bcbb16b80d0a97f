import { readFileSync } from 'node:fs';
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  plugins: [
    {
      name: 'types-of-the-vite-plugin',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'vite.d.ts', source: readFileSync('src/vite/types.d.ts') });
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
      input: { main: 'src/cli/main.ts', vite: 'src/vite/plugin.ts' },
      checks: { pluginTimings: false },
    },
  },
});
