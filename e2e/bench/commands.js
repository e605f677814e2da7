import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { serve } from '../support/server.js';
import { BIN } from '../support/tree.js';
import { elapsed, medians } from './timing.js';

const BASELINE = fileURLToPath(new URL('baseline.cjs', import.meta.url));

/** `check` exits with 1 when it finds an error, so only a complaint counts as failure. */
function run(args, env) {
  const { status, stderr } = spawnSync(process.execPath, args, { env, maxBuffer: 1 << 30 });
  if (status !== 0 && stderr.length > 0) throw new Error(String(stderr));
}

/** Whole processes, from their start, in milliseconds. */
export function timeCommands({ root, env, flags, probe }) {
  const node = (...args) => elapsed(() => run(args, env));
  const command =
    (...args) =>
    () =>
      node(BIN, ...flags, ...args);
  return medians({
    Baseline: () => node(BASELINE, root),
    async 'Start to a complete `/api/inventory`'() {
      // The commands before it blocked this process, whose own backlog must not count.
      await sleep(100);
      let server;
      const time = await elapsed(async () => {
        server = await serve(env, flags);
        await (await server.api('inventory')).arrayBuffer();
      });
      await server.stop();
      return time;
    },
    '`list --json`': command('list', '--json'),
    '`agents --json`': command('agents', '--json'),
    '`list`': command('list'),
    '`listing`': command('listing'),
    '`why`': command('why', probe.name),
    '`why` for a name that is nowhere': command('why', 'nowhere'),
    '`conflicts`': command('conflicts'),
    '`usage`': command('usage'),
    '`trust`': command('trust'),
    '`fit`': command('fit'),
    '`check`': command('check'),
    '`verify`': command('verify'),
    '`match`': command('match', 'review the test report'),
    '`rename --dry-run`': command('rename', '--dry-run', probe.file, 'renamed'),
    '`archive --dry-run`': command('archive', '--dry-run', probe.file),
    '`set`': command('set', 'off', probe.name),
    '`history`': command('history'),
    '`undo`': command('undo'),
  });
}
