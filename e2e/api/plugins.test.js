import { expect, test, vi } from 'vitest';
import { isFakeRunning } from '../support/fake-claude.js';
import { added, installFakeClaudePlugin, shopOf } from '../support/fake-claude-plugin.js';
import { serveTree } from '../support/serve-tree.js';
import { scratch } from '../terminal/command.js';

const wanted = { action: 'install', plugins: ['kit@shop'], scope: 'user' };

async function open(files) {
  const tree = scratch({ ...added(shopOf()), ...files });
  const calls = installFakeClaudePlugin(tree);
  const { api } = await serveTree(tree);
  const { fingerprint } = await (await api('preview-plugins', wanted)).json();
  return { tree, api, calls, install: () => api('change-plugins', { wanted, previewed: fingerprint }) };
}

test('a double click installs once, and undo then names the command that reverses it', async () => {
  const { api, calls, install } = await open();
  const replies = await Promise.all([install(), install()]);
  expect(replies.filter(({ ok }) => ok)).toHaveLength(1);
  expect(calls()).toHaveLength(1);
  expect(await (await api('undo', {})).text()).toContain('claude plugin uninstall kit@shop');
});

test('a change shows its progress, and can be cancelled', async () => {
  const { tree, api, install } = await open({ 'home/fault': { json: { at: 'install', kind: 'hang' } } });
  const installing = install();
  await vi.waitUntil(() => isFakeRunning(tree), 20_000);
  expect((await (await api('plugin-progress')).json()).progress.step).toContain('claude plugin install kit@shop');
  await api('cancel-plugins', {});
  expect(await (await installing).text()).toContain('It was cancelled');
  await vi.waitUntil(() => !isFakeRunning(tree), 20_000);
});
