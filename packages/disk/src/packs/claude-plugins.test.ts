import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { isFakeRunning } from '../../../../e2e/support/fake-claude.js';
import { added, installFakeClaudePlugin, shopOf } from '../../../../e2e/support/fake-claude-plugin.js';
import { makeRepository } from '../../../../e2e/support/sources.js';
import { POLICY, personal, scratch, skill, TEAM } from '../../test/scratch.js';
import { changePlugins, previewPlugins } from './claude-plugins.ts';

const INSTALL = { action: 'install', plugins: ['kit@shop'], scope: 'user' };

function setUp(files = added(shopOf())) {
  const tree = scratch(files);
  const calls = installFakeClaudePlugin(tree);
  const request = { project: tree.project };
  const preview = (wanted = INSTALL) => previewPlugins(tree.open(), request, wanted);
  const perform = async (wanted = INSTALL, options = {}) => {
    const { fingerprint } = await preview(wanted);
    return changePlugins(tree.open(), request, wanted, { previewed: fingerprint, mode: 'normal', ...options });
  };
  const fault = (at, kind) => tree.write({ 'home/fault': { json: { at, kind } } });
  return { ...tree, calls, preview, perform, fault };
}

const installing = (key) => ({ action: 'install', plugins: [key] });
const namesIn = ({ names }) => names.filter(({ after }) => after.model).map(({ name }) => name);
const textOf = ({ notes }) => notes.map(({ text }) => text).join('\n');
const declaring = (source) => ({
  [TEAM]: { json: { enabledPlugins: { 'kit@shop': true }, extraKnownMarketplaces: { shop: { source } } } },
});

describe('a preview', () => {
  test('shows the plugin as installed and on, and neither writes nor starts claude', async () => {
    const tree = setUp();
    const before = tree.picture();
    const preview = await tree.preview();
    expect(namesIn(preview)).toContain('kit:lint');
    expect(preview.commands).toEqual(['claude plugin install kit@shop --scope user']);
    expect(preview.undo).toContain('`claude plugin uninstall kit@shop --scope user --keep-data`');
    expect(tree.picture()).toEqual(before);
  });

  test('has the plugins that it needs, and what its links bring from the marketplace', async () => {
    const preview = await setUp(
      added({
        ...shopOf([{ name: 'base', source: './base' }]),
        'kit/.claude-plugin/plugin.json': { json: { name: 'kit', dependencies: ['base'] } },
        'kit/skills/shared': { symlink: '../../shared' },
        'shared/SKILL.md': skill('Shared.'),
        'base/skills/core/SKILL.md': skill('Core.'),
      }),
    ).preview();
    expect(namesIn(preview)).toEqual(expect.arrayContaining(['kit:lint', 'kit:shared', 'base:core']));
    expect(preview.plugins[1]).toMatchObject({ key: 'base@shop', neededBy: 'kit@shop' });
  });

  test("fetches an entry's repository at the commit that it pins", async () => {
    const tree = setUp({});
    const far = makeRepository(tree, 'far', { 'in/skills/old/SKILL.md': skill('Old.') });
    far.commit({ 'in/skills/new/SKILL.md': skill('New.') });
    const source = { source: 'git-subdir', url: far.url, path: 'in', sha: far.firstCommit };
    tree.write(added(shopOf([{ name: 'far', source }])));
    expect(namesIn(await tree.preview(installing('far@shop')))).toEqual(['far:old']);
  });

  test('is incomplete with a submodule, but not with a link that Claude Code drops too', async () => {
    const tree = setUp({});
    const far = makeRepository(tree, 'far', { 'skills/a/SKILL.md': skill('A.'), 'skills/out': { symlink: '$ROOT' } });
    tree.write(added(shopOf([{ name: 'far', source: { source: 'url', url: far.url } }])));
    expect((await tree.preview(installing('far@shop'))).isComplete).toBe(true);
    far.git('update-index', '--add', '--cacheinfo', `160000,${far.firstCommit},hooks`);
    far.git('commit', '--message=Submodule');
    expect(textOf(await tree.preview(installing('far@shop')))).toContain('Not all of far@shop was read: hooks');
  });

  test.each([
    { source: 'npm', package: 'far' },
    { source: 'archive', url: 'https://example.test/far.zip' },
  ])('says that it cannot read $source', async (source) => {
    const preview = await setUp(added(shopOf([{ name: 'far', source }]))).preview(installing('far@shop'));
    expect(preview.isComplete).toBe(false);
    expect(textOf(preview)).toContain('cannot be read beforehand');
    expect(preview.commands).toHaveLength(1);
  });

  test.each([
    ['by running a command', 'far@shop', {}],
    ['lists no plugin called kti. It has kit, far', 'kti@shop', {}],
    ['Did you mean kit@shop?', 'kit@example', {}],
    ['blockedMarketplaces', 'kit@shop', { blockedMarketplaces: [{ source: 'hostPattern', hostPattern: 'example' }] }],
    ['allows no marketplace', 'kit@shop', { strictKnownMarketplaces: [] }],
    ['Your organisation sets kit@shop', 'kit@shop', { enabledPlugins: { 'kit@shop': false } }],
  ])('skips a plugin: %s', async (because, key, policy) => {
    const far = { name: 'far', source: { source: 'command', command: 'make' } };
    const preview = await setUp({ ...added(shopOf([far])), [POLICY]: { json: policy } }).preview(installing(key));
    expect(preview).toMatchObject({ commands: [], skipped: [{ key, because: expect.stringContaining(because) }] });
  });

  test.each(['--help@shop', 'kit@-x', 'kit', 'a b@shop', 'kit@builtin'])('refuses the name %s', async (key) => {
    await expect(setUp().preview(installing(key))).rejects.toThrow('NAME@MARKETPLACE');
  });

  test('of an update reads the newest version from the repository, and of a removal frees the names', async () => {
    const tree = setUp({});
    const shop = makeRepository(tree, 'shop', shopOf());
    tree.write(added(shopOf(), shop.url));
    await tree.perform();
    const update = { ...INSTALL, action: 'update' };
    expect(textOf(await tree.preview(update))).toBe('kit@shop is up to date, at 1.0.0.');
    shop.commit({ ...shopOf([], '2.0.0'), 'kit/skills/fix/SKILL.md': skill('Fixes.') });
    const preview = await tree.preview(update);
    expect(preview.plugins).toMatchObject([{ version: { before: '1.0.0', after: '2.0.0' } }]);
    expect(namesIn(preview)).toContain('kit:fix');
    expect(preview.undo).toContain('no command that goes back');

    const removal = await tree.preview({ ...INSTALL, action: 'remove' });
    expect(removal.names).toContainEqual(
      expect.objectContaining({ name: 'kit:lint', after: { user: null, model: null } }),
    );
  });
});

describe('a marketplace that the project declares', () => {
  test('is read from its source, and added from that very source', async () => {
    const tree = setUp({});
    const shop = makeRepository(tree, 'shop', shopOf());
    tree.write(declaring({ source: 'git', url: shop.url, ref: 'main' }));
    expect(namesIn(await tree.preview())).toContain('kit:lint');
    await tree.perform(installing('kit@shop'));
    expect(tree.calls()).toEqual([
      `plugin marketplace add --json --scope local -- ${shop.url}#main`,
      'plugin install --json --scope project -- kit@shop',
    ]);
  });

  test.each(['utf8', 'utf16le'])('is found in a %s file with a byte order mark and CRLF', async (encoding) => {
    const tree = setUp({});
    const { json } = declaring({ source: 'git', url: makeRepository(tree, 'shop', shopOf()).url })[TEAM];
    tree.write({ [TEAM]: Buffer.from(`\uFEFF${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`, encoding) });
    expect(namesIn(await tree.preview())).toContain('kit:lint');
  });

  test('is not added if the source has changed since the preview', async () => {
    const tree = setUp({});
    const [shop, other] = ['shop', 'other'].map((name) => makeRepository(tree, name, shopOf()));
    tree.write(declaring({ source: 'git', url: shop.url }));
    const { fingerprint } = await tree.preview();
    tree.write(declaring({ source: 'git', url: other.url }));
    await expect(tree.perform(INSTALL, { previewed: fingerprint })).rejects.toThrow('changed since that preview');
    expect(tree.calls()).toEqual([]);
  });

  test.each([
    ['holds a credential', { source: 'git', url: 'https://me:hunter2@example.test/shop.git' }],
    ['is not a source', { source: 'git', url: '--upload-pack=touch' }],
    ['could be read beforehand', { source: 'url', url: 'https://example.test/marketplace.json' }],
    ['calls itself other', { source: 'directory', path: './other' }],
  ])('is not added: %s', async (because, source) => {
    const other = { json: { name: 'other', owner: { name: 'A' }, plugins: [] } };
    const preview = await setUp({
      ...declaring(source),
      'home/repo/other/.claude-plugin/marketplace.json': other,
    }).preview();
    expect(preview).toMatchObject({ commands: [], skipped: [{ because: expect.stringContaining(because) }] });
    expect(JSON.stringify(preview)).not.toContain('hunter2');
  });

  test('stays in the history if the install then fails', async () => {
    const tree = setUp({});
    tree.write(declaring({ source: 'git', url: makeRepository(tree, 'shop', shopOf()).url }));
    tree.fault('install', 'fail');
    await expect(tree.perform()).rejects.toThrow(/Part of the change.*run `claude plugin marketplace remove shop/);
    expect(tree.history()[0].summary).toContain('not finished');
  });
});

describe('a change', () => {
  test('stops a plain undo once, which names the command that reverses it', async () => {
    const tree = setUp({ ...added(shopOf()), ...personal('a') });
    await tree.set('off', ['a']);
    expect((await tree.perform()).notes).toEqual([]);
    await expect(tree.undo()).rejects.toThrow(/claude plugin uninstall kit@shop.*The next undo takes back change 1/);
    expect(tree.history().map(({ undone }) => undone)).toEqual([false, false]);
    expect((await tree.undo()).id).toBe(1);
  });

  test('is made once', async () => {
    const tree = setUp();
    await tree.perform();
    expect(textOf(await tree.perform())).toContain('already installed');
    expect(tree.calls()).toHaveLength(1);
  });

  test('says so if claude installed other files than were shown', async () => {
    const tree = setUp();
    tree.fault(undefined, 'other-files');
    expect(textOf(await tree.perform())).toContain('skills/lint/SKILL.md differs');
  });

  test.each([
    ['fail', /Claude Code says: Cannot clone https:..(?!.*hunter2).*as they were/],
    ['crash', /ended with code 1 and gave no result/],
    ['hang', /did not finish in 1 seconds/],
  ])('leaves no line in the history after a %s', async (kind, message) => {
    const tree = setUp();
    tree.fault('install', kind);
    await expect(tree.perform(INSTALL, kind === 'hang' ? { timeLimit: 1000 } : {})).rejects.toThrow(message);
    expect(tree.history()).toEqual([]);
  });

  test('ends claude when it is cancelled', async () => {
    const tree = setUp();
    tree.fault('install', 'hang');
    const cancel = new AbortController();
    const performing = tree.perform(INSTALL, { signal: cancel.signal });
    await vi.waitUntil(() => isFakeRunning(tree), 10_000);
    cancel.abort();
    await expect(performing).rejects.toThrow('cancelled');
    await vi.waitUntil(() => !isFakeRunning(tree), 10_000);
  });

  test('takes no claude from the project, and names the command if there is no other', async () => {
    const tree = setUp({ ...added(shopOf()), 'home/repo/bin': { symlink: '$ROOT/home/repo/tools' } });
    fs.renameSync(tree.path('bin'), tree.path('home/repo/tools'));
    tree.env.PATH = tree.path('home/repo/bin');
    await expect(tree.perform()).rejects.toThrow(/No `claude` is on the PATH.*claude plugin install kit@shop/);
  });

  test.each(['demo', 'read-only'])('is refused with --%s', async (mode) => {
    const tree = setUp();
    await expect(tree.perform(INSTALL, { mode })).rejects.toThrow('never starts Claude Code');
    expect(tree.calls()).toEqual([]);
  });
});
