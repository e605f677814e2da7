import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** The published agents that Skillscope's rules were measured on. */
const PACKAGES = {
  codex: { name: '@openai/codex', version: '0.177.4' },
  gemini: { name: '@google/gemini-cli', version: '0.72.0' },
  copilot: { name: '@github/copilot', version: '1.0.102' },
  opencode: { name: 'opencode-ai', version: '1.19.5' },
};

export const MEASURED_AGENTS = Object.keys(PACKAGES);

/** Where the agents are, and their versions. Without AGENTS_DIR, the pinned ones are installed on first use. */
export function installAgents() {
  const pinned = Object.values(PACKAGES);
  const ownFolder = path.join(os.tmpdir(), `agents-reference-${pinned.map(({ version }) => version).join('-')}`);
  const modules = path.resolve(process.env.AGENTS_DIR ?? ownFolder, 'node_modules');
  // npm writes this file last.
  if (!process.env.AGENTS_DIR && !fs.existsSync(path.join(modules, '.package-lock.json'))) {
    const specs = pinned.map(({ name, version }) => `${name}@${version}`);
    execFileSync('npm', ['install', '--prefix', ownFolder, '--ignore-scripts', ...specs], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
  const versionOf = (name) => JSON.parse(fs.readFileSync(path.join(modules, name, 'package.json'), 'utf8')).version;
  const versions = Object.entries(PACKAGES).map(([id, { name }]) => [id, versionOf(name)]);
  return { modules, versions: Object.fromEntries(versions) };
}
