import fs from 'node:fs';
import { skill } from '../support/tree.js';
import { expect, test } from './fixtures.js';

const USER = 'home/.claude/settings.json';
const LOCAL = 'home/repo/.claude/settings.local.json';
const skills = (names, text = 'About it.') =>
  Object.fromEntries(names.map((name) => [`home/.claude/skills/${name}/SKILL.md`, skill(text)]));
const numbered = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}-${index + 10}`);
const usedToday = (...names) => ({
  'home/.claude.json': {
    json: { skillUsage: Object.fromEntries(names.map((name) => [name, { usageCount: 3, lastUsedAt: Date.now() }])) },
  },
});
const overridesIn = (tree, file) => JSON.parse(tree.read(file)).skillOverrides;
// Each entry takes 1,011 characters, and the default model has 30,000.
const OVER_BUDGET = { ...skills(numbered('big', 26), 'word '.repeat(200).trim()), ...usedToday('big-10') };

test('20 unused skills are turned off in one step, and one undo brings them back', async ({ page, open, row }) => {
  const { tree } = await open({ ...skills(['daily', ...numbered('idle', 20)]), ...usedToday('daily') });
  await page.getByRole('button', { name: 'Scope' }).first().click();
  await page.getByRole('menuitemcheckbox', { name: 'Personal' }).click();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Never used' }).click();
  await expect(row('daily')).toHaveCount(0);
  await page.getByRole('columnheader').getByRole('checkbox').click();
  await page.getByRole('group', { name: 'Ticked skills' }).getByRole('button', { name: 'Off' }).click();
  await expect(page.getByRole('button', { name: 'Undo this' })).toBeVisible();
  expect(overridesIn(tree, LOCAL)).toEqual(Object.fromEntries(numbered('idle', 20).map((name) => [name, 'off'])));

  await page.getByRole('button', { name: 'Undo this' }).click();
  await expect.poll(() => fs.existsSync(tree.path(LOCAL))).toBe(false);
});

test('the plan is previewed tick by tick, and applied as one change', async ({ page, open }) => {
  const { tree } = await open(OVER_BUDGET, { path: '/listing' });
  await page.getByRole('button', { name: 'Fit to budget' }).click();
  const pane = page.getByRole('complementary', { name: 'Fit to budget' });
  const afterwards = pane.getByRole('region', { name: 'Afterwards' });
  await expect(afterwards).toContainText(/dropped go from \d+ to 0/);
  await expect(pane).toContainText('Left alone: 1 used in the last 30 days');

  const first = pane.getByRole('checkbox', { name: 'big-11' });
  await first.uncheck();
  await expect(afterwards).toContainText(/dropped go from \d+ to 1/);
  await first.check();
  await expect(afterwards).toContainText(/dropped go from \d+ to 0/);
  expect(fs.existsSync(tree.path(LOCAL))).toBe(false);

  await pane.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('heading', { level: 1 })).not.toContainText('Over budget');
  expect(overridesIn(tree, LOCAL)).toMatchObject({ 'big-11': 'user-invocable-only' });
  await page.getByRole('button', { name: 'Undo this' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Over budget');
});

test('a pinned skill leaves the plan, and the budget can be raised instead', async ({ page, open, details }) => {
  const { tree } = await open(OVER_BUDGET, { path: '/listing?fit=true' });
  const pane = page.getByRole('complementary', { name: 'Fit to budget' });
  await expect(pane.getByRole('checkbox', { name: 'big-11' })).toBeVisible();
  await page.getByRole('row', { name: 'big-11' }).click();
  await details.getByRole('checkbox', { name: 'Pin it' }).click();
  await expect(details.getByRole('checkbox', { name: 'Pin it' })).toBeChecked();
  await page.keyboard.press('Escape');
  await expect(pane).toContainText('1 pinned');
  await expect(pane.getByRole('checkbox', { name: 'big-11' })).toHaveCount(0);

  await pane.getByRole('checkbox', { name: 'Or cut nothing' }).check();
  await expect(pane.getByRole('region', { name: 'Files' })).toContainText('skillListingBudgetFraction');
  await pane.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('heading', { level: 1 })).not.toContainText('Over budget');
  expect(Object.keys(JSON.parse(tree.read(LOCAL)))).toEqual(['skillListingBudgetFraction']);
});

test('a profile is saved, exported, imported and applied', async ({ page, open }) => {
  const settings = (skillOverrides) => ({ [USER]: { json: { skillOverrides } } });
  const { tree } = await open(
    { ...skills(['a', 'b', 'c']), ...settings({ a: 'off', c: 'name-only' }) },
    { path: '/settings?tab=profiles' },
  );
  await page.getByRole('textbox', { name: 'Name of the profile' }).fill('Writing');
  await page.keyboard.press('Enter');
  const profiles = page.getByRole('list', { name: 'Profiles' });
  await expect(profiles).toContainText('Writing2 overrides');

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export' }).click(),
  ]);
  await page.getByRole('button', { name: 'Remove' }).click();
  await expect(page.getByText('No profile is saved')).toBeVisible();
  await page.locator('input[type=file]').setInputFiles(await download.path());
  await expect(profiles).toContainText('Writing');

  tree.write(settings({ b: 'off', c: 'name-only' }));
  await profiles.getByRole('button', { name: 'Apply…' }).click();
  await expect(page.getByRole('dialog')).toContainText('/a runs nothing');
  await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(overridesIn(tree, LOCAL)).toEqual({ a: 'off', b: 'on' });
});

test('one table shows every project, and leads into each or into another folder', async ({ page, open, row }) => {
  await open(
    {
      ...skills(['shared']),
      'home/.claude.json': { json: { projects: { '$ROOT/home/blog': {}, '$ROOT/home/gone': {} } } },
      'home/blog/.claude/settings.json': { json: { skillOverrides: { shared: 'off' } } },
      'home/notes/.claude/skills/jot/SKILL.md': skill('Jot it down.'),
    },
    { path: '/projects' },
  );
  await expect(page.getByRole('columnheader')).toHaveText(['Name', 'repo', 'blog']);
  await expect(row('shared').getByRole('gridcell')).toHaveText(['shared', 'Runs', 'Off']);
  await row('shared').getByRole('link', { name: 'Off' }).click();
  await expect(page.getByRole('button', { name: 'Project:' })).toContainText('~/blog');
  await expect(row('shared').getByRole('button', { name: 'Off' })).toHaveAttribute('aria-pressed', 'true');

  await page.getByRole('button', { name: 'Project:' }).click();
  await page.getByRole('menuitemradio', { name: 'Open another folder' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill('~/nowhere');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('nowhere');
  await page.getByRole('textbox', { name: 'Folder' }).fill('~/notes');
  await page.keyboard.press('Enter');
  await expect(row('jot')).toBeVisible();
});

test('use is shown as typed or chosen, by project, and as a filter', async ({ page, demo, row, details, goTo }) => {
  await demo('/usage');
  await expect(row('spreadsheet').getByTitle('Chosen by Claude: 6')).toBeVisible();
  await row('spreadsheet').click();
  await expect(details.getByRole('region', { name: 'Use' })).toContainText(
    /0 typed, 6 chosen by Claude.*5 uses in ~\/work\/shop/,
  );
  await page.getByRole('button', { name: 'By plugin' }).click();
  await expect(row('toolkit@shop-tools')).toBeVisible();

  await goTo('Skills');
  await page.getByRole('button', { name: 'Only ever typed 3' }).click();
  await expect(row('brainstorm')).toHaveCount(0);
  await expect(row('diagram')).toBeVisible();
});
