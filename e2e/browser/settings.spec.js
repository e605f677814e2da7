import { skill } from '../support/tree.js';
import { expect, test } from './fixtures.js';

const USER = 'home/.claude/settings.json';
const SKILL = { 'home/.claude/skills/a/SKILL.md': skill('About a.', 'name: ay') };

test('overrides are edited in place, and those that do nothing go in one step', async ({ page, open, row }) => {
  const { tree } = await open(
    { ...SKILL, [USER]: { json: { skillOverrides: { a: 'off', ay: 'off', gone: 'off' } } } },
    { path: '/settings' },
  );
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(
    '3 names have an override, and 2 entries do nothing here',
  );
  await expect(row('ay')).toContainText('A second name');

  await page.getByRole('button', { name: 'a for Everywhere' }).click();
  await page.getByRole('menuitemradio', { name: /^Name/ }).click();
  await page.getByRole('button', { name: 'Remove 2 useless entries' }).click();
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(() => JSON.parse(tree.read(USER)).skillOverrides).toEqual({ a: 'name-only' });
});

test('a void file is repaired from a preview, and the history undoes that after a restart', async ({
  page,
  open,
  row,
}) => {
  const before = '{\n  "skillOverrides": { "a": "off" },\n}\n';
  const { tree, server, start } = await open({ ...SKILL, [USER]: before }, { path: '/settings' });
  await page.getByRole('button', { name: 'Repair' }).click();
  await expect(page.getByRole('dialog')).toContainText(/\/a runs nothing.*Line 2: remove a trailing comma/);
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(row('a')).toBeVisible();

  await server.stop();
  await start('--port', server.port);
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('list', { name: 'History' })).toContainText('remove a trailing comma');
  await page.getByRole('button', { name: 'Undo change 1' }).click();
  await expect.poll(() => tree.read(USER)).toBe(before);
});

test('Repair is offered only once the file can be repaired', async ({ page, open }) => {
  const { tree } = await open({ ...SKILL, [USER]: '{ "skillOverrides": { "a": ' }, { path: '/settings' });
  const buttons = page.getByRole('region', { name: 'Ignored file' }).getByRole('button');
  await expect(buttons.filter({ hasText: /Open|Repair/ })).toHaveText(['Open in your editor']);
  tree.write({ [USER]: '{ "skillOverrides": { "a": "off" }, }' });
  await expect(buttons.filter({ hasText: 'Repair' })).toBeVisible();
});
