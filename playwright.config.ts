import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.js';

export default defineConfig({
  testDir: 'e2e',
  // These have commands and settings of their own.
  testIgnore: ['install/**', 'qualify/**'],
  globalSetup: './e2e/setup.ts',
  // A model takes every core there is.
  workers: 1,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: { launchOptions: launchOptions() },
});
