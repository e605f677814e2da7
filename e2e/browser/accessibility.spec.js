import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixtures.js';

for (const [colorScheme, width] of [
  ['light', 900],
  ['dark', 1380],
]) {
  test(`no axe violations and no sideways scrolling in ${colorScheme} at ${width} px`, async ({
    page,
    demo,
    goTo,
    details,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 860 });
    const audit = async () => {
      // Base UI's guards hand the focus on at once, which axe cannot see.
      const { violations } = await new AxeBuilder({ page }).exclude('[data-base-ui-focus-guard]').analyze();
      expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
      const overflow = (element) => element.scrollWidth - element.clientWidth;
      for (const box of await page.locator('html, [role=grid]').all()) expect(await box.evaluate(overflow)).toBe(0);
    };

    await demo();
    await page.getByRole('checkbox', { name: 'Tick brainstorm' }).check();
    await page.getByRole('button', { name: 'Name', exact: true }).first().click();
    await expect(page.getByRole('button', { name: 'Undo this' })).toBeVisible();
    await audit();
    await page.getByRole('button', { name: 'Dismiss' }).click();
    await goTo('Conflicts');
    await page.getByRole('grid', { name: 'Conflicts' }).press('ArrowDown');
    await page.getByRole('radio', { name: 'rename the project skill' }).check();
    await expect(page.getByRole('button', { name: 'Apply' })).toBeEnabled();
    await audit();
    for (const screen of ['Usage', 'Projects']) {
      await goTo(screen);
      await expect(page.getByRole('grid', { name: /Cost against use|Names in each project/ })).toContainText('diagram');
      await audit();
    }
    await page.keyboard.press('Escape');
    await goTo('Activation');
    await page.getByRole('textbox', { name: 'Try a request' }).fill('deploy the shop');
    await page.keyboard.press('Enter');
    await expect(page.getByText('By the text that Claude gets')).toBeVisible();
    await audit();
    await page.getByRole('tab', { name: 'Trials' }).click();
    await audit();
    await goTo('Health');
    await expect(page.getByRole('button', { name: 'Quote the value' })).toBeVisible();
    await audit();
    await goTo('Listing');
    await page.getByRole('button', { name: 'Fit to budget' }).click();
    await expect(page.getByRole('button', { name: 'Apply' })).toBeEnabled();
    await audit();
    await goTo('Settings');
    await expect(page.getByRole('grid', { name: 'Overrides' })).toBeVisible();
    await audit();
    for (const screen of ['Skills', 'Listing']) {
      await goTo(screen);
      await page.getByRole('grid', { name: screen }).press('ArrowDown');
      await expect(details.getByRole('tabpanel')).toContainText('Steps');
      await audit();
    }
    await page.getByRole('button', { name: 'Model:' }).click();
    await audit();
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+k');
    await expect(page.getByRole('option').nth(5)).toBeVisible();
    await audit();
    await page.getByRole('option', { name: 'brainstorm' }).click();
    await details.getByRole('link', { name: 'Edit' }).click();
    await expect(page.getByRole('textbox', { name: 'Description' })).toBeVisible();
    await audit();
  });
}
