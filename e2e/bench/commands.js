import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { serve } from '../support/server.js';
import { BIN } from '../support/tree.js';
import { elapsed, medians } from './timing.js';

const BASELINE = fileURLToPath(new URL('baseline.cjs', import.meta.url));

/** Whole processes, from their start, in milliseconds. */
export function timeCommands({ root, env, flags, probe }) {
  const node = (...args) => elapsed(() => execFileSync(process.execPath, args, { env, maxBuffer: 1 << 30 }));
  const command =
    (...args) =>
    () =>
      node(BIN, ...flags, ...args);
  return medians({
    Baseline: () => node(BASELINE, root),
    async 'Start to a complete `/api/inventory`'() {
      let server;
      const time = await elapsed(async () => {
        server = await serve(env, flags);
        await (await server.api('inventory')).arrayBuffer();
      });
      await server.stop();
      return time;
    },
    '`list --json`': command('list', '--json'),
    '`list`': command('list'),
    '`listing`': command('listing'),
    '`why`': command('why', probe.name),
    '`set`': command('set', 'off', probe.name),
    '`undo`': command('undo'),
  });
}
