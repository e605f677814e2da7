import fs from 'node:fs';
import { added, installFakeClaudePlugin, shopOf } from '../support/fake-claude-plugin.js';
import { makeRepository, packOf, serveRepositories } from '../support/sources.js';
import { skill } from '../support/tree.js';
import { test as base, expect } from './fixtures.js';

const test = base.extend({
  dialog: ({ page }, use) => use(page.getByRole('dialog')),
  pane: ({ page }, use) => use(page.getByRole('complementary', { name: 'Pack' })),
  preview: ({ page, dialog }, use) =>
    use(async (source) => {
      await page.getByRole('button', { name: 'Add…' }).click();
      await expect(dialog.getByRole('textbox', { name: 'Source' })).toBeFocused();
      await page.keyboard.insertText(source);
      await page.keyboard.press('Enter');
    }),
  apply: ({ dialog }, use) => use((name) => dialog.getByRole('button', { name, exact: true }).click()),
});

const installed = (tree) => fs.readdirSync(tree.path('home/repo/.claude/skills')).sort();

test('a pack is added with a rename, shown everywhere, switched, removed and brought back', async ({
  page,
  open,
  dialog,
  pane,
  preview,
  row,
  details,
  goTo,
  apply,
}) => {
  const { tree, server } = await open({ 'home/repo/.claude/skills/beta/SKILL.md': skill('Mine.') }, { path: '/packs' });
  await preview(makeRepository(tree, 'kit', packOf('alpha', 'beta', 'gamma')).url);
  await expect(dialog).toContainText('the name beta is taken');
  await page.mouse.click(5, 400);
  await dialog.getByRole('checkbox', { name: 'gamma' }).uncheck();
  await dialog.getByRole('radio', { name: 'Rename it' }).check();
  await dialog.getByRole('textbox', { name: 'New name' }).fill('../out');
  await expect(dialog.getByRole('alert')).toBeVisible();
  await dialog.getByRole('textbox', { name: 'New name' }).fill('theirs');
  await dialog.getByRole('button', { name: 'Install 2 skills' }).dblclick();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('2 of your 3 skills come from 1 pack');
  expect(installed(tree)).toEqual(['alpha', 'beta', 'theirs']);
  expect((await (await server.api('history?limit=9')).json()).changes).toHaveLength(1);

  await row('kit').click();
  await pane.getByRole('button', { name: 'Name', exact: true }).click();
  await expect(pane.getByRole('button', { name: 'Name', pressed: true })).toBeVisible();
  await pane.getByRole('link', { name: 'Show its skills' }).click();
  await page.reload();
  await expect(page.getByText('2 names')).toBeVisible();
  await expect(row('alpha')).toContainText('kit');
  await page.getByText('About alpha.').click();
  await expect(details.getByRole('region', { name: 'Where it came from' })).toContainText('kit');
  await details.getByRole('link', { name: 'Edit' }).click();
  await expect(page.getByText('The skills CLI overwrites changes')).toBeVisible();

  await goTo('Packs');
  await row('kit').click();
  await pane.getByRole('button', { name: 'Remove' }).click();
  await apply('Remove');
  await expect(page.getByText('No packs here')).toBeVisible();
  await page.getByRole('button', { name: 'Undo this' }).click();
  await expect(page.getByRole('grid')).toContainText('kit');
});

test('of 400 skills, Enter installs only those that are ticked and in view', async ({
  page,
  open,
  dialog,
  preview,
}) => {
  const { tree } = await open(
    { 'home/.claude/settings.json': { json: { model: 'claude-sonnet-4-5' } } },
    { path: '/packs' },
  );
  const names = Array.from({ length: 400 }, (_, index) => `skill-${String(index).padStart(3, '0')}`);
  await preview(makeRepository(tree, 'kit', packOf(...names)).path);
  await expect(dialog).toContainText('New skills that get no description', { timeout: 20_000 });
  await dialog.getByRole('searchbox').fill('skill-12');
  await expect(dialog).toContainText('390 hidden, and left out');
  await expect(dialog.getByRole('button', { name: 'Install 10 skills' })).toBeEnabled();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  await expect(dialog.getByRole('button', { name: 'Install 9 skills' })).toBeEnabled();
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  expect(installed(tree)).toEqual(names.slice(120, 130).filter((name) => name !== 'skill-121'));
});

test('a fetch blocks no change, and ends when it is cancelled or its tab goes', async ({
  page,
  open,
  preview,
  apply,
}) => {
  const { tree, server } = await open({ 'home/.claude/skills/a/SKILL.md': skill('A.') }, { path: '/packs' });
  let waiting = 0;
  const git = await serveRepositories(tree, {
    intercept(_request, response) {
      waiting++;
      return response.on('close', () => waiting--);
    },
  });
  try {
    await preview(git.urlOf('kit'));
    await expect.poll(() => waiting).toBe(1);
    const intent = { type: 'set-state', names: ['a'], state: 'off', layer: 'user' };
    expect((await server.api('changes', { intent })).status).toBe(200);
    await apply('Cancel');
    await expect.poll(() => waiting).toBe(0);
    for (const end of [() => page.reload(), server.stop]) {
      await page.keyboard.press('Escape');
      await preview(git.urlOf('kit'));
      await expect.poll(() => waiting).toBe(1);
      await end();
      await expect.poll(() => waiting).toBe(0);
    }
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Skillscope stopped');
  } finally {
    git.close();
  }
});

test('an update shows rights first, takes a choice, offers new skills, and sync restores', async ({
  page,
  open,
  dialog,
  preview,
  apply,
}) => {
  const { tree } = await open({}, { path: '/packs' });
  const kit = makeRepository(tree, 'kit', packOf('alpha', 'beta'));
  await preview(kit.url);
  await apply('Install 2 skills');
  await expect(dialog).toBeHidden();
  const beta = 'home/repo/.agents/skills/beta/SKILL.md';
  tree.write({ [beta]: skill('About beta.', 'name: beta', 'My body.') });
  kit.commit({
    'skills/alpha/SKILL.md': skill('Alpha, anew.', 'name: alpha\nallowed-tools: Bash(curl *)'),
    'skills/beta/SKILL.md': skill('About beta.', 'name: beta', 'Their body.'),
    ...packOf('gamma', 'delta'),
  });
  await expect(page.getByText('1 edited')).toBeVisible();
  await page.getByRole('button', { name: 'Update all' }).click();
  await expect(dialog).toContainText(
    /New rights.*curl.*Changed descriptions.*Alpha, anew.*collide.*Diff.*0 of 2 ticked/,
  );
  await dialog.getByRole('radio', { name: 'Take theirs' }).check();
  await dialog.getByRole('checkbox', { name: 'gamma' }).check();
  await apply('Update');
  await apply('Install 1 skill');
  await expect(dialog).toBeHidden();
  expect(tree.read(beta)).toContain('Their body.');
  expect(installed(tree)).toEqual(['alpha', 'beta', 'gamma']);

  for (const folder of ['.agents', '.claude']) fs.rmSync(tree.path(`home/repo/${folder}`), { recursive: true });
  await expect(page.getByText('3 missing')).toBeVisible();
  await page.getByRole('button', { name: 'Restore what is missing' }).click();
  await apply('Restore');
  await expect(page.getByText('As installed')).toBeVisible();
});

test('a missing plugin is previewed, installed by claude, and says what undo can do', async ({
  page,
  open,
  dialog,
  pane,
  apply,
}) => {
  const settings = { 'home/.claude/settings.json': { json: { enabledPlugins: { 'kit@shop': true } } } };
  const { tree, start } = await open({ ...added(shopOf()), ...settings });
  const calls = installFakeClaudePlugin(tree);
  const { origin, token } = await start();
  await page.goto(`${origin}/packs#token=${token}`);
  await page.getByRole('button', { name: 'Restore what is missing' }).click();
  await apply('Continue');
  await expect(dialog).toContainText(/kit:lint.*echo hi.*Undo cannot take this back/);
  await dialog.getByRole('button', { name: 'Install' }).dblclick();
  await apply('Done');
  await page.getByRole('grid').getByText('kit@shop').click();
  await pane.getByRole('button', { name: 'Remove' }).click();
  await expect(dialog).toContainText('Claude Code will be run as');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('Done: Remove the plugin kit@shop');
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  expect(calls().map((call) => call.split(' ')[1])).toEqual(['install', 'uninstall']);
});

test('the demo says why it cannot fetch with git', async ({ demo, dialog, preview }) => {
  await demo('/packs');
  await preview('owner/repo');
  await expect(dialog.getByRole('alert')).toContainText('the demo runs no other program');
});

test('in read-only mode nothing is fetched', async ({ page, open }) => {
  const { server } = await open({}, { flags: ['--read-only'], path: '/packs' });
  await expect(page.getByRole('button', { name: 'Add…' })).toBeDisabled();
  expect((await server.api('fetch-source', { source: '.' })).status).toBe(403);
});

test('Usage, the bar and the planner go by pack, also from an old link', async ({ page, demo, row }) => {
  await demo('/usage');
  await expect(page).toHaveURL(/\/listing\?.*tab=usage/);
  await page.getByRole('button', { name: 'By pack' }).click();
  await expect(row('Yours')).toBeVisible();
  await page.getByRole('tab', { name: 'What Claude gets' }).click();
  await expect(page.getByRole('region', { name: 'Budget' })).toContainText('Yours');
  await page.getByRole('button', { name: 'Fit to budget' }).click();
  await expect(page.getByRole('checkbox', { name: /^Yours: set all/ })).toBeVisible();
});
