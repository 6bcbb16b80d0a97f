import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const named = (...paths: string[]): string[] => paths.map((path) => `{src,test}/**/${path}.test.ts`);

/** These load a real model, build, start a browser or run the compiler, so `npm run check` leaves them out. */
const INTEGRATION = named(
  ...['engine/conversations', 'compose/judge', 'decide/outcome', 'decide/verdict', 'find/find', 'hosted/outline'],
  ...['rerank/rerank', 'models/search-models', 'models/encode-texts', 'package/vectors', 'runtimes/browser'],
  ...['gateway/hosts', 'gateway/lint'],
);
/** These replace modules with `vi.mock`, which always needs a fresh process. */
const MOCKING = named(
  'runtimes/probe',
  'runtimes/webllm',
  'cli/loop',
  'package/package-cache',
  'vite/plugin',
  'build/publishing',
);

export default defineConfig({
  test: {
    // By default a core is left free, which is half of a small machine.
    maxWorkers: availableParallelism(),
    testTimeout: 60_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{src,test,bench}/**/*.test.ts'],
          exclude: [...INTEGRATION, ...MOCKING],
          // Sharing a process saves most of each file's start, so a test must undo what it stubs.
          isolate: false,
        },
      },
      { extends: true, test: { name: 'unit-mocking', include: MOCKING } },
      { extends: true, test: { name: 'integration', include: INTEGRATION } },
    ],
  },
});
