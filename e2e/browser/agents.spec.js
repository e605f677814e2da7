import fs from 'node:fs';
import { makeRepository, packOf } from '../support/sources.js';
import { test as base, expect } from './fixtures.js';

const test = base.extend({
  dialog: ({ page }, use) => use(page.getByRole('dialog')),
  pane: ({ page }, use) => use(page.getByRole('complementary', { name: 'Agent details' })),
  cell: ({ row }, use) => use((name, agent) => row(name).getByRole('button', { name: agent })),
  names: ({ page }, use) => use(page.getByRole('grid').locator('.skill-name')),
  apply: ({ dialog }, use) => use(() => dialog.getByRole('button', { name: 'Apply' }).click()),
});

const skillIn = (folder, name, fields = '', body = 'Do it.') => ({
  [`home/${folder}/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: About ${name}.\n${fields}---\n${body}\n`,
});
const CODEX = { 'home/.codex/config.toml': '# Mine\n' };
const OPENCODE = { 'home/.config/opencode/opencode.json': '{}\n' };
const AGENTS = { path: '/agents' };

test('with only Claude Code there is no other column or line, until an agent is added', async ({
  page,
  open,
  row,
  cell,
  details,
  goTo,
}) => {
  const asked = [];
  page.on('request', (request) => /\/api\/[^?]*agent/.test(request.url()) && asked.push(request.url()));
  await open(skillIn('.claude', 'alpha'));
  await row('alpha').getByText('alpha', { exact: true }).click();
  await expect(details).toContainText('Who sets the state');
  await expect(details).not.toContainText('other agents');
  expect(asked).toEqual([]);
  await expect(page.getByRole('navigation').getByRole('link')).toHaveCount(8);

  await goTo('Agents');
  await expect(page.getByRole('columnheader')).toHaveText(['Skill', 'Claude Code']);
  await page.getByRole('button', { name: 'Add agents' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Cursor (not measured)' }).click();
  await expect(cell('alpha', 'Cursor (not measured)')).toBeVisible();
  await page.reload();
  await expect(page.getByRole('columnheader')).toHaveText(['Skill', 'Claude Code', 'Cursor not measured']);
});

test('a switch is previewed and undone, and its row stays put', async ({
  page,
  open,
  cell,
  pane,
  dialog,
  names,
  apply,
}) => {
  const { tree } = await open({ ...OPENCODE, ...skillIn('.claude', 'alpha'), ...skillIn('.claude', 'beta') }, AGENTS);
  await expect(page.getByRole('heading', { level: 1 })).toContainText('No skill differs');
  await cell('beta', 'OpenCode').click();
  await expect(pane).toContainText('beta: About beta.');
  await pane.getByRole('button', { name: 'Turn off everywhere' }).click();
  await expect(dialog).toContainText('OpenCode will no longer load beta');
  await apply();
  await expect(cell('beta', 'OpenCode')).toHaveText('Off');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('1 of 2 skills differs');
  await expect(names).toHaveText(['alpha', 'beta']);
  await page.getByRole('button', { name: 'Sort again' }).click();
  await expect(names).toHaveText(['beta', 'alpha']);

  await page.getByRole('button', { name: 'Undo this' }).click();
  await expect(cell('beta', 'OpenCode')).toHaveText('Full text');
  await expect(names).toHaveText(['beta', 'alpha']);
  expect(tree.read('home/.config/opencode/opencode.json')).toBe('{}\n');
});

test('a line of the details leads to its cell, where the skill is shared', async ({
  open,
  row,
  details,
  cell,
  pane,
  dialog,
  apply,
}) => {
  const { tree } = await open({ ...CODEX, ...skillIn('.claude', 'alpha') });
  await row('alpha').getByText('alpha', { exact: true }).click();
  await details.getByRole('link', { name: 'Codex Not there' }).click();
  await expect(pane).toContainText('Codex does not look where this file is');
  await pane.getByRole('button', { name: 'Share with Codex' }).click();
  await expect(dialog).toContainText('Codex will load alpha');
  await apply();
  await expect(cell('alpha', 'Codex')).toHaveText('Name only');
  expect(tree.read('home/.codex/skills/alpha/SKILL.md')).toContain('About alpha.');
});

test('copies that drifted apart are compared, and one is kept', async ({ page, open, names, pane, dialog, apply }) => {
  const copies = { ...skillIn('.claude', 'alpha', '', 'New steps.'), ...skillIn('.config/opencode', 'alpha') };
  const { tree } = await open({ ...OPENCODE, ...copies }, AGENTS);
  await page.getByRole('button', { name: 'OpenCode: Any one copy' }).first().click();
  await expect(pane).toContainText('If this copy loads');
  await pane.getByRole('button', { name: 'Show the differences' }).click();
  await expect(dialog.getByRole('deletion')).toHaveText('New steps.');
  await dialog.getByRole('button', { name: 'Keep this one and link the rest' }).first().click();
  await apply();
  await expect(names).toHaveText(['alpha']);
  expect(fs.lstatSync(tree.path('home/.config/opencode/skills/alpha')).isSymbolicLink()).toBe(true);
});

test('the matrix follows the files, and is worked by keys', async ({ page, open, cell, pane, names }) => {
  const { tree } = await open({ ...OPENCODE, ...skillIn('.claude', 'alpha') }, AGENTS);
  await expect(names).toHaveText(['alpha']);
  tree.write({ 'home/.copilot/config.json': '{}', ...skillIn('.agents', 'beta', 'argument-hint: [file]\n') });
  await expect(cell('beta', 'Copilot CLI')).toHaveText('Skipped');
  await expect(names).toHaveText(['beta', 'alpha']);

  await page.keyboard.press('ArrowDown');
  await expect(pane.getByRole('region', { name: 'In Copilot CLI' })).toContainText('argument-hint');
  await page.keyboard.press('ArrowRight');
  await expect(pane.getByRole('region', { name: 'In OpenCode' })).toContainText('About beta.');
  await page.keyboard.press('Enter');
  await expect(pane).toBeFocused();
  fs.rmSync(tree.path('home/.agents/skills/beta'), { recursive: true });
  await expect(pane).toContainText('No agent here finds this file any more');
  await page.keyboard.press('Escape');
  await expect(pane).toBeHidden();
  await page.keyboard.press('/');
  await page.keyboard.type('nothing');
  await expect(page.getByText('No skill matches')).toBeVisible();
});

test('a link reaches a row far down a long matrix', async ({ page, open, row }) => {
  const many = Array.from({ length: 200 }, (_, index) => skillIn('.claude', `skill-${100 + index}`));
  const { tree, server } = await open(Object.assign({ ...OPENCODE }, ...many), AGENTS);
  const file = tree.path('home/.claude/skills/skill-290/SKILL.md');
  await page.goto(`${server.origin}/agents?${new URLSearchParams({ file })}`);
  await expect(row('skill-290')).toBeInViewport();
  expect(await page.getByRole('row').count()).toBeLessThan(40);
});

test('a pack is added for the chosen agents', async ({ page, open, dialog }) => {
  const { tree } = await open(OPENCODE, { path: '/packs' });
  await page.getByRole('button', { name: 'Add…' }).click();
  await dialog.getByRole('textbox', { name: 'Source' }).fill(makeRepository(tree, 'kit', packOf('alpha')).path);
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('OpenCode will load alpha');
  await dialog.getByRole('button', { name: 'For: Claude Code' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Codex' }).click();
  await page.keyboard.press('Escape');
  await expect(dialog).toContainText('Codex and OpenCode will load alpha');
  await dialog.getByRole('button', { name: 'Install 1 skill' }).click();
  await expect(dialog).toBeHidden();
  expect(tree.read('home/repo/.agents/skills/alpha/SKILL.md')).toContain('alpha');
});
