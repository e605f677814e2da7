import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { onTestFinished } from 'vitest';
import { makeTree, skill } from '../../../e2e/support/tree.js';
import { machineOf, Workspace } from '../src/index.ts';
import { applyIntent, previewIntent, redoChange, undoChange } from '../src/intents.ts';
import { writerOf } from '../src/writing.ts';

export { skill };

export const USER = 'home/.claude/settings.json';
export const TEAM = 'home/repo/.claude/settings.json';
export const LOCAL = 'home/repo/.claude/settings.local.json';
export const EXCLUDE = 'home/repo/.git/info/exclude';
export const POLICY = 'managed/managed-settings.json';
export const SECRET = 'sk-must-not-leak';

export const personal = (...names) =>
  Object.fromEntries(names.map((name) => [`home/.claude/skills/${name}/SKILL.md`, skill(`About ${name}.`)]));

export const overrides = (skillOverrides) => ({ json: { skillOverrides } });

/** The plugin kit@shop with the skill kit:tool, installed and on. */
export const PLUGIN = {
  [USER]: { json: { enabledPlugins: { 'kit@shop': true } } },
  'home/.claude/plugins/cache/shop/kit/1/skills/tool/SKILL.md': skill('A tool.'),
  'home/.claude/plugins/installed_plugins.json': {
    json: {
      version: 2,
      plugins: { 'kit@shop': [{ scope: 'user', installPath: '$ROOT/home/.claude/plugins/cache/shop/kit/1' }] },
    },
  },
  'home/.claude/plugins/known_marketplaces.json': { json: { shop: { installLocation: '$ROOT/shop' } } },
  'shop/.claude-plugin/marketplace.json': {
    json: { name: 'shop', owner: { name: 'Shop' }, plugins: [{ name: 'kit', source: './kit' }] },
  },
};

/** A tree that lasts for one test, with a workspace on it. Skillscope's own files go to `data`. */
export function scratch(files = { ...personal('a', 'b', 'c') }) {
  const tree = makeTree(files);
  onTestFinished(tree.remove);
  const open = () => new Workspace(machineOf(tree.env, tree.home, tree.path('managed')), tree.path('data'));
  const change = (intent, project = tree.project) => applyIntent(open(), { project }, intent);
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  return {
    ...tree,
    open,
    change,
    preview: (intent, project = tree.project) => previewIntent(open(), { project }, intent),
    inventory: (project = tree.project) => open().inventory({ project }),
    set: (state, names, { project, ...more } = {}) =>
      change({ type: 'set-state', state, names, layer: 'local', ...more }, project),
    undo: (id, project = tree.project) => undoChange(open(), project, id),
    redo: (id, project = tree.project) => redoChange(open(), project, id),
    history: () => [...writerOf(open()).entries()],
    json: (file) => JSON.parse(tree.read(file)),
    exists: (file) => fs.existsSync(tree.path(file)),
    git: (folder, ...args) =>
      execFileSync('git', [...identity, ...args], {
        cwd: tree.path(folder),
        env: tree.env,
        encoding: 'utf8',
        stdio: 'pipe',
      }),
    /** Every path with its mode and its bytes or target, less Skillscope's own files. */
    picture: () => pictureOf(tree.root, tree.path('data')),
  };
}

function pictureOf(path, leftOut) {
  const stats = fs.lstatSync(path);
  const mode = stats.mode.toString(8);
  if (stats.isSymbolicLink()) return { [path]: `→ ${fs.readlinkSync(path)}` };
  if (!stats.isDirectory()) return { [path]: `${mode} ${fs.readFileSync(path, 'latin1')}` };
  const inner = fs.readdirSync(path).map((name) => `${path}/${name}`);
  return Object.assign(
    { [path]: mode },
    ...inner.filter((entry) => entry !== leftOut).map((entry) => pictureOf(entry, leftOut)),
  );
}
