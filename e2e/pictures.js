// Takes the pictures of the manual from the demo.
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { findChromium } from './support/chromium.js';
import { serve } from './support/server.js';

const PICTURES = {
  skills: ['/', 'Deploy the shop to staging', 'Who holds the name'],
  packs: ['/packs', 'edited', 'What it costs'],
  agents: ['/agents', 'explain-code', 'Keep this one and link the rest'],
  conflicts: ['/conflicts?conflict=release-notes', 'rename the personal skill', 'Afterwards'],
  listing: ['/listing', 'Fit to budget', 'Afterwards'],
};

const server = await serve({ PATH: process.env.PATH }, ['--demo']);
const browser = await chromium.launch({ executablePath: findChromium() });
for (const [name, [path, clicked, awaited]] of Object.entries(PICTURES)) {
  for (const colorScheme of ['light', 'dark']) {
    const page = await browser.newPage({ colorScheme, viewport: { width: 1380, height: 860 } });
    await page.goto(`${server.origin}${path}#token=${server.token}`);
    await page.getByText(clicked).first().click();
    await page.getByText(awaited).first().waitFor();
    // The footer names the demo's temporary folder.
    const clip = { x: 0, y: 0, width: 1380, height: 828 };
    await page.screenshot({
      clip,
      path: fileURLToPath(new URL(`../docs/pictures/${name}-${colorScheme}.png`, import.meta.url)),
    });
  }
}
await browser.close();
await server.stop();
