import { expect, test } from './fixtures.js';

const KINDS = [
  [
    'release-notes',
    'Keep both: rename the personal skill',
    /\/my-release-notes runs ~\/\.claude\/skills\/my-release-notes/,
  ],
  [
    'release-notes',
    'Use the project skill: archive the personal skill',
    /In 1 other project, \/release-notes then runs nothing/,
  ],
  ['security-policy', 'Use the enterprise skill: archive the personal skill', /\/security-policy runs ~\/managed/],
  ['code-review', 'Use the built-in entry: archive the project skill', /\/code-review runs the built-in entry/],
  ['explain', 'Take the second name off explain-error', /-name: explain/],
  ['verify-build', 'Keep both: rename the added skill', /\/cli:verify-build runs nothing/],
  ['deploy', 'Use the project skill: archive the others', /\/deploy runs \.claude\/skills\/deploy/],
];

for (const [name, choice, promise] of KINDS) {
  test(`${name}: ${choice}`, async ({ page, demo, row }) => {
    await demo('/conflicts');
    const pane = page.getByRole('complementary', { name: 'Resolve' });
    await row(name).getByText(name, { exact: true }).click();
    await pane.getByRole('radio', { name: choice }).check();
    await expect(pane).toContainText(promise);
    await pane.getByRole('button', { name: 'Apply' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toContainText('6 names');
    await expect(row(name)).toHaveCount(0);

    await page.getByRole('button', { name: 'Undo this' }).click();
    await expect(row(name)).toBeVisible();
  });
}

test('closing the second half ends a split winner, and what is left can be accepted', async ({ page, demo, row }) => {
  await demo('/conflicts?conflict=deploy');
  const apply = async (name) => {
    await page.getByRole('radio', { name }).check();
    await page.getByRole('button', { name: 'Apply' }).click();
  };
  await apply('close the project skill and the project command to Claude too');
  await expect(row('deploy')).toContainText(/You type it.*Shadowed.*Shadowed/);
  await row('deploy').getByText('Shadowed copy').click();
  await apply('Leave it as it is');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('besides 1 that you accepted');
  await expect(row('deploy')).toContainText('Accepted');
});

test('copies are compared side by side, and a taken name cannot be applied', async ({ page, demo }) => {
  await demo('/conflicts?conflict=release-notes');
  const comparison = page.getByRole('region', { name: 'Comparison' });
  await expect(comparison.getByRole('deletion').last()).toContainText('Group them by author');
  await expect(comparison.getByRole('insertion').last()).toContainText('by user-visible change');

  await page.getByRole('radio', { name: 'rename the personal skill' }).check();
  await page.getByRole('textbox', { name: 'New name' }).fill('brainstorm');
  await expect(page.getByText('The name brainstorm is taken')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Apply' })).toHaveCount(0);
});

test('identical copies are cleared in one step, and the archive restores', async ({ page, demo, row, goTo }) => {
  await demo('/conflicts?conflict=commit');
  await expect(page.getByText('Identical, supporting files included')).toBeVisible();
  await page.getByRole('button', { name: 'Clear identical copies' }).click();
  await expect(page.getByRole('dialog')).toContainText('move ~/.claude/commands/commit.md');
  await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click();
  await expect(row('commit')).toHaveCount(0);

  await goTo('Settings');
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('list', { name: 'History' })).toContainText('move ~/.claude/commands/commit.md');
  await expect(page.getByRole('list', { name: 'History' })).not.toContainText('about.json');
  await page.getByRole('tab', { name: 'Archive' }).click();
  await page.getByRole('button', { name: 'Restore' }).click();
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByText('The archive is empty')).toBeVisible();
});

test('a command becomes a skill, and a skill moves to the project', async ({ page, demo, row, details }) => {
  await demo('/?search=tidy');
  for (const [name, choice] of [
    ['git:tidy', 'Turn it into a skill'],
    ['git-tidy', 'Move it to this project'],
  ]) {
    await row(name).getByText(name, { exact: true }).click();
    await details.getByRole('button', { name: 'Rename, move' }).click();
    await page.getByRole('radio', { name: choice }).check();
    await page.getByRole('button', { name: 'Apply' }).click();
  }
  await expect(row('git-tidy')).toContainText('Project');
});

test('only one skill of a plugin is kept', async ({ page, demo, row, details }) => {
  await demo('/?search=pdf');
  await row('toolkit:pdf').getByText('Extract').click();
  await details.getByRole('button', { name: 'Keep only some' }).click();
  await expect(page.getByRole('dialog').getByRole('checkbox', { name: 'toolkit:pdf' })).toBeChecked();
  await expect(page.getByRole('dialog')).toContainText('The copies get no updates');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(row('toolkit:pdf')).toContainText('Plugin off');
  await expect(row('pdf')).toContainText('Project');
});

test('on a small screen no label is cut, and Apply tells of warnings that are out of sight', async ({
  page,
  demo,
  row,
}) => {
  await page.setViewportSize({ width: 900, height: 640 });
  await demo('/conflicts?conflict=deploy');
  await page.getByRole('radio', { name: 'rename the personal skill' }).check();
  const label = row('deploy').getByText('Claude calls it');
  expect(await label.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);

  const warnings = page.getByRole('region', { name: 'Before you apply' });
  await expect(warnings).not.toBeInViewport();
  await page.getByRole('button', { name: /\d warnings/ }).click();
  await expect(warnings).toBeInViewport();
});

test('a clash is resolved by keyboard alone, and a held Ctrl+Z takes back one change', async ({ page, demo, row }) => {
  const { server } = await demo('/conflicts');
  await server.api('changes', { intent: { type: 'accept', name: 'explain', isAccepted: true } });
  await expect(row('explain')).toContainText('Accepted');
  async function tabTo(target) {
    await expect(target).toBeEnabled();
    while (!(await target.evaluate((element) => element === document.activeElement))) await page.keyboard.press('Tab');
  }
  await tabTo(page.getByRole('grid'));
  await page.keyboard.press('ArrowDown');
  await tabTo(page.getByRole('radio').first());
  await page.keyboard.press('Space');
  await tabTo(page.getByRole('button', { name: 'Apply' }));
  await page.keyboard.press('Enter');
  await expect(row('deploy')).toContainText('Shadowed copy');
  await expect(page.getByRole('grid')).toBeFocused();

  const undo = page.getByRole('banner').getByRole('button', { name: 'Undo' });
  await expect(undo).toHaveAttribute('title', /^Set/);
  await page.keyboard.down('Control');
  await page.keyboard.down('z');
  await expect(undo).toHaveAttribute('title', /^Accept/);
  await page.keyboard.down('z');
  await page.keyboard.up('Control');
  // Changes are sent in order, so this one comes after any second undo.
  await page.getByRole('button', { name: 'Clear identical copies' }).click();
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(row('commit')).toHaveCount(0);
  await expect(row('explain')).toContainText('Accepted');
});
