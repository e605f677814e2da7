import fs from 'node:fs';
import { skill } from '../support/tree.js';
import { test as base, expect } from './fixtures.js';

const FILE = 'home/.claude/skills/a/SKILL.md';

const test = base.extend({
  code: ({ page }, use) => use(page.getByRole('textbox', { name: 'The text of the skill' })),
  edit: ({ page, open, details, code }, use) =>
    use(async (text) => {
      const { tree } = await open({ [FILE]: text });
      await page.getByText('Old.', { exact: true }).click();
      await details.getByRole('link', { name: 'Edit' }).click();
      await expect(code).toContainText('Old.');
      return tree;
    }),
});

test('each key updates the routing text and the budget, and saving keeps the line ends', async ({
  page,
  edit,
  code,
}) => {
  const tree = await edit('\uFEFF---\r\ndescription: Old.\r\n---\r\nBody.\r\n');
  await code.getByText('Old.').click();
  await page.keyboard.press('End');
  await page.keyboard.type(' Fix #12');
  const effect = page.getByRole('complementary', { name: 'Effect' });
  await expect(effect.getByRole('deletion')).toHaveText('#12');
  await expect(effect).toContainText('+4 characters');

  await page.keyboard.press('Enter');
  await page.keyboard.type('name: a');
  await page.keyboard.press('Control+s');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('a has no unsaved changes');
  expect(tree.read(FILE)).toBe('\uFEFF---\r\ndescription: Old. Fix #12\r\nname: a\r\n---\r\nBody.\r\n');
});

test('the fields change only their own lines, in YAML that reads back the same', async ({ page, edit, code }) => {
  const tree = await edit(skill('Old.', '# mine\nmodel:   opus'));
  await expect(page.getByRole('textbox', { name: 'Description' })).toHaveValue('Old.');
  await page.getByRole('textbox', { name: 'Description' }).clear();
  await page.keyboard.type('When: #1 --- x');
  await page.getByRole('checkbox', { name: 'You can type it' }).click();
  await expect(code).toContainText('user-invocable: false');
  await page.getByRole('button', { name: 'Save' }).click();

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('a has no unsaved changes');
  await expect(page.getByRole('region', { name: 'What Claude reads' })).toContainText('- a: When: #1 --- x');
  expect(tree.read(FILE)).toBe(skill('"When: #1 \\u002d-- x"', '# mine\nmodel:   opus\nuser-invocable: false'));
});

test('a change on disk is followed, unless there are edits, and then neither version is lost', async ({
  page,
  edit,
  code,
}) => {
  const tree = await edit(skill('Old.'));
  tree.write({ [FILE]: skill('Followed.') });
  await expect(code).toContainText('Followed.');

  await code.press('Control+End');
  await page.keyboard.type('Mine.');
  tree.write({ [FILE]: skill('Theirs.') });
  const both = page.getByRole('region', { name: 'Changed on disk' });
  await expect(both).toContainText(/Theirs.*Mine/s);
  await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled();

  await both.getByRole('button', { name: 'Keep mine' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => tree.read(FILE)).toBe(`${skill('Followed.')}Mine.`);
  await page.getByRole('button', { name: 'Undo this' }).click();
  await expect.poll(() => tree.read(FILE)).toBe(skill('Theirs.'));
  await expect(code).toContainText('Theirs.');
});

test('unsaved text outlives the file, and leaving asks first', async ({ page, edit, code, goTo }) => {
  const tree = await edit(skill('Old.'));
  await code.press('Control+End');
  await page.keyboard.type('Mine / too.');
  fs.rmSync(tree.path(FILE));
  await expect(page.getByText('Your text is still here')).toBeVisible();

  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
  await goTo('Listing');
  await asked;
  await expect(code).toContainText('Mine / too.');
});

test('a new skill is warned of a clash before it exists', async ({ page, open, row }) => {
  const { tree } = await open({ [FILE]: skill('Old.') });
  await page.getByRole('button', { name: 'New skill' }).click();
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('a');
  await page.getByRole('textbox', { name: 'Description' }).fill('Use when: new.');
  await expect(page.getByRole('dialog')).toContainText('already held by the personal skill');

  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('b');
  await expect(page.getByRole('dialog')).toContainText('/b runs .claude/skills/b');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(row('b')).toContainText('Use when: new.');
  expect(tree.read('home/repo/.claude/skills/b/SKILL.md')).toContain('description: "Use when: new."');
});
