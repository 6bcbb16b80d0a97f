import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.js';

export default defineConfig({
  testDir: 'e2e',
  // These have commands and settings of their own.
  testIgnore: ['engines/**', 'install/**', 'qualify/**'],
  globalSetup: './e2e/setup.ts',
  // Most tests wait as much as they work, but more than two would starve those that run a real model.
  workers: 2,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: { launchOptions: launchOptions() },
});
