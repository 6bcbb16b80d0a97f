import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';
import { launchOptions } from '../../scripts/chromium.js';
import { readOptions } from './options.ts';

const { runtime } = readOptions();

/** Headless Chromium on Linux finds a GPU only with these. */
const VULKAN = [
  '--use-angle=vulkan',
  '--enable-features=Vulkan',
  '--disable-vulkan-surface',
  '--enable-dawn-features=vulkan_enable_f16_on_nvidia',
];
const GPU = ['--enable-unsafe-webgpu', '--ignore-gpu-blocklist', ...(process.platform === 'linux' ? VULKAN : [])];

export default defineConfig({
  ...base,
  testDir: '.',
  testIgnore: [],
  outputDir: '../../test-results/qualify',
  globalSetup: undefined,
  // A model must have the machine to itself.
  workers: 1,
  // It covers a download of several gigabytes.
  timeout: 3_600_000,
  // Playwright's own headless shell has no GPU, and its full Chromium does.
  use: { launchOptions: { ...launchOptions(...(runtime === 'webgpu' ? GPU : [])), channel: 'chromium' } },
  projects: [{ name: runtime }],
});
