import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { contentHash, lookUp, packCalled, packsReport, readPacks, skillSource } from '@skillscope/core';
import { describe, expect, test } from 'vitest';
import { LOCAL, PLUGIN, personal, SECRET, scratch, skill, USER } from '../test/scratch.js';
import { searchEverywhere } from './look-up.ts';
import { hashReader, packReader } from './read-packs.ts';

const LOCK = 'home/.agents/.skill-lock.json';
const SHARED = 'home/.agents/skills/tidy';
const FILES = { 'SKILL.md': skill('Tidies.'), 'a.b': 'dot\n', 'a/run.sh': '#!/bin/sh\n', 'B.md': 'upper\n' };

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const hashOf = (files) =>
  contentHash(createHash, new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
const entry = (more = {}) => ({
  source: 'acme/kit',
  sourceType: 'github',
  skillFolderHash: hashOf(FILES),
  updatedAt: '2020-01-01T00:00:00Z',
  ...more,
});
const lock = (skills) => ({ [LOCK]: { json: { version: 3, skills } } });
const installed = (more = {}) => ({
  ...under(SHARED, FILES),
  'home/.claude/skills/tidy': { symlink: '../../.agents/skills/tidy' },
  ...lock({ tidy: entry(more) }),
});
const put = (tree, path, text) => {
  fs.mkdirSync(tree.path(path.replace(/\/[^/]+$/, '')), { recursive: true });
  fs.writeFileSync(tree.path(path), text);
};

function report(tree) {
  const [workspace, request] = [tree.open(), { project: tree.project }];
  const inventory = workspace.inventory(request);
  const packs = readPacks(workspace.files.open, inventory);
  const { facts, rowOf } = packReader(workspace, request, { inventory, packs, activities: new Map() });
  return packsReport(
    facts,
    packs.packs.map((pack) => rowOf(pack).row),
  );
}
const edits = (tree) =>
  Object.fromEntries(report(tree).packs.flatMap(({ skills }) => skills.map(({ name, modified }) => [name, modified])));

function commit(tree, folder, remote) {
  tree.git(folder, 'init', '-qb', 'main');
  tree.git(folder, 'add', '-A');
  tree.git(folder, 'commit', '-qm', 'Change');
  if (remote) tree.git(folder, 'remote', 'add', 'origin', remote);
}

describe('lock files', () => {
  test('make a pack of linked and copied skills, and leave the rest as yours', () => {
    const tree = scratch({
      ...installed(),
      ...personal('own'),
      ...under('home/repo/.claude/skills/my-copy', FILES),
      'home/repo/skills-lock.json': {
        json: {
          version: 1,
          skills: { 'My Copy': { source: 'Acme/Kit', sourceType: 'github', computedHash: hashOf(FILES) } },
        },
      },
    });
    expect(report(tree)).toMatchObject({
      packs: [{ name: 'acme/kit', kind: 'lock', missing: [] }],
      yours: { skills: 1 },
    });
    expect(edits(tree)).toEqual({ tidy: false, 'my-copy': false });
  });

  test.each([
    ['other line ends', 'SKILL.md', FILES['SKILL.md'].replaceAll('\n', '\r\n'), false],
    ['what a script leaves', 'a/__pycache__/run.pyc', 'x', false],
    ['a changed file', 'B.md', 'other\n', true],
    ['an added file', 'notes.md', 'mine\n', true],
  ])('%s, by content hash and by tree id', (_, path, text, modified) => {
    const tree = scratch({ ...installed(), ...under('source', FILES) });
    commit(tree, 'source');
    const treeId = tree.git('source', 'rev-parse', 'HEAD^{tree}').trim();
    put(tree, `${SHARED}/${path}`, text);
    expect(edits(tree)).toEqual({ tidy: modified });
    put(tree, LOCK, JSON.stringify(lock({ tidy: entry({ skillFolderHash: treeId }) })[LOCK].json));
    expect(edits(tree)).toEqual({ tidy: modified });
  });

  test('a hash that covers a file that was left out is no edit', () => {
    const tree = scratch(
      installed({ skillFolderHash: hashOf({ ...FILES, 'metadata.json': '{}' }), updatedAt: undefined }),
    );
    const later = (path, seconds) => fs.utimesSync(tree.path(path), new Date(), Date.now() / 1000 + seconds);
    later(LOCK, 1);
    expect(edits(tree)).toEqual({ tidy: null });
    later(`${SHARED}/B.md`, 2);
    expect(edits(tree)).toEqual({ tidy: true });
  });

  test('a source folder settles it, and shows when it has moved on', () => {
    const source = { ...FILES, 'metadata.json': '{}' };
    const tree = scratch({
      ...installed({ source: '$ROOT/kit', sourceType: 'local', skillFolderHash: hashOf(source) }),
      ...under('kit/skills/tidy', source),
    });
    expect(report(tree).packs).toMatchObject([{ name: 'kit', behind: null, skills: [{ modified: false }] }]);
    put(tree, 'kit/skills/tidy/B.md', 'newer\n');
    expect(report(tree).packs[0].behind).toContain('tidy');
  });

  test('an entry without a hash is unknown', () => {
    expect(edits(scratch(installed({ skillFolderHash: '' })))).toEqual({ tidy: null });
  });

  test('names what is missing, and why explains it', () => {
    const tree = scratch({ ...under(SHARED, FILES), ...lock({ tidy: entry(), gone: entry() }) });
    expect(report(tree).packs[0].missing).toMatchObject([
      { name: 'tidy', cause: expect.stringContaining('no link') },
      { name: 'gone', cause: expect.stringContaining('not on this disk') },
    ]);
    const inventory = tree.inventory();
    const { unread } = lookUp(inventory, 'gone', () => searchEverywhere(inventory.snapshot, tree.path('data')));
    expect(unread).toMatchObject([
      { file: tree.path(LOCK), cause: expect.stringContaining('acme/kit'), next: 'Run skillscope sync.' },
    ]);
  });

  test('your skill is not claimed by one that was installed for other agents', () => {
    const tree = scratch({ ...under(SHARED, FILES), ...lock({ tidy: entry() }), ...personal('tidy') });
    expect(report(tree).yours.skills).toBe(1);
  });

  test.each([
    `https://me:${SECRET}@git.example/acme/kit.git`,
    `https://${SECRET}@git.example/acme/kit.git`,
    `https://git.example/acme/kit.git?token=${SECRET}`,
  ])('never shows the credential in %s', (url) => {
    const found = report(scratch(installed({ source: url, sourceUrl: url, sourceType: 'git' })));
    expect(found.packs).toMatchObject([{ name: 'acme/kit', source: 'https://git.example/acme/kit.git' }]);
    expect(JSON.stringify(found)).not.toContain(SECRET);
  });

  test('one that cannot be read is reported', () => {
    const { problems, headline } = report(scratch({ ...installed(), [LOCK]: '{ "version": 3,' }));
    expect(problems).toHaveLength(1);
    expect(headline).toContain('could not be read');
  });

  test('warns the editor', () => {
    const tree = scratch(installed());
    const [workspace, inventory] = [tree.open(), tree.inventory()];
    const packs = readPacks(workspace.files.open, inventory);
    const source = skillSource(hashReader(workspace), inventory, packs, tree.path('home/.claude/skills/tidy/SKILL.md'));
    expect(source.overwriteWarning).toContain('skills CLI');
  });
});

describe('git clones', () => {
  const REMOTE = `https://me:${SECRET}@github.com/acme/stack.git`;

  test('are found through linked folders and linked files, and compared with the index', () => {
    const tree = scratch({
      ...under('stack/one', FILES),
      'stack/two/SKILL.md': skill('Two.'),
      'stack/.gitignore': '*.log\n',
      'home/.claude/skills/one': { symlink: '../../../stack/one' },
      'home/.claude/skills/two/SKILL.md': { symlink: '../../../../stack/two/SKILL.md' },
    });
    commit(tree, 'stack', REMOTE);
    put(tree, 'stack/one/B.md', 'upper\r\n');
    put(tree, 'stack/one/run.log', 'ignored');
    expect(report(tree).packs).toMatchObject([
      { name: 'acme/stack', kind: 'clone', source: 'https://github.com/acme/stack.git' },
    ]);
    expect(edits(tree)).toEqual({ one: false, two: false });
    put(tree, 'stack/two/notes.md', 'added');
    expect(edits(tree)).toEqual({ one: false, two: true });
    fs.rmSync(tree.path('stack/one/a.b'));
    expect(edits(tree)).toEqual({ one: true, two: true });
  });

  test('are behind after a fetch, and not after a commit of your own', () => {
    const tree = scratch({ 'origin/SKILL.md': skill('One.'), ...personal('own') });
    commit(tree, 'origin');
    const clone = 'home/.claude/skills/one';
    tree.git('home', 'clone', '-q', tree.path('origin'), tree.path(clone));
    put(tree, 'origin/new.md', 'new');
    commit(tree, 'origin');
    expect(report(tree).packs[0].behind).toBeNull();
    tree.git(clone, 'fetch', '-q');
    expect(report(tree).packs[0].behind).toContain('git pull');
    tree.git(clone, 'pull', '-q');
    put(tree, `${clone}/mine.md`, 'mine');
    commit(tree, clone);
    expect(report(tree).packs[0].behind).toBeNull();
  });

  test.each(['home', 'home/.claude', 'home/repo', 'home/repo/.claude'])(
    'a repository at %s is not a pack',
    (folder) => {
      const tree = scratch({ ...personal('own'), 'home/repo/.claude/skills/team/SKILL.md': skill('Team.') });
      fs.rmSync(tree.path('home/repo/.git'), { recursive: true, force: true });
      commit(tree, folder, REMOTE);
      expect(report(tree)).toMatchObject({ packs: [], yours: { skills: 2 } });
    },
  );

  test('nor are dotfiles that .claude links to', () => {
    const tree = scratch({ 'dotfiles/claude/skills/own/SKILL.md': skill('Own.') });
    fs.rmSync(tree.path('home/.claude'), { recursive: true, force: true });
    fs.symlinkSync(tree.path('dotfiles/claude'), tree.path('home/.claude'), 'junction');
    commit(tree, 'dotfiles', REMOTE);
    expect(report(tree)).toMatchObject({ packs: [], yours: { skills: 1 } });
  });
});

test('gh skill metadata makes a pack whose edits are unknown', () => {
  const text =
    '---\ndescription: A.\nmetadata:\n    github-ref: refs/tags/v2\n    github-repo: https://github.com/acme/gh\n---\nBody\n';
  expect(report(scratch({ 'home/.claude/skills/a/SKILL.md': text })).packs).toMatchObject([
    { name: 'acme/gh', kind: 'gh', version: 'v2', skills: [{ modified: null }] },
  ]);
});

test('a plugin is compared with its marketplace while that is at the installed commit', () => {
  const [shop, cache] = ['home/.claude/plugins/marketplaces/shop', 'home/.claude/plugins/cache/shop/kit/1.0.0'];
  const files = {
    'skills/tool/SKILL.md': skill('A tool.'),
    '.claude-plugin/plugin.json': '{"name":"kit","version":"1.0.0"}',
  };
  const tree = scratch({
    [USER]: PLUGIN[USER],
    ...under(cache, files),
    ...under(`${shop}/kit`, files),
    [`${shop}/.claude-plugin/marketplace.json`]: PLUGIN['shop/.claude-plugin/marketplace.json'],
    'home/.claude/plugins/known_marketplaces.json': {
      json: { shop: { source: { source: 'github', repo: 'acme/shop' }, installLocation: `$ROOT/${shop}` } },
    },
  });
  commit(tree, shop);
  const record = {
    scope: 'user',
    installPath: tree.path(cache),
    version: '1.0.0',
    gitCommitSha: tree.git(shop, 'rev-parse', 'HEAD').trim(),
  };
  put(
    tree,
    'home/.claude/plugins/installed_plugins.json',
    JSON.stringify({ version: 2, plugins: { 'kit@shop': [record] } }),
  );
  expect(report(tree).packs).toMatchObject([
    { name: 'kit@shop', source: 'acme/shop', version: '1.0.0', behind: null, skills: [{ modified: false }] },
  ]);
  put(tree, `${cache}/skills/tool/SKILL.md`, skill('My tool.'));
  expect(edits(tree)).toEqual({ 'kit:tool': true });
  put(tree, `${shop}/kit/.claude-plugin/plugin.json`, '{"name":"kit","version":"1.1.0"}');
  commit(tree, shop);
  expect(report(tree).packs).toMatchObject([
    { behind: expect.stringContaining('1.1.0'), skills: [{ modified: null }] },
  ]);
});

test('as many descriptions return as do when the pack is really removed', () => {
  const names = (prefix) => Array.from({ length: 30 }, (_, index) => `${prefix}${index}`);
  const tree = scratch({
    [USER]: { json: { model: 'claude-sonnet-4-5' } },
    ...Object.fromEntries(
      [...names('big'), ...names('own')].map((name) => [
        `home/.claude/skills/${name}/SKILL.md`,
        skill('word '.repeat(40)),
      ]),
    ),
    ...lock(Object.fromEntries(names('big').map((name) => [name, entry()]))),
  });
  const dropped = () =>
    tree
      .inventory()
      .skills.filter(({ status }) => status === 'dropped')
      .map(({ name }) => name);
  const [before, [pack]] = [dropped(), report(tree).packs];
  for (const name of names('big')) fs.rmSync(tree.path(`home/.claude/skills/${name}`), { recursive: true });
  const after = dropped();
  expect(pack.returnWithout).toBeGreaterThan(0);
  expect(pack).toMatchObject({
    droppedWithout: after.length,
    returnWithout: before.filter((name) => !name.startsWith('big') && !after.includes(name)).length,
  });
});

test('a pack is found by its name, its source or a part, unless that could mean two', () => {
  const tree = scratch({ ...PLUGIN, ...installed() });
  const called = (typed) => packCalled(readPacks(tree.open().files.open, tree.inventory()), typed).name;
  expect(['ACME/kit', 'git@github.com:acme/kit.git', 'kit@shop'].map(called)).toEqual([
    'acme/kit',
    'acme/kit',
    'kit@shop',
  ]);
  expect(() => called('kit')).toThrow('could mean');
  expect(() => called('none')).toThrow('You have acme/kit, kit@shop');
});

test('a state is set for a whole pack, but not for a name that another skill holds', async () => {
  const tree = scratch({
    ...PLUGIN,
    ...personal('held'),
    ...under('home/repo/.claude/skills', { 'held/SKILL.md': skill('Held.'), 'free/SKILL.md': skill('Free.') }),
    'home/repo/skills-lock.json': { json: { version: 1, skills: { held: entry(), free: entry() } } },
  });
  const set = (pack) => tree.change({ type: 'set-pack-state', pack, state: 'off', layer: 'local' });
  expect((await set('acme/kit')).notes[0].text).toContain('held');
  expect(tree.json(LOCAL).skillOverrides).toEqual({ free: 'off' });
  await expect(set('kit@shop')).rejects.toThrow('Switch the whole plugin');
});
