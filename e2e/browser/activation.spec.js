import { skill } from '../support/tree.js';
import { expect, test } from './fixtures.js';

const FILES = {
  'home/.claude/skills/bill/SKILL.md': skill('Sends overdue invoices to customers.'),
  'home/.claude/skills/chase/SKILL.md': skill('Sends reminders of overdue invoices to customers.'),
};

test('a request is ranked, and follows the files', async ({ page, open }) => {
  const { tree } = await open(FILES, { path: '/activation' });
  await page.getByRole('textbox', { name: 'Try a request' }).fill('remind them of the invoice');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('chase fits this request best');
  await expect(page.locator('mark').first()).toHaveText('reminders');

  tree.write({ 'home/.claude/settings.json': { json: { skillOverrides: { chase: 'name-only' } } } });
  await expect(page.getByRole('region', { name: 'Would rank higher' })).toContainText('chase');
});

test('an overlap shows its shared phrases, and a state settles it', async ({ page, open }) => {
  await open(FILES, { path: '/conflicts' });
  await page.getByRole('tab', { name: 'Overlaps' }).click();
  const pair = page.getByRole('list', { name: 'Overlaps' }).getByRole('listitem');
  await expect(pair.locator('mark').last()).toHaveText('overdue invoices to customers');
  await expect(pair.getByRole('link', { name: 'Edit' })).toHaveCount(2);
  await pair.getByRole('group', { name: 'State of bill' }).getByRole('button', { name: 'Off' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('No two listed skills read alike');
});

test('the reminder hook is added from a preview, and the same button removes it', async ({ page, open }) => {
  const { tree } = await open({ 'home/repo/.claude/settings.local.json': '{}' }, { path: '/activation' });
  for (const [verb, text] of [
    ['Add', /UserPromptSubmit/],
    ['Remove', /^\{\}$/],
  ]) {
    await page.getByRole('button', { name: `${verb} the reminder hook` }).click();
    await expect(page.getByRole('dialog')).toContainText('consider each skill');
    await page.getByRole('button', { name: 'Apply' }).click();
    await expect.poll(() => tree.read('home/repo/.claude/settings.local.json')).toMatch(text);
  }
});
