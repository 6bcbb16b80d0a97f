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
  build: {
    ssr: true,
    ssrEmitAssets: true,
    outDir: 'dist/cli',
    target: 'node20',
    sourcemap: true,
    rolldownOptions: { input: { main: 'src/cli/main.ts', vite: 'src/vite/plugin.ts', engine: 'src/engine/index.ts' } },
  },
});
