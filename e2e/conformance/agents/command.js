import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { BIN } from '../../support/tree.js';
import { environment, startDirectory } from '../tree.js';

/** Runs the built command on the tree at `root`, and returns its JSON. */
export function skillscope(testCase, root, ...args) {
  const flags = ['--project', startDirectory(testCase, root), '--managed-dir', path.join(root, 'etc/claude-code')];
  const options = { env: environment(testCase, root), maxBuffer: 1 << 30 };
  return JSON.parse(execFileSync(process.execPath, [BIN, ...args, '--json', ...flags], options));
}
