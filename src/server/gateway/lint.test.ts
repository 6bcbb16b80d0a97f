import { ESLint, Linter } from 'eslint';
import { expect, it } from 'vitest';

const eslint = new ESLint();

/** The project's rules for a file, without those that would have to type-check the project first. */
async function faults(file: string, code: string): Promise<string[]> {
  const { rules } = (await eslint.calculateConfigForFile(file)) as { rules: Linter.RulesRecord };
  const restricting = Object.entries(rules).filter(([name]) => name.startsWith('no-restricted-'));
  return new Linter().verify(code, { rules: Object.fromEntries(restricting) }).map(({ message }) => message);
}

it.each([
  'fetch(url)',
  'const get = fetch',
  'globalThis.fetch(url)',
  'self["fetch"](url)',
  'const { fetch: get } = globalThis',
  'env.AI.run(model)',
  'import { request } from "node:http"',
])('allows `%s` in the metered client alone', async (code) => {
  for (const file of [
    'src/server/gateway/routes/routes.ts',
    'src/server/gateway/providers/model.ts',
    'workers/gateway.ts',
  ])
    expect(await faults(file, code)).toEqual([expect.stringContaining('MeteredClient')]);
  expect(await faults('src/server/gateway/providers/metered.ts', code)).toEqual([]);
});
