import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  EXCLUDE,
  LOCAL,
  overrides,
  PLUGIN,
  POLICY,
  personal,
  SECRET,
  scratch,
  TEAM,
  USER,
} from '../../test/scratch.js';
import { applyIntent } from '../intents.ts';
import { writerOf } from '../writing.ts';
import { prepareSetKeys } from './set-keys.ts';

const withSkills = (files) => scratch({ ...personal('a', 'b'), ...files });

async function refusalOf(tree, options = {}) {
  const before = tree.picture();
  const error = await tree.set('off', ['a'], options).catch((thrown) => thrown);
  expect(error.name).toBe('Refusal');
  expect(tree.picture()).toEqual(before);
  expect(tree.history()).toEqual([]);
  return error;
}

describe('links and modes', () => {
  test('a dotfiles link stays a link, and its target stays private', async () => {
    const tree = withSkills({ 'dotfiles/claude.json': '{}', [USER]: { symlink: '../../dotfiles/claude.json' } });
    fs.chmodSync(tree.path('dotfiles/claude.json'), 0o600);
    await tree.set('off', ['a'], { layer: 'user' });
    expect(fs.readlinkSync(tree.path(USER))).toBe('../../dotfiles/claude.json');
    expect(fs.statSync(tree.path(USER)).mode & 0o777).toBe(0o600);
    expect(tree.json('dotfiles/claude.json')).toEqual({ skillOverrides: { a: 'off' } });
  });

  test.each([
    ['.claude', { 'home/repo/.claude': { symlink: '$ROOT/outside' } }],
    ['settings file', { [LOCAL]: { symlink: '$ROOT/outside/settings.local.json' } }],
  ])('a linked %s that leaves the project needs its real path confirmed', async (_, link) => {
    const tree = withSkills({ 'outside/settings.local.json': '{}', ...link });
    const { confirmPath } = await refusalOf(tree, { confirmedPath: tree.path(LOCAL) });
    expect(confirmPath).toBe(tree.path('outside/settings.local.json'));
    await tree.set('off', ['a'], { confirmedPath: confirmPath });
    expect(tree.json(LOCAL).skillOverrides).toEqual({ a: 'off' });
  });

  test('a repository at home does not put all of home inside a project', async () => {
    const tree = withSkills({ [USER]: '{}', 'home/notes/.claude/settings.local.json': { symlink: `$ROOT/${USER}` } });
    tree.git('home', 'init');
    expect((await refusalOf(tree, { project: tree.path('home/notes') })).confirmPath).toBe(tree.path(USER));
  });

  test.each([LOCAL, 'home/repo/.claude'])('a dangling link at %s is left alone', async (file) => {
    const tree = withSkills({ [file]: { symlink: 'nowhere' } });
    expect((await refusalOf(tree)).message).toContain('links to nowhere, which does not exist');
  });

  test('a read-only file is refused, for root too', async () => {
    const tree = withSkills({ [LOCAL]: '{}' });
    fs.chmodSync(tree.path(LOCAL), 0o444);
    expect((await refusalOf(tree)).message).toContain(`${tree.path(LOCAL)} is read-only`);
  });

  test('a hard link is not split', async () => {
    const tree = withSkills({ [LOCAL]: '{}' });
    fs.linkSync(tree.path(LOCAL), tree.path('twin.json'));
    expect((await refusalOf(tree)).message).toContain('hard link');
  });
});

describe('files that are never written', () => {
  test.each([
    [`{\n  "env": {"K": "${SECRET}"},\n}`, /line 2.*trailing comma/],
    [`{\n\n  // ${SECRET}\n}`, /line 3.*comment/],
    ['{\n  "skillOverrides": {"b": "sometimes"}\n}', /line 2.*skillOverrides/],
    ['[]', /not a JSON object/],
    [Buffer.from('{"note": "caf\xe9"}', 'latin1'), /not valid UTF-8/],
    [`{"note": "${'x'.repeat(2_097_130)}"}`, /would ignore it/],
  ])('one that is void or would be harmed (%#)', async (content, cause) => {
    const { message } = await refusalOf(withSkills({ [LOCAL]: content }));
    expect(message).toMatch(cause);
    expect(message).toContain(LOCAL);
    expect(message).not.toContain(SECRET);
  });

  test.each([
    POLICY,
    'home/.claude.json',
    'home/.claude/remote-settings.json',
    'home/.claude/plugins/cache/shop/kit/1/settings.json',
    'home/.claude/skills/synced/account/manifest.json',
  ])('%s, through a link, even when confirmed', async (target) => {
    const link = { symlink: `$ROOT/${target}` };
    const tree = withSkills({ [target]: '{}', [USER]: link, [TEAM]: link });
    for (const layer of ['user', 'project']) {
      expect((await refusalOf(tree, { layer, confirmedPath: tree.path(target) })).message).toContain('never writes');
    }
  });

  test('the settings of a project that lies in the plugin cache', async () => {
    const tree = withSkills(PLUGIN);
    const project = tree.path('home/.claude/plugins/cache/shop/kit/1');
    expect((await refusalOf(tree, { project })).message).toContain('never writes');
  });
});

describe('a created settings.local.json stays out of git status', () => {
  const addWorktree = (tree) => tree.git('home/repo', 'worktree', 'add', '../branch');
  const addSubmodule = (tree) => {
    tree.git('home', 'clone', 'repo', 'library');
    tree.git('home/repo', '-c', 'protocol.file.allow=always', 'submodule', 'add', tree.path('home/library'), 'lib');
    tree.git('home/repo', 'commit', '-m', 'Add the library');
  };
  const linkFolder = (tree) => {
    tree.write({ 'home/repo/réglages [x]/keep': '', 'home/repo/.claude': { symlink: 'réglages [x]' } });
    tree.git('home/repo', 'add', '.');
    tree.git('home/repo', 'commit', '-m', 'Link the folder');
  };

  test.each([
    ['at the root', 'home/repo', LOCAL, () => {}],
    ['from a subdirectory', 'home/repo/src', LOCAL, () => {}],
    ['from a worktree', 'home/branch', LOCAL, addWorktree],
    ['in a submodule', 'home/repo/lib', 'home/repo/lib/.claude/settings.local.json', addSubmodule],
    ['through a link inside the project', 'home/repo', LOCAL, linkFolder],
    [
      'with no .git/info',
      'home/repo',
      LOCAL,
      (tree) => fs.rmSync(tree.path('home/repo/.git/info'), { recursive: true }),
    ],
    ['with an unfinished last line', 'home/repo', LOCAL, (tree) => tree.write({ [EXCLUDE]: '*.log' })],
  ])('%s', async (_, start, written, arrange) => {
    const tree = withSkills({ 'home/repo/src/main.js': '' });
    tree.git('home/repo', 'add', '.');
    tree.git('home/repo', 'commit', '-m', 'Start');
    arrange(tree);
    const before = tree.picture();
    await tree.set('off', ['a'], { project: tree.path(start) });
    expect(tree.json(written).skillOverrides).toEqual({ a: 'off' });
    for (const folder of [start, 'home/repo'])
      expect(tree.git(folder, '--no-optional-locks', 'status', '--porcelain')).toBe('');
    await tree.undo(undefined, tree.path(start));
    expect(tree.picture()).toEqual(before);
  });

  test('nothing is added when git ignores it already', async () => {
    const tree = withSkills({ 'home/repo/.gitignore': '*.local.json\n', [EXCLUDE]: '' });
    await tree.set('off', ['a']);
    expect(tree.read(EXCLUDE)).toBe('');
  });

  test('also when another process has just taken the line away', async () => {
    const tree = withSkills({});
    await tree.set('off', ['a']);
    const [workspace, request] = [tree.open(), { project: tree.project }];
    workspace.inventory(request);
    await tree.undo();
    await applyIntent(workspace, request, { type: 'set-state', state: 'off', names: ['a'], layer: 'local' });
    expect(tree.git('home/repo', 'status', '--porcelain')).toBe('');
  });

  test("undo takes out its own line only, not the end of the user's", async () => {
    const tree = withSkills({ [EXCLUDE]: '*.log' });
    await tree.set('off', ['a']);
    fs.appendFileSync(tree.path(EXCLUDE), 'docs/.claude/settings.local.json\n');
    await tree.undo();
    expect(tree.read(EXCLUDE)).toBe('*.log\ndocs/.claude/settings.local.json\n');
  });

  test('a linked exclude file is not written through', async () => {
    const tree = withSkills({ 'outside/list': '' });
    fs.rmSync(tree.path(EXCLUDE), { force: true });
    tree.write({ [EXCLUDE]: { symlink: '$ROOT/outside/list' } });
    expect((await refusalOf(tree)).message).toContain('Add /.claude/settings.local.json to .gitignore');
  });
});

describe('another program that saves meanwhile', () => {
  const turnOff = (tree, from) => ({
    type: 'set-keys',
    file: tree.path(LOCAL),
    section: 'skillOverrides',
    edits: [{ key: 'a', from, to: 'off' }],
  });

  test.each([{}, { [LOCAL]: '{}' }, { [LOCAL]: '' }])('just before the rename, it wins (%#)', (files) => {
    const tree = withSkills(files);
    const { perform } = prepareSetKeys(turnOff(tree));
    tree.write({ [LOCAL]: '{"model": "opus"}' });
    const saved = tree.picture();
    expect(perform).toThrow('keeps changing');
    expect(tree.picture()).toEqual(saved);
  });

  test('after the files were read, the change is planned again', async () => {
    const tree = withSkills({ [LOCAL]: '{}' });
    const workspace = tree.open();
    workspace.inventory({ project: tree.project });
    tree.write({ [LOCAL]: overrides({ a: 'name-only', b: 'off' }) });
    await applyIntent(
      workspace,
      { project: tree.project },
      { type: 'set-state', state: 'off', names: ['a'], layer: 'local' },
    );
    expect(tree.json(LOCAL).skillOverrides).toEqual({ a: 'off', b: 'off' });
    await tree.undo();
    expect(tree.json(LOCAL).skillOverrides).toEqual({ a: 'name-only', b: 'off' });
  });

  test('if it never stops, the write is refused and not recorded', async () => {
    const tree = withSkills({ [LOCAL]: overrides({ a: 'on' }) });
    const stale = { summary: '', reload: '', notes: [], operations: [turnOff(tree, 'name-only')] };
    await expect(writerOf(tree.open()).apply(null, () => stale)).rejects.toThrow('keeps changing');
    expect(tree.history()).toEqual([]);
  });
});
