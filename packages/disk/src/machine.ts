import os from 'node:os';
import path from 'node:path';
import type { Machine } from '@skillscope/core';
import envPaths from 'env-paths';
import { absolutePath } from './files/system-paths.ts';

const MANAGED_DIRS: Record<string, string> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

/** Where Claude Code's files are for someone with this environment. */
export function machineOf(env: NodeJS.ProcessEnv, home = os.homedir(), managedDir?: string): Machine {
  const configDir = absolutePath(env.CLAUDE_CONFIG_DIR || `${home}/.claude`);
  return {
    home: absolutePath(home),
    configDir,
    managedDir: absolutePath(managedDir ?? MANAGED_DIRS[process.platform] ?? '/etc/claude-code'),
    stateFile: absolutePath(`${env.CLAUDE_CONFIG_DIR ? configDir : home}/.claude.json`),
    platform: process.platform,
    env,
  };
}

/** Where Skillscope keeps its own files. */
export function userDataDir(): string {
  const { XDG_DATA_HOME } = process.env;
  if (!XDG_DATA_HOME) return absolutePath(envPaths('skillscope', { suffix: '' }).data);
  // The XDG rules ignore a relative path, which would put the history and the token inside each project.
  return absolutePath('skillscope', path.isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : `${os.homedir()}/.local/share`);
}
