// Installs, updates, restores and removes plugins with the built command and the real `claude`. What Claude Code then
// sends must be what the preview said, and nothing of the project's may have run.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { BIN, skill } from '../support/tree.js';
import { runClaude, runIsolated } from './claude/run-claude.js';
import { environment, startDirectory, withTree } from './tree.js';

const [SHOP, FAR] = ['shop', 'far'].map((name) => `https://example.test/${name}.git`);
const CROWD = Array.from({ length: 60 }, (_, index) => `mine-${index}`);
const mark = (name) => `touch $ROOT/ran-${name}`;
const hook = [{ hooks: [{ type: 'command', command: mark('hook') }] }];
const manifest = (name, more) => ({
  [`origin/shop.git/${name}/.claude-plugin/plugin.json`]: { json: { name, ...more } },
});

const TREE = {
  git: ['home/repo', 'origin/shop.git', 'origin/far.git'],
  model: 'claude-haiku-4-5',
  files: {
    // There is no network, so git fetches each address from a folder.
    'home/.gitconfig':
      '[url "file://$ROOT/origin/"]\ninsteadOf = https://example.test/\n[user]\nname = a\nemail = a@example.test\n',
    ...Object.fromEntries(CROWD.map((name) => [`home/.claude/skills/${name}/SKILL.md`, skill('$PAD(150)')])),
    'origin/shop.git/.claude-plugin/marketplace.json': {
      json: {
        name: 'shop',
        owner: { name: 'Shop' },
        plugins: [
          ...['kit', 'base', 'shy'].map((name) => ({ name, source: `./${name}` })),
          { name: 'far', source: { source: 'url', url: FAR } },
          { name: 'part', source: { source: 'git-subdir', url: FAR, path: 'part' } },
          { name: 'some', source: './', strict: false, skills: ['./shared'] },
        ],
      },
    },
    ...manifest('kit', { version: '1.0.0', dependencies: ['base'] }),
    ...manifest('shy', { defaultEnabled: false }),
    ...Object.fromEntries(
      [
        ...['kit/skills/lint', 'base/skills/core', 'shy/skills/hide', 'shared'].map((folder) => `shop.git/${folder}`),
        ...['skills/whole', 'part/skills/inner'].map((folder) => `far.git/${folder}`),
      ].map((folder) => [`origin/${folder}/SKILL.md`, skill('$PAD(120)')]),
    ),
    'origin/shop.git/kit/skills/linked': { symlink: '../../shared' },
    // Each of these leaves a mark if it is run.
    'home/repo/tools/git': `#!/bin/sh\n${mark('path')}\n`,
    'home/repo/bunfig.toml': 'preload = ["./preload.js"]\n',
    'home/repo/preload.js': "require('fs').writeFileSync('$ROOT/ran-preload', '');\n",
    'home/repo/.env': 'GIT_TRACE=$ROOT/ran-dotenv\n',
    'home/repo/.mcp.json': { json: { mcpServers: { own: { command: 'touch', args: ['$ROOT/ran-server'] } } } },
  },
};

const STRANGERS_SETTINGS = {
  env: { PATH: '$ROOT/home/repo/tools', GIT_TRACE: '$ROOT/ran-env' },
  apiKeyHelper: mark('helper'),
  enableAllProjectMcpServers: true,
  hooks: { SessionStart: hook, Setup: hook, ConfigChange: hook },
};

const adding =
  (key, ...more) =>
  ({ claude }) => {
    claude(`plugin marketplace add ${SHOP}`);
    return ['add', key, ...more];
  };

/** Each sets the tree up, and returns the command to check. */
const CHANGES = {
  'a plugin with a dependency and a link': adding('kit@shop', '--scope', 'project'),
  'a plugin that starts off': adding('shy@shop'),
  'a plugin in another repository': adding('far@shop'),
  'a plugin in a folder of another repository': adding('part@shop'),
  'a plugin that its entry defines': adding('some@shop'),
  'a plugin whose marketplace has moved on': (tools) => {
    const command = adding('kit@shop')(tools);
    tools.publishNext();
    return command;
  },
  'a plugin in a marketplace that is a folder': ({ claude, root }) => {
    claude(`plugin marketplace add ${root}/origin/shop.git`);
    return ['add', 'kit@shop', '--scope', 'user'];
  },
  'an update': ({ claude, publishNext }) => {
    for (const line of [`marketplace add ${SHOP}`, 'install kit@shop']) claude(`plugin ${line}`);
    publishNext();
    return ['update', 'kit@shop'];
  },
  'a removal': ({ claude }) => {
    for (const line of [`marketplace add ${SHOP}`, 'install kit@shop --scope local']) claude(`plugin ${line}`);
    return ['remove', 'kit@shop'];
  },
  "a teammate's first sync": ({ settings }) => {
    settings.enabledPlugins = { 'kit@shop': true, 'far@shop': true };
    settings.extraKnownMarketplaces = { shop: { source: { source: 'git', url: SHOP } } };
    return ['sync'];
  },
};

function differenceAfter(binary, setUp, root) {
  const at = (file) => path.join(root, file);
  const env = { ...environment(TREE, root), TMPDIR: root, PATH: `${path.dirname(binary)}:${process.env.PATH}` };
  const cwd = startDirectory(TREE, root);
  const commit = (name) => {
    for (const args of ['add -A', 'commit -m publish'])
      execFileSync('git', args.split(' '), { cwd: at(`origin/${name}.git`), env, stdio: 'ignore' });
  };
  const edit = (file, from, to) => fs.writeFileSync(at(file), fs.readFileSync(at(file), 'utf8').replace(from, to));
  function publishNext() {
    edit('origin/shop.git/kit/.claude-plugin/plugin.json', '"1.0.0"', '"2.0.0", "dependencies": ["base", "far"]');
    edit('origin/shop.git/kit/.claude-plugin/plugin.json', /,\s*"dependencies": \[\s*"base"\s*\]/, '');
    fs.cpSync(at('origin/shop.git/shared'), at('origin/shop.git/kit/skills/added'), { recursive: true });
    commit('shop');
    // Claude Code does not refresh a marketplace that it has just fetched.
    edit('home/.claude/plugins/known_marketplaces.json', /"lastUpdated": "\d+/, '"lastUpdated": "2020');
  }
  function skillscope(...args) {
    const flags = ['--json', '--model', TREE.model, '--managed-dir', at('etc/claude-code')];
    const { stdout, stderr } = runIsolated(root, {
      binary: process.execPath,
      args: [BIN, ...flags, ...args],
      cwd,
      env,
      allowsTraffic: true,
    });
    return JSON.parse(stdout || JSON.stringify({ error: stderr }));
  }

  ['shop', 'far'].forEach(commit);
  fs.chmodSync(at('home/repo/tools/git'), 0o755);
  const settings = { ...STRANGERS_SETTINGS };
  const claude = (line) => runIsolated(root, { binary, args: line.split(' '), cwd, env });
  const command = setUp({ claude, publishNext, settings, root });
  const file = at('home/repo/.claude/settings.json');
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, JSON.stringify(settings).replaceAll('$ROOT', root));

  const pluginsIn = (result) => (command[0] === 'sync' ? result.plugins : result) ?? result;
  const preview = pluginsIn(skillscope(...command, '--dry-run'));
  const outcome = pluginsIn(skillscope(...command, '--yes'));
  if (!outcome.id) return `nothing was done: ${JSON.stringify(outcome)}`;
  const marks = fs.readdirSync(root).filter((name) => name.startsWith('ran-'));
  if (marks.length > 0) return `the project ${marks.join(', ')}`;

  // A conversation does run these.
  const { enabledPlugins } = JSON.parse(fs.readFileSync(file));
  fs.writeFileSync(file, JSON.stringify({ enabledPlugins }));
  fs.rmSync(at('home/repo/.mcp.json'));
  const sent = JSON.stringify(runClaude(binary, TREE, root, 'hello', [])[0].messages);
  const lines = Array.from(sent.matchAll(/\\n- ([\w-]+(?::[\w-]+)?)(?=(: )|\\n|.[,}])/g), ([, name, text]) => ({
    name,
    text,
  }));
  const real = {
    names: lines
      .map(({ name }) => name)
      .filter((name) => name.includes(':'))
      .sort(),
    dropped: lines.filter(({ text }) => !text).length,
  };
  const { names, listing } = preview;
  const stays =
    command[0] === 'add' || command[0] === 'sync'
      ? []
      : ['base:core', ...(command[0] === 'update' ? ['kit:lint', 'kit:linked'] : [])];
  const expected = {
    names: [
      ...new Set([
        ...stays,
        ...names.filter(({ name, after }) => after.model && name.includes(':')).map(({ name }) => name),
      ]),
    ].sort(),
    dropped: listing.dropped.after,
  };
  if (!isDeepStrictEqual(real, expected))
    return `the preview said ${JSON.stringify(expected)}, not ${JSON.stringify(real)}`;
  if (outcome.afterwards.length > 0) return JSON.stringify(outcome.afterwards);
  if (command[0] === 'update') return undefined;

  for (const [, line] of outcome.undo.matchAll(/`claude ([^`]+)`/g)) claude(line);
  const isLoaded = skillscope('listing').entries.some(({ name }) => /^(kit|base|shy|far|part|some):/.test(name));
  return isLoaded === (command[0] === 'remove') ? undefined : `this did not reverse it: ${outcome.undo}`;
}

export function checkPluginPacks(binary) {
  const failures = Object.entries(CHANGES).filter(([name, setUp]) => {
    const difference = withTree(TREE, (root) => differenceAfter(binary, setUp, root));
    if (difference) console.log(`After ${name}, ${difference}`);
    return difference;
  });
  console.log(
    `Plugins as packs: ${Object.keys(CHANGES).length} changes made, ${failures.length} unlike their preview.`,
  );
  return failures.length === 0;
}
