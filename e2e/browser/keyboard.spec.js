import { skill } from '../support/tree.js';
import { expect, test } from './fixtures.js';

const LOCAL = 'home/repo/.claude/settings.local.json';
const SKILLS = Object.fromEntries(
  ['alpha', 'beta', 'bravo'].map((name) => [`home/.claude/skills/${name}/SKILL.md`, skill(`About ${name}.`)]),
);

test('the arrows work at once, and the focus comes back to the grid', async ({ page, open, row, details }) => {
  const { tree } = await open(SKILLS, { path: '/?search=about' });
  const grid = page.getByRole('grid');
  await expect(row('alpha')).toBeVisible();
  for (const key of ['ArrowDown', 'ArrowDown', 'Space']) await page.keyboard.press(key);
  await expect(row('beta')).toContainText('Name only');
  expect(JSON.parse(tree.read(LOCAL)).skillOverrides).toEqual({ beta: 'name-only' });

  await page.getByRole('button', { name: 'Let beta inherit' }).press('Enter');
  await expect(grid).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(details).toBeFocused();
  await details.getByRole('button', { name: 'Preview a run' }).press('Enter');
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).press('Enter');
  await expect(details.getByRole('button', { name: 'Preview a run' })).toBeFocused();
  await details.getByRole('button', { name: 'Close Details' }).press('Enter');
  await expect(grid).toBeFocused();
  await page.getByRole('button', { name: 'Undo this' }).press('Enter');
  await expect(row('beta')).toContainText('Name only');
  await expect(grid).toBeFocused();
});

test('Ctrl+K lands on the row, and a dialog opens on its first choice with no notice over it', async ({
  page,
  open,
  row,
  details,
}) => {
  await open(SKILLS);
  await page.getByRole('searchbox').press('Control+k');
  await page.getByRole('combobox').fill('bravo');
  await page.keyboard.press('Enter');
  await expect(row('bravo')).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('grid')).toBeFocused();
  await page.keyboard.press('Space');
  const notice = page.getByText('Done: Set bravo');
  await expect(notice).toBeVisible();

  await details.getByRole('button', { name: 'Rename, move' }).press('Enter');
  await expect(page.getByRole('radio', { name: 'Rename it' })).toBeFocused();
  await expect(notice).toBeHidden();
});

test('a pane takes the focus from its button and gives it back, and a dismissal keeps it near', async ({
  page,
  open,
  details,
}) => {
  await open({ 'home/.claude/commands/a.md': 'First.', 'home/.claude/commands/b.md': 'Second.' }, { path: '/health' });
  const card = page.getByRole('region', { name: 'It has no description' });
  const name = card.getByRole('button', { name: 'a', exact: true });
  await name.press('Enter');
  await expect(details).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(name).toBeFocused();
  await card.getByRole('button', { name: 'Dismiss' }).first().press('Enter');
  await expect(card).toBeFocused();
});

test('an override is picked by key with one write, and the rows of Projects are reached', async ({
  page,
  open,
  row,
  goTo,
}) => {
  const { tree, server } = await open(
    { ...SKILLS, [LOCAL]: { json: { skillOverrides: { alpha: 'on' } } } },
    { path: '/settings' },
  );
  await page.getByRole('grid').press('ArrowDown');
  await expect(row('alpha')).toHaveAttribute('aria-selected', 'true');
  for (const key of ['Tab', 'ArrowDown']) await page.keyboard.press(key);
  await expect(page.getByRole('menuitemradio', { name: /^On/ })).toBeFocused();
  for (const name of [/^Name/, /^Manual/]) {
    await page.keyboard.press('ArrowDown');
    await expect(page.getByRole('menuitemradio', { name })).toBeFocused();
  }
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'alpha for This project, me: Manual' })).toBeFocused();
  expect(JSON.parse(tree.read(LOCAL)).skillOverrides).toEqual({ alpha: 'user-invocable-only' });
  expect((await (await server.api('history?limit=9')).json()).changes).toHaveLength(1);

  await goTo('Agents');
  await page.getByRole('tab', { name: 'Projects' }).click();
  await expect(row('beta')).toBeVisible();
  for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
  await expect(row('beta')).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('Tab');
  await expect(row('beta').getByRole('link')).toBeFocused();
  await page.keyboard.press('/');
  await page.keyboard.type('nothing');
  await expect(page.getByText('No name matches')).toBeVisible();
});
