import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const tests = ['**/*.test.ts', 'e2e/**'];
const platformGlobals = ['window', 'document', 'navigator', 'self', 'fetch', 'process', 'Buffer', 'indexedDB'];

export default defineConfig(
  { ignores: ['dist', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['{src,workers,bench}/**/*.ts'],
    ignores: tests,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  // tsc checks these files' names, and knows Node's globals.
  { files: ['scripts/**'], rules: { 'no-undef': 'off' } },
  { files: tests, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['src/{language,knowledge,engine}/**'],
    ignores: tests,
    rules: { 'no-restricted-globals': ['error', ...platformGlobals] },
  },
);
