// A `claude` that knows only `plugin`. It notes each call, and installs just enough for the plugin to load.
import fs from 'node:fs';
import { skill } from './tree.js';

const PROGRAM = `#!${process.execPath}
const fs = require('node:fs');
const { HOME } = process.env;
const args = process.argv.slice(2);
fs.appendFileSync(HOME + '/calls', JSON.stringify({ args, parent: process.ppid }) + '\\n');
const fault = fs.existsSync(HOME + '/fault') && JSON.parse(fs.readFileSync(HOME + '/fault', 'utf8'));
const answer = (result) => console.log('Some progress\\n' + JSON.stringify(result));
function edit(file, change) {
  const json = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
  fs.writeFileSync(file, JSON.stringify(change(json)));
}
const key = args.at(-1);
if (fault && fault.at === args[1]) {
  if (fault.kind === 'hang') {
    fs.writeFileSync(HOME + '/pid', String(process.pid));
    setTimeout(() => {}, 60000);
  } else {
    if (fault.kind === 'fail') answer({ outcome: 'failed', message: 'Cannot clone https://me:hunter2@example.test/a' });
    process.exitCode = 1;
  }
} else {
  const from = HOME + '/.claude/plugins/marketplaces/shop/' + key.split('@')[0];
  if (args[1] === 'install' && fs.existsSync(from)) {
    const installPath = HOME + '/.claude/plugins/cache/shop/' + key.split('@')[0] + '/1.0.0';
    fs.cpSync(from, installPath, { recursive: true });
    if (fault.kind === 'other-files') fs.appendFileSync(installPath + '/skills/lint/SKILL.md', 'More.');
    const record = { scope: 'user', installPath, version: '1.0.0' };
    edit(HOME + '/.claude/plugins/installed_plugins.json', ({ plugins }) => ({ version: 2, plugins: { ...plugins, [key]: [record] } }));
    edit(HOME + '/.claude/settings.json', (json) => ({ ...json, enabledPlugins: { ...json.enabledPlugins, [key]: true } }));
  }
  answer({ outcome: 'ok' });
}
`;

/** Puts the fake first on the tree's PATH, which keeps `git`. Returns a function that lists the calls so far. */
export function installFakeClaudePlugin(tree) {
  tree.write({ 'bin/claude': PROGRAM });
  fs.chmodSync(tree.path('bin/claude'), 0o755);
  tree.env.PATH = `${tree.path('bin')}:${tree.env.PATH}`;
  const lines = () => (fs.existsSync(tree.path('home/calls')) ? tree.read('home/calls').trim().split('\n') : []);
  return () => lines().map((line) => JSON.parse(line).args.join(' '));
}

/** The files of the marketplace `shop`, whose plugin `kit` has a skill and a hook. */
export const shopOf = (entries = [], version = '1.0.0') => ({
  '.claude-plugin/marketplace.json': {
    json: { name: 'shop', owner: { name: 'Shop' }, plugins: [{ name: 'kit', source: './kit' }, ...entries] },
  },
  'kit/.claude-plugin/plugin.json': { json: { name: 'kit', version } },
  'kit/skills/lint/SKILL.md': skill('Lints the code. Use when asked to lint.'),
  'kit/hooks/hooks.json': { json: { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'echo hi' }] }] } } },
});

/** A home in which a marketplace with these files was added from `url`. */
export const added = (files, url = 'https://example.test/shop.git') => ({
  ...Object.fromEntries(
    Object.entries(files).map(([name, file]) => [`home/.claude/plugins/marketplaces/shop/${name}`, file]),
  ),
  'home/.claude/plugins/known_marketplaces.json': {
    json: { shop: { source: { source: 'git', url }, installLocation: '$ROOT/home/.claude/plugins/marketplaces/shop' } },
  },
});
