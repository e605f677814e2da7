import fs from 'node:fs';
import { lookUp } from '@skillscope/core';
import { describe, expect, test } from 'vitest';
import { LOCAL, PLUGIN, personal, SECRET, scratch, skill, USER } from '../test/scratch.js';
import { checkHealth } from './check.ts';
import { machineOf, searchEverywhere, searchWithPauses, Workspace } from './index.ts';

const TIDY = skill('Sorts imports. Use when asked.');
const KIT = 'home/.claude/plugins/cache/shop/kit';
const catalogue = (...plugins) => ({
  'shop/.claude-plugin/marketplace.json': { json: { name: 'shop', owner: { name: 'Shop' }, plugins } },
});

function ask(tree, name, workspace = tree.open()) {
  const inventory = workspace.inventory({ project: tree.project });
  return lookUp(inventory, name, () => searchEverywhere(inventory.snapshot, workspace.dataDir));
}
const findings = (tree, rule, workspace = tree.open()) =>
  checkHealth(workspace, { project: tree.project }).groups.find(({ id }) => id === rule)?.findings ?? [];

describe('a file where Claude Code does not read has a cause, and its fix makes it run', () => {
  const known = { 'home/.claude.json': { json: { projects: { '$ROOT/home/other': {} } } } };
  const additional = { [LOCAL]: { json: { permissions: { additionalDirectories: ['~/team'] } } } };
  test.each([
    ['home/repo/.claude/skill/tidy/SKILL.md', 'misspelt-folder', true],
    ['home/repo/.claude/Skills/tidy/SKILL.md', 'misspelt-folder', true],
    ['home/repo/.claude/command/tidy.md', 'misspelt-folder', true],
    ['home/repo/.Claude/skills/tidy/SKILL.md', 'misspelt-folder', true],
    ['home/repo/.cluade/commands/tidy.md', 'misspelt-folder', true],
    ['home/repo/claude/skills/tidy/SKILL.md', 'misspelt-folder', true],
    ['home/.config/claude/skills/tidy/SKILL.md', 'misspelt-folder', true],
    ['home/.claude/.claude/skills/tidy/SKILL.md', 'misspelt-folder', true],
    ['home/.claude/tidy/SKILL.md', 'wrong-folder', true],
    ['home/.claude/skills/a/b/c/d/e/tidy/SKILL.md', 'too-deep', true],
    ['home/team/.claude/skills/tidy/SKILL.md', 'additional-directory', true, additional],
    ['home/.claude/skills-disabled/tidy/SKILL.md', 'wrong-folder', false],
    ['home/.claude/plugins/by-hand/skills/tidy/SKILL.md', 'wrong-folder', false],
    ['home/.claude/skills/pack/tidy/SKILL.md', 'inside-skill', false, personal('pack')],
    ['home/.claude-work/skills/tidy/SKILL.md', 'other-config', false],
    ['home/repo/skills/tidy/SKILL.md', 'wrong-folder', false],
    ['home/repo/skills/tidy/SKILL.md', 'loose-plugin', false, { 'home/repo/.claude-plugin/plugin.json': '{}' }],
    ['home/repo/.cursor/skills/tidy/SKILL.md', 'other-agent', false],
    ['home/.codex/skills/tidy/SKILL.md', 'other-agent', false],
    ['home/repo/.hidden/app/.claude/skills/tidy/SKILL.md', 'nested', false],
    ['home/repo/app/.claude/commands/tidy.md', 'other-project', false],
    ['home/other/.claude/skills/tidy/SKILL.md', 'other-project', false, known],
    [`${KIT}/1/.claude-plugin/skills/tidy/SKILL.md`, 'outside-plugin-folders', true, PLUGIN],
    [`${KIT}/1/examples/tidy/SKILL.md`, 'outside-plugin-folders', false, PLUGIN],
    [`${KIT}/1/skills/tool/tidy/SKILL.md`, 'inside-skill', false, PLUGIN],
    [`${KIT}/0/skills/tidy/SKILL.md`, 'other-version', false, PLUGIN],
    ['shop/loose/tidy/SKILL.md', 'in-no-plugin', false, PLUGIN],
  ])('%s', async (file, code, showsInCheck, more = {}) => {
    const tree = scratch({ ...more, [file]: TIDY });
    const picture = tree.picture();
    const { unread } = ask(tree, '/tidy');
    expect(unread).toMatchObject([{ code, file: tree.path(file) }]);
    expect(findings(tree, 'wrong-place').map((finding) => finding.file)).toEqual(showsInCheck ? [tree.path(file)] : []);

    await tree.change(unread[0].fix.intent);
    expect(ask(tree, 'tidy').runs.user.description).toBe('Sorts imports. Use when asked.');
    expect(findings(tree, 'wrong-place')).toEqual([]);
    await tree.undo();
    expect(tree.picture()).toEqual(picture);
  });
});

test('a skill above the repository root runs with the printed --add-dir', () => {
  const tree = scratch({ 'home/work/.claude/skills/tidy/SKILL.md': TIDY, 'home/work/app/.git/HEAD': '' });
  const project = tree.path('home/work/app');
  expect(ask({ ...tree, project }, 'tidy').unread).toMatchObject([
    { code: 'above-repository', next: expect.stringContaining('--add-dir ~/work,') },
  ]);
  expect(
    tree
      .open()
      .inventory({ project, addedDirs: [tree.path('home/work')] })
      .typed('tidy'),
  ).toBeDefined();
});

test('~/.claude is a mistake while CLAUDE_CONFIG_DIR points to a folder without skills', () => {
  const tree = scratch(personal('tidy'));
  const env = { ...tree.env, CLAUDE_CONFIG_DIR: tree.path('config') };
  const open = () => new Workspace(machineOf(env, tree.home, tree.path('managed')), tree.path('data'));
  expect(findings(tree, 'wrong-place', open())[0].message).toContain('CLAUDE_CONFIG_DIR points there');
  tree.write({ 'config/skills/other/SKILL.md': TIDY });
  expect(findings(tree, 'wrong-place', open())).toEqual([]);
  expect(ask(tree, 'tidy', open()).unread).toMatchObject([{ code: 'other-config' }]);
});

test('an archived skill is found and restored', async () => {
  const tree = scratch(personal('tidy'));
  await tree.change({ type: 'archive', ids: [tree.path('home/.claude/skills/tidy/SKILL.md')] });
  await tree.change(ask(tree, 'tidy').unread[0].fix.intent);
  expect(ask(tree, 'tidy').runs.user).toBeDefined();
});

test('a fix takes only a file that the search finds, and never a link to a secret', async () => {
  const file = 'home/repo/skills/tidy/SKILL.md';
  const tree = scratch({ 'home/key': SECRET, [file]: { symlink: '$ROOT/home/key' }, 'far/x/SKILL.md': TIDY });
  await expect(tree.change({ type: 'bring-in', file: tree.path('far/x/SKILL.md'), name: 'x' })).rejects.toThrow(
    'not there',
  );
  await expect(tree.change(ask(tree, 'tidy').unread[0].fix.intent)).rejects.toThrow('may hold secrets');
});

describe('plugins', () => {
  const OFFERS = catalogue(
    { name: 'kit', source: './kit' },
    { name: 'extra', source: './extra' },
    { name: 'far', source: { source: 'github', repo: 'example/far' } },
  );
  const files = { ...PLUGIN, ...OFFERS, 'shop/extra/skills/tidy/SKILL.md': TIDY };

  test.each(['tidy', 'extra:tidy', '/extra@shop:tidy'])('%s is in a plugin that nobody installed', (name) => {
    const tree = scratch(files);
    expect(ask(tree, name).unread).toMatchObject([
      { name: 'extra:tidy', next: expect.stringContaining('install extra@shop') },
    ]);
    expect(findings(tree, 'wrong-place')).toEqual([]);
  });

  test('a plugin without files explains its skills, and counts as not searched for other names', () => {
    const tree = scratch({
      ...files,
      [USER]: { json: { enabledPlugins: { 'kit@shop': true, 'gone@nowhere': true } } },
    });
    expect(ask(tree, 'far:lint').plugins).toMatchObject([{ key: 'far@shop', status: 'not-installed' }]);
    expect(ask(tree, 'gone:lint').plugins).toMatchObject([{ key: 'gone@nowhere', status: 'not-loaded' }]);
    const { headline, notSearched } = ask(tree, 'lint');
    expect(headline).toBe('No skill is called lint in what could be searched.');
    expect(notSearched.map(({ message }) => message).join()).toMatch(/gone@nowhere.*offers 1 plugin/);
  });

  test.each([
    ['is off', { [USER]: { json: { enabledPlugins: { 'kit@shop': false } } } }],
    ['has a broken manifest', { [`${KIT}/1/.claude-plugin/plugin.json`]: '{' }],
  ])('the headline for a plugin that %s says that it does not load', (_, change) => {
    expect(ask(scratch({ ...PLUGIN, ...change }), 'kit').headline).toMatch(/^kit is a plugin that does not load/);
    expect(ask(scratch(PLUGIN), 'kit').headline).toBe('kit is a plugin. Ask for a skill by its full name: kit:tool.');
  });

  test.each(['kit', 'kit:tool', 'tool'])('after the cache is deleted, %s gets one install step', (name) => {
    const tree = scratch({ ...PLUGIN, 'shop/kit/skills/tool/SKILL.md': TIDY });
    fs.rmSync(`${tree.root}/${KIT}`, { recursive: true });
    const { plugins, unread } = ask(tree, name);
    const steps = [...plugins.flatMap(({ explanations }) => explanations), ...unread].map(({ next }) => next);
    expect(steps).toEqual(['Run `claude plugin install kit@shop`.']);
  });

  test('a newer version in the marketplace asks for an update, and is no mistake', () => {
    const manifest = { json: { name: 'kit', version: '2' } };
    const tree = scratch({
      ...PLUGIN,
      'shop/kit/.claude-plugin/plugin.json': manifest,
      'shop/kit/commands/tidy.md': TIDY,
    });
    expect(ask(tree, 'kit:tidy').unread).toMatchObject([
      { code: 'only-in-marketplace', next: expect.stringMatching(/^Update/) },
    ]);
    expect(findings(tree, 'wrong-place')).toEqual([]);
  });

  test("where entries share a folder, another entry's skill is no mistake", () => {
    const entry = (name, own) => ({ name, source: './', strict: false, skills: [`./skills/${own}`] });
    const shared = ['shop', `${KIT}/1`].flatMap((root) =>
      ['skills/tool', 'skills/tidy', 'template'].map((folder) => [`${root}/${folder}/SKILL.md`, TIDY]),
    );
    const tree = scratch({
      ...PLUGIN,
      ...catalogue(entry('kit', 'tool'), entry('extra', 'tidy')),
      ...Object.fromEntries(shared),
    });
    expect(ask(tree, 'kit:tidy').unread).toMatchObject([{ name: 'extra:tidy', code: 'not-installed' }]);
    expect(findings(tree, 'wrong-place')).toEqual([]);
  });
});

test.each([
  ['tool', 'kit:tool'],
  ['/Kit:Tool', 'kit:tool'],
  ['kit@shop:tool', 'kit:tool'],
  ['Skill(kit:tool)', 'kit:tool'],
  ['kit', 'kit:tool'],
  ['kit@shop', 'kit:tool'],
  ['kit:tidy-up', 'tidy-up'],
  ['Tidy_Up', 'tidy-up'],
  ['Import Sorter', 'tidy-up'],
])('%s leads to %s', (typed, name) => {
  const tree = scratch({ ...PLUGIN, 'home/.claude/skills/tidy-up/SKILL.md': skill('Sorts.', 'name: Import Sorter') });
  const { copies, matches } = ask(tree, typed);
  expect([...copies, ...matches].map((match) => match.name)).toEqual([name]);
});

test('a name that loads costs no search, and a name that is nowhere says where we looked', () => {
  const tree = scratch({ ...personal('tidy'), 'home/.codex/skills/other/SKILL.md': TIDY });
  expect(lookUp(tree.inventory(), 'tidy', () => expect.unreachable()).headline).toBeNull();
  const { headline, lookedIn } = ask(tree, 'zzz');
  expect(headline).toBe('No skill is called zzz.');
  expect(lookedIn).toEqual(expect.arrayContaining([tree.project, tree.path('home/.codex/skills')]));
});

test('subagent files that were passed over are reported', () => {
  const tree = scratch({ 'home/.claude/agents/a/b/c/deep.md': '', 'home/.claude/agents/huge.md': '' });
  fs.truncateSync(tree.path('home/.claude/agents/huge.md'), 64 * 1_048_576);
  expect(
    findings(tree, 'not-checked')
      .map(({ file }) => file)
      .sort(),
  ).toEqual(['a/b/c', 'huge.md'].map((name) => tree.path(`home/.claude/agents/${name}`)));
});

test('a skill that loads under a prefix comes before one that is only offered', () => {
  const offers = catalogue({ name: 'kit', source: './kit' }, { name: 'extra', source: './extra' });
  const tree = scratch({ ...PLUGIN, ...offers, 'shop/extra/skills/tool/SKILL.md': TIDY });
  expect(ask(tree, 'tool')).toMatchObject({
    headline: 'Claude Code knows tool as kit:tool.',
    unread: [{ name: 'extra:tool' }],
  });
});

test('an install is not promised to help a skill that its plugin keeps in a category folder', () => {
  const offers = catalogue({ name: 'extra', source: './extra' });
  const tree = scratch({ ...PLUGIN, ...offers, 'shop/extra/skills/code/tidy/SKILL.md': TIDY });
  expect(ask(tree, 'tidy').unread[0].next).toMatch(/not be enough.*category folders/);
});

test('a folder name that a shell would run is not written after --add-dir', () => {
  const settings = { json: { permissions: { additionalDirectories: ['~/a;b'] } } };
  const tree = scratch({ [LOCAL]: settings, 'home/a;b/.claude/skills/tidy/SKILL.md': TIDY });
  expect(ask(tree, 'tidy').unread[0].next).toContain('--add-dir and that folder');
});

test('a skill that a list leaves out is a mistake even if its name starts like a folder of tests', () => {
  const offers = catalogue({ name: 'kit', source: './', strict: false, skills: ['./skills/tool'] });
  const tree = scratch({ ...PLUGIN, ...offers, [`${KIT}/1/skills/test-runner/SKILL.md`]: TIDY });
  expect(findings(tree, 'wrong-place')).toMatchObject([{ subject: 'test-runner' }]);
});

test('a search with pauses finds what a search in one go finds', async () => {
  const tree = scratch({
    ...PLUGIN,
    ...personal('a'),
    'home/.claude/skills/a/parts/tidy/SKILL.md': TIDY,
    'home/repo/skills/sort/SKILL.md': TIDY,
  });
  const inventory = tree.inventory(tree.project);
  const { dataDir } = tree.open();
  const result = await searchWithPauses(inventory, dataDir, async (tasks, run) => tasks.forEach(run));
  expect(result.found.map(({ name }) => name)).toEqual(['tidy', 'sort']);
  expect(result).toEqual(searchEverywhere(inventory.snapshot, dataDir));
});

test("a built-in name also shows a plugin's skill of that name", () => {
  const answer = ask(scratch({ ...PLUGIN, [`${KIT}/1/skills/loop/SKILL.md`]: TIDY }), 'loop');
  expect(answer.copies).toMatchObject([{ scope: 'built-in' }]);
  expect(answer.matches.map(({ name }) => name)).toEqual(['kit:loop']);
});
