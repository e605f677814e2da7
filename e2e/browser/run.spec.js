import fs from 'node:fs';
import path from 'node:path';
import { skill } from '../support/tree.js';
import { expect, test } from './fixtures.js';

test('a preview fills in what is typed, and shows a command without running it', async ({ page, open, details }) => {
  const body = `Fix $1 in $0.\u202e\n!\`touch \${CLAUDE_SKILL_DIR}/ran\`\nSee @notes.md`;
  const { tree } = await open({
    'home/.claude/skills/fix/SKILL.md': skill('Fixes.', 'context: fork\nagent: nobody', body),
    'home/repo/notes.md': 'Notes.',
  });
  await page.getByText('Fixes.', { exact: true }).click();
  await details.getByRole('button', { name: 'Preview a run' }).click();
  const dialog = page.getByRole('dialog');
  const part = (name) => dialog.getByRole('region', { name });

  await dialog.getByLabel('Arguments').fill('api "the bug"');
  await expect(part('What Claude gets')).toContainText('Fix the bug in api.\\u{202e}');
  await expect(dialog.getByRole('mark')).toContainText('output of touch');
  await expect(part('Attached')).toContainText('notes.md');
  await expect(part('Runs in a fork')).toContainText('No subagent is named nobody');
  expect(fs.readdirSync(path.join(tree.env.HOME, '.claude/skills/fix'))).toEqual(['SKILL.md']);

  await dialog.getByLabel('Arguments').fill('語'.repeat(50_000));
  await expect(dialog.getByRole('alert')).toContainText('at most 1,000 characters');
});

test('the details say that a shell line stops a skill, until it is allowed', async ({ page, open, details }) => {
  const file = 'home/.claude/skills/setup/SKILL.md';
  const text = (grant) => `---\ndescription: Sets up.\nallowed-tools: ${grant}\n---\n!\`node setup.js\`\n`;
  const { tree } = await open({ [file]: text('Read') });
  await page.getByText('Sets up.', { exact: true }).click();
  await expect(details.getByRole('list', { name: 'Reasons' })).toContainText('This line runs node');
  await expect(details.getByText('Stops', { exact: true })).toBeVisible();

  tree.write({ [file]: text('Bash(node setup.js)') });
  await expect(details.getByRole('list', { name: 'Reasons' })).toContainText('it cannot tell');
  await expect(details.getByText('Runs', { exact: true })).toBeVisible();
});
