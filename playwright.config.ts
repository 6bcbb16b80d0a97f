import { defineConfig } from '@playwright/test';
import { chromiumOnPath } from './scripts/chromium.js';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/setup.ts',
  // A model takes every core there is.
  workers: 1,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    launchOptions: {
      executablePath: chromiumOnPath(),
      args: [
        // No test can reach another machine. Names under .test stand for hosts on plain HTTP.
        '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
        '--no-proxy-server',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
        '--disable-quic',
        '--no-first-run',
      ],
    },
  },
});
