// The published `skills` CLI, which only ever runs without a network. That takes Linux and root.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const SKILLS_VERSION = '1.7.4';

const QUIET = { stdio: ['ignore', 'ignore', 'inherit'] };

/** It needs Node 22.20 or later: `SKILLS_NODE`, this one, or one from conda-forge. */
function newNode(prefix) {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (process.env.SKILLS_NODE) return process.env.SKILLS_NODE;
  if (major > 22 || (major === 22 && minor >= 20)) return process.execPath;
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  if (!fs.existsSync(`${prefix}/node/bin/node`))
    execFileSync(
      'micromamba',
      ['create', '--yes', '--quiet', '--prefix', `${prefix}/node`, ...channel, 'nodejs=24'],
      QUIET,
    );
  return `${prefix}/node/bin/node`;
}

/** Returns `{ node, cli }`. It is installed into a temporary folder on first use. */
export function installSkillsCli() {
  const prefix = path.join(os.tmpdir(), `skills-reference-${SKILLS_VERSION}`);
  const cli = `${prefix}/node_modules/skills/bin/cli.mjs`;
  if (!fs.existsSync(cli))
    execFileSync('npm', ['install', '--prefix', prefix, '--ignore-scripts', `skills@${SKILLS_VERSION}`], QUIET);
  return { node: newNode(prefix), cli };
}

/** The program and arguments that run a command with no network but its own loopback. */
export const offline = (...command) => [
  'unshare',
  ['--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command],
];

/** With two agents it makes the folder and the link, as Skillscope does. */
export const BOTH_AGENTS = ['--agent', 'claude-code', 'codex'];
