import fs from 'node:fs';
import path from 'node:path';
import { chromium } from '@playwright/test';

/** CHROMIUM_PATH, else a Chromium on the PATH, else the one that Playwright installed. */
export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
  const onPath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)));
  return process.env.CHROMIUM_PATH || [...onPath, chromium.executablePath()].find((file) => fs.existsSync(file));
}
