import { expect, test, vi } from 'vitest';
import { isFakeRunning } from '../support/fake-claude.js';
import { added, installFakeClaudePlugin, shopOf } from '../support/fake-claude-plugin.js';
import { makeRepository } from '../support/sources.js';
import { skill, TEAM, terminal } from './command.js';

const ADD = ['add', 'kit@shop', '--scope', 'user'];

function setUp(files = added(shopOf())) {
  const tree = terminal(files);
  return { ...tree, calls: installFakeClaudePlugin(tree) };
}

test('add shows a plugin as any other pack, and says before and after how to reverse it', async () => {
  const { run, calls } = setUp();
  const unasked = await run(ADD);
  expect(unasked).toMatchObject({ code: 1, err: expect.stringContaining('add --yes') });
  expect(unasked.out).toMatch(/Skills\n +kit:lint.*Listing.*What it can run.*echo hi.*Undo cannot/s);
  expect(calls()).toEqual([]);

  expect((await run([...ADD, '--yes'])).out).toMatch(/Done\..*claude plugin uninstall kit@shop/s);
  expect((await run(['undo'])).err).toContain('claude plugin uninstall kit@shop');
  await run(['remove', 'kit', '--yes']);
  expect(calls()).toEqual([
    'plugin install --json --scope user -- kit@shop',
    'plugin uninstall --json --scope user --keep-data -- kit@shop',
  ]);
});

test('a plugin with hooks and no skill, or with files that cannot be read, is not shown as clean', async () => {
  const { 'kit/skills/lint/SKILL.md': _, ...files } = shopOf([
    { name: 'far', source: { source: 'npm', package: 'far' } },
  ]);
  const { run } = setUp(added(files));
  expect((await run([...ADD, '--dry-run'])).out).toContain('echo hi');
  const { out } = await run(['add', 'far@shop', '--dry-run']);
  expect(out).toContain('What it can run is unknown');
  expect(out).not.toMatch(/nothing more than instructions|Listing/);
});

test('update shows new rights and changed descriptions first', async () => {
  const tree = setUp({});
  const shop = makeRepository(tree, 'shop', shopOf());
  tree.write(added(shopOf(), shop.url));
  await tree.run([...ADD, '--yes']);
  shop.commit({
    ...shopOf([], '2.0.0'),
    'kit/skills/lint/SKILL.md': skill('Lints more.'),
    'kit/.mcp.json': { json: { mcpServers: { db: { command: 'serve-db' } } } },
  });
  const { out } = await tree.run(['update', 'kit', '--yes']);
  const [changes] = out.split('Listing');
  expect(changes).toMatch(/1\.0\.0 → 2\.0\.0.*New rights.*serve-db.*\+Lints more\..*Diff.*\.mcp\.json \(added/s);
  expect(changes).not.toContain('echo hi');
  expect(tree.calls().slice(1)).toEqual([
    'plugin marketplace update --json -- shop',
    'plugin update --json --scope user -- kit@shop',
  ]);
});

test('sync installs the plugins that a project turns on, and names those that it cannot', async () => {
  const tree = setUp({});
  const source = { source: 'git', url: makeRepository(tree, 'shop', shopOf()).url };
  const enabledPlugins = { 'kit@shop': true, 'lost@nowhere': true, 'off@shop': false };
  tree.write({ [TEAM]: { json: { enabledPlugins, extraKnownMarketplaces: { shop: { source } } } } });
  const { out, code } = await tree.run(['sync']);
  expect(out).toContain(`adds the marketplace shop from ${source.url}`);
  expect(out).toContain('Cannot install lost@nowhere');
  expect([code, tree.calls()]).toEqual([1, []]);

  const { plugins } = await tree.runJson(['sync', '--yes']);
  expect(plugins).toMatchObject({ id: 1, plugins: [{ key: 'kit@shop', scope: 'project' }] });
  expect(tree.calls()).toHaveLength(2);
});

test('a source that is a marketplace says how to install its plugins', async () => {
  const tree = setUp({});
  const { path } = makeRepository(tree, 'shop', shopOf());
  const { out, err } = await tree.run(['add', path, '--dry-run']);
  expect(out + err).toContain(`\`claude plugin marketplace add ${path}\`, then \`skillscope add kit@shop\``);
});

test('--read-only and --demo never start claude', async () => {
  const { run, runJson, calls } = setUp();
  expect((await run(['--read-only', ...ADD, '--yes'])).code).toBe(1);
  const { name } = (await runJson(['--demo', 'packs'])).packs.find((pack) => pack.name.includes('@'));
  expect((await run(['--demo', 'remove', name, '--yes'])).err).toContain('never starts Claude Code');
  expect(calls()).toEqual([]);
});

test('Ctrl+C ends claude, and says what became of the change', async () => {
  const tree = setUp({ ...added(shopOf()), 'home/fault': { json: { at: 'install', kind: 'hang' } } });
  const running = tree.run([...ADD, '--yes']);
  await vi.waitUntil(() => isFakeRunning(tree), 20_000);
  process.kill(JSON.parse(tree.read('home/calls')).parent, 'SIGINT');
  expect(await running).toMatchObject({ code: 130, err: expect.stringMatching(/cancelled.*as they were/) });
  await vi.waitUntil(() => !isFakeRunning(tree), 20_000);
});
