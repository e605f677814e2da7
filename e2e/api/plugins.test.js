import { expect, test, vi } from 'vitest';
import { isFakeRunning } from '../support/fake-claude.js';
import { added, installFakeClaudePlugin, shopOf } from '../support/fake-claude-plugin.js';
import { serveTree } from '../support/serve-tree.js';
import { scratch } from '../terminal/command.js';

const wanted = { action: 'install', plugins: ['kit@shop'], scope: 'user' };

async function open(files) {
  const tree = scratch({ ...added(shopOf()), ...files });
  const calls = installFakeClaudePlugin(tree);
  const { api, job } = await serveTree(tree);
  const change = { wanted, previewed: (await job('preview-plugins', wanted)).result.fingerprint };
  return { tree, api, job, calls, change };
}

test('a double click installs once, and undo then names the command that reverses it', async () => {
  const { api, job, calls, change } = await open();
  const replies = await Promise.all([job('change-plugins', change), job('change-plugins', change)]);
  expect(replies.filter(({ result }) => result?.id)).toHaveLength(1);
  expect(calls()).toHaveLength(1);
  expect(await (await api('undo', {})).text()).toContain('claude plugin uninstall kit@shop');
});

test('a change shows its progress, and can be cancelled', async () => {
  const { tree, api, change } = await open({ 'home/fault': { json: { at: 'install', kind: 'hang' } } });
  const stop = new AbortController();
  const { body } = await api('change-plugins', change, stop.signal);
  await vi.waitUntil(() => isFakeRunning(tree), 20_000);
  const { value } = await body.pipeThrough(new TextDecoderStream()).getReader().read();
  expect(value).toContain('claude plugin install kit@shop');
  stop.abort();
  await vi.waitUntil(() => !isFakeRunning(tree), 20_000);
});
