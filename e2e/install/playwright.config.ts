import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';

export default defineConfig({
  ...base,
  testDir: '.',
  testIgnore: [],
  outputDir: '../../test-results/install',
  globalSetup: undefined,
  // From a Git URL, npm installs the build tools and builds.
  timeout: 900_000,
});
