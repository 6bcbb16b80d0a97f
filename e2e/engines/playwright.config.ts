import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';

export default defineConfig({
  ...base,
  testDir: '.',
  testIgnore: [],
  outputDir: '../../test-results/engines',
  globalSetup: '../setup.ts',
  workers: 1,
  timeout: 1_200_000,
});
