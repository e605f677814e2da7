// Installs a Chromium for the browser tests unless CHROMIUM_PATH, the PATH or Playwright already has one.
import { spawnSync } from 'node:child_process';
import { findChromium } from '../e2e/support/chromium.js';

const succeeds = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

if (!findChromium()) {
  const canUseApt = process.getuid?.() === 0 && spawnSync('apt-get', ['--version']).status === 0;
  if (canUseApt) succeeds('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium');
  if (!findChromium() && !succeeds('npx --no playwright install chromium')) {
    console.error('No Chromium could be installed. Install one, or set CHROMIUM_PATH.');
    process.exit(1);
  }
}
