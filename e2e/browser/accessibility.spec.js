import AxeBuilder from '@axe-core/playwright';
import { makeRepository, packOf } from '../support/sources.js';
import { skill } from '../support/tree.js';
import { test as base, expect } from './fixtures.js';

const LOOKS = [
  ['light', 900],
  ['dark', 1440],
];

const test = base.extend({
  /** Once `shown` is there, looks for axe violations and sideways scrolling in each scheme and width. */
  audit: ({ page }, use) =>
    use(async (shown) => {
      await expect(shown.first()).toBeVisible();
      for (const [colorScheme, width] of LOOKS) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 860 });
        const { violations } = await new AxeBuilder({ page })
          // The page has no frames, and details of what passed take most of the time.
          .setLegacyMode()
          .options({ resultTypes: ['violations'] })
          // Base UI's guards hand the focus on at once, which axe cannot see.
          .exclude('[data-base-ui-focus-guard]')
          .analyze();
        expect(violations.map(({ id, nodes }) => [colorScheme, id, nodes[0].html])).toEqual([]);
        const tooWide = await page
          .locator('html, aside, section, [role=grid], [role=dialog]')
          .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.ariaLabel));
        expect(tooWide).toEqual([]);
      }
    }),
  button: ({ page }, use) => use((name) => page.getByRole('button', { name, disabled: false }).first()),
  tab: ({ page }, use) => use((name) => page.getByRole('tab', { name }).click()),
});

test.beforeEach(() => test.slow());

test('Skills, with its pane, dialogs and editor, passes axe', async ({ page, demo, details, audit, button, tab }) => {
  await demo();
  const close = () => page.keyboard.press('Escape');
  await page.getByRole('checkbox', { name: 'Tick brainstorm' }).check();
  await button(/^Name$/).click();
  await page.getByText('Deploy the shop to staging').click();
  await expect(details.getByRole('tabpanel')).toContainText('Steps');
  await audit(button('Undo this'));

  await page.getByRole('status').getByRole('button', { name: 'Dismiss' }).click();
  await button('Rename, move').click();
  await page.getByRole('radio', { name: 'Rename it' }).check();
  await audit(button('Apply'));
  await close();
  await button('Preview a run').click();
  await audit(page.getByRole('region', { name: 'What Claude gets' }));
  await close();
  await button('New skill').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('fresh');
  await page.getByRole('textbox', { name: 'Description' }).fill('Does it.');
  await audit(button('Apply'));
  await close();

  await button('Jump to').click();
  await page.getByRole('combobox').fill('pdf');
  await audit(page.getByRole('option', { name: 'toolkit:pdf' }));
  await page.getByRole('option', { name: 'toolkit:pdf' }).click();
  await expect(details.getByRole('heading', { level: 2 })).toHaveText('toolkit:pdf');
  await tab('Files');
  await button('Project:').click();
  await audit(page.getByRole('menu'));
  await page.getByRole('menuitemradio', { name: 'Open another folder' }).click();
  await audit(page.getByRole('textbox', { name: 'Folder' }));
  await close();
  await button('Keep only some').click();
  await audit(button('Apply'));
  await close();

  await page.getByRole('searchbox').fill('brainstorm');
  await page.getByText('Use before any creative').click();
  await details.getByRole('link', { name: 'Edit' }).click();
  await audit(page.getByRole('textbox', { name: 'Description' }));
});

test('Conflicts, Listing, Health and Activation pass axe', async ({ page, demo, goTo, audit, button, tab }) => {
  await demo('/conflicts?conflict=deploy');
  await page.getByRole('radio', { name: 'rename the project skill' }).check();
  await audit(button('Apply'));
  await tab('Overlaps');
  await audit(page.locator('mark'));

  await goTo('Listing');
  await button('Fit to budget').click();
  await page.getByRole('group', { name: 'Proof' }).locator('summary').click();
  await audit(button('Apply'));
  await button('Files in play').click();
  await page.getByRole('textbox', { name: 'A file in the project' }).fill('src/app.tsx');
  await page.keyboard.press('Enter');
  await audit(page.getByRole('region', { name: 'Added once' }));

  await goTo('Health');
  await audit(button('Quote the value'));
  await button('Quote the value').click();
  await audit(button('Apply'));
  await page.keyboard.press('Escape');
  await tab('What can run');
  await audit(page.getByRole('row'));

  await goTo('Activation');
  await page.getByRole('textbox', { name: 'Try a request' }).fill('deploy the shop');
  await page.keyboard.press('Enter');
  await audit(page.getByText('By the text that Claude gets'));
  await tab('Trials');
  await page.getByLabel('Skill to try').fill('deploy');
  await page.keyboard.press('Enter');
  await audit(page.getByRole('region', { name: 'Requests' }));
});

test('Packs, with its pane and dialogs, passes axe', async ({ page, open, audit, button }) => {
  const { tree } = await open({ 'home/repo/.claude/skills/beta/SKILL.md': skill('Mine.') }, { path: '/packs' });
  const kit = makeRepository(tree, 'kit', packOf('alpha', 'beta'));
  await button('Add…').click();
  await page.getByRole('textbox', { name: 'Source' }).fill(kit.url);
  await page.keyboard.press('Enter');
  await page.getByRole('radio', { name: 'Rename it' }).check();
  await audit(button('Install 2 skills'));
  await button('Install 2 skills').click();
  await page.getByRole('grid').getByText('kit', { exact: true }).click();
  await audit(button('Remove'));

  tree.write({ 'home/repo/.agents/skills/alpha/SKILL.md': skill('Edited.', 'name: alpha') });
  kit.commit({ 'skills/alpha/SKILL.md': skill('New.', 'name: alpha\nallowed-tools: Bash'), ...packOf('gamma') });
  await button('Update…').click();
  await page.getByRole('radio', { name: 'Take theirs' }).check();
  await audit(button(/^Update$/));
});

test('Agents passes axe', async ({ page, demo, audit }) => {
  await demo('/agents?search=explain');
  await page.getByText('explain-code', { exact: true }).first().click();
  const compare = page.getByRole('button', { name: 'Show the differences' });
  await audit(compare);
  await compare.click();
  await audit(page.getByRole('deletion'));
});

test('Usage, Projects and Settings pass axe', async ({ page, demo, goTo, row, audit, button, tab }) => {
  const { server } = await demo('/usage');
  await server.api('changes', { intent: { type: 'clear-duplicates' } });
  await server.api('changes', { intent: { type: 'save-profile', name: 'Writing' } });
  await audit(row('diagram'));
  await goTo('Agents');
  await page.getByRole('tab', { name: 'Projects' }).click();
  await audit(page.getByText('Not there'));

  await goTo('Settings');
  await audit(page.getByRole('grid', { name: 'Overrides' }));
  for (const name of ['Profiles', 'History', 'Archive']) {
    await tab(name);
    await audit(page.getByRole('list', { name }).getByRole('listitem'));
  }
  await tab('Overrides');
  await button('Project:').click();
  await page.getByRole('menuitemradio', { name: '~/work/blog' }).click();
  await audit(button('Repair'));
});
