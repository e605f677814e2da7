// Runs a published agent with a clean environment and no network but its own loopback. That takes Linux and root.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { environment, startDirectory } from '../../tree.js';

const DRIVER = fileURLToPath(new URL('driver.js', import.meta.url));
/** The private process table ends whatever an agent leaves running. */
const UNSHARE = ['--net', '--pid', '--kill-child', '--mount-proc', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
/** Copilot CLI unpacks itself here, which is too slow to repeat for each tree. */
const CACHE = path.join(os.tmpdir(), 'agents-reference-cache');

/** The answer of one of an agent's functions, `observe` or `timeList`, on the tree at `root`. */
export function askAgent({ modules }, id, question, testCase, root) {
  const temporary = path.join(root, 'tmp');
  fs.mkdirSync(temporary, { recursive: true });
  const env = {
    TMPDIR: temporary,
    XDG_CACHE_HOME: CACHE,
    NODE_COMPILE_CACHE: path.join(CACHE, 'node'),
    ...environment(testCase, root),
  };
  const output = execFileSync('unshare', [...UNSHARE, process.execPath, DRIVER], {
    env: { PATH: process.env.PATH },
    input: JSON.stringify({ modules, id, question, root, cwd: startDirectory(testCase, root), env }),
    maxBuffer: 1 << 30,
    stdio: 'pipe',
    timeout: 300_000,
    killSignal: 'SIGKILL',
  });
  return JSON.parse(output);
}
