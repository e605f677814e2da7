import { defineConfig } from '@playwright/test';
import { findChromium } from './support/chromium.js';

export default defineConfig({
  testDir: 'browser',
  outputDir: '../test-results',
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  expect: { timeout: 10_000 },
  use: { viewport: { width: 1380, height: 860 }, launchOptions: { executablePath: findChromium() } },
});
