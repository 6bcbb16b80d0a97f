import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const tests = ['**/*.test.ts', 'e2e/**'];
const platformGlobals = ['window', 'document', 'navigator', 'self', 'fetch', 'process', 'Buffer', 'indexedDB'];
const message = 'Every outside call goes through the MeteredClient.';

export default defineConfig(
  { ignores: ['dist', 'test-results', 'playwright-report', 'fixtures/released*'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['{src,workers,bench,test}/**/*.ts'],
    ignores: tests,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  // tsc checks these files' names, and knows Node's globals.
  { files: ['scripts/**'], rules: { 'no-undef': 'off' } },
  { files: tests, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['src/core/{language,knowledge,engine}/**'],
    ignores: tests,
    rules: { 'no-restricted-globals': ['error', ...platformGlobals] },
  },
  {
    files: ['src/server/**', 'workers/gateway.ts'],
    ignores: [...tests, 'src/server/gateway/providers/metered.ts'],
    rules: {
      'no-restricted-globals': ['error', ...['fetch', 'WebSocket', 'EventSource'].map((name) => ({ name, message }))],
      'no-restricted-syntax': [
        'error',
        // Hono's own `app.fetch` takes a request in.
        {
          selector: 'MemberExpression[object.name!="app"]:matches([property.name="fetch"], [property.value="fetch"])',
          message,
        },
        { selector: 'ObjectPattern > Property[key.name="fetch"]', message },
        {
          selector:
            'MemberExpression[property.name="run"]:matches([object.name=/^ai$/i], [object.property.name=/^ai$/i])',
          message,
        },
      ],
      'no-restricted-imports': [
        'error',
        { name: 'node:http', allowImportNames: ['createServer'], message },
        { name: 'node:net', allowImportNames: ['BlockList', 'isIP', 'AddressInfo'], message },
        ...['node:https', 'node:http2', 'undici', 'cloudflare:sockets'].map((name) => ({ name, message })),
      ],
    },
  },
);
