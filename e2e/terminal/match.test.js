import { expect, test } from 'vitest';
import { LOCAL, overrides, skill, terminal } from './command.js';

const FILES = {
  'home/.claude/skills/bill/SKILL.md': skill('Sends invoices.'),
  'home/.claude/skills/chase/SKILL.md': skill('Chases overdue invoices.'),
  [LOCAL]: overrides({ chase: 'name-only' }),
};

test('match ranks what Claude gets, as an estimate, and names what it does not get', async () => {
  const { run, runJson } = terminal(FILES);
  const { out } = await run(['match', 'overdue', 'invoice']);
  expect(out).toMatch(/^bill fits this request best\.\nAn estimate/);
  expect(out).toMatch(/does not get:\n.*\n1 +chase .* Name only +overdue invoices/);
  expect(await runJson(['match', 'overdue invoice'])).toMatchObject({
    matches: [{ name: 'bill', words: ['invoices'] }],
    missed: [{ name: 'chase', status: 'name-only' }],
  });
});

test('match refuses an empty request and one past the limit', async () => {
  const { run } = terminal(FILES);
  expect(await run(['match', ' '])).toMatchObject({ code: 1, err: expect.stringContaining('is empty') });
  expect(await run(['match', 'x'.repeat(10_001)])).toMatchObject({ code: 1, err: expect.stringContaining('10,000') });
});
