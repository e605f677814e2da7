// npm run bench:shared: `agents --json` against `list --json`, on skills that every agent reads.
import { execFileSync } from 'node:child_process';
import { BIN } from '../support/tree.js';
import { generateSharedTree } from './generate.js';
import { elapsed, medians, RUNS } from './timing.js';

console.log(`Medians of ${RUNS} runs in ms.\n`);
console.log('| Skills | `list --json` | `agents --json` | Ratio | Loaded by each agent |\n|---|---|---|---|---|');
for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000]) {
  const tree = generateSharedTree(size);
  const flags = ['--json', '--project', tree.project, '--managed-dir', tree.path('etc/claude-code')];
  const run = (command) =>
    execFileSync(process.execPath, [BIN, command, ...flags], { env: tree.env, maxBuffer: 1 << 30 });
  try {
    const loaded = JSON.parse(run('agents')).agents.map((agent) => agent.loaded.filter(({ file }) => file).length);
    const { list, agents } = await medians({
      list: () => elapsed(() => run('list')),
      agents: () => elapsed(() => run('agents')),
    });
    const cells = [size, Math.round(list), Math.round(agents), (agents / list).toFixed(2), loaded.join(', ')];
    console.log(`| ${cells.join(' | ')} |`);
  } finally {
    tree.remove();
  }
}
