import { test as base, expect } from '@playwright/test';
import { serve } from '../support/server.js';
import { makeTree } from '../support/tree.js';

export { expect };

export const test = base.extend({
  /** Serves a scratch tree with the built command and opens the page. `--demo` among the flags serves the demo. */
  open: async ({ page }, use) => {
    const cleanUps = [];
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && complaints.push(message.text()));
    page.on('request', (request) => request.url().startsWith('http://127.0.0.1:') || complaints.push(request.url()));

    await use(async (files = {}, { flags = [], path = '/' } = {}) => {
      const tree = makeTree(files);
      const start = async (...more) => {
        const server = await serve(tree.env, [...tree.flags, ...flags, ...more]);
        cleanUps.unshift(server.stop);
        return server;
      };
      cleanUps.push(tree.remove);
      const server = await start();
      await page.goto(`${server.origin}${path}#token=${server.token}`);
      await expect(page.getByRole('navigation')).toBeVisible();
      return { tree, server, start };
    });

    for (const cleanUp of cleanUps) await cleanUp();
    expect(complaints).toEqual([]);
  },
  demo: ({ open }, use) => use((path = '/') => open({}, { flags: ['--demo'], path })),
  row: ({ page }, use) => use((name) => page.getByRole('row').filter({ has: page.getByText(name, { exact: true }) })),
  details: ({ page }, use) => use(page.getByRole('complementary', { name: 'Details' })),
  goTo: ({ page }, use) => use((screen) => page.getByRole('navigation').getByRole('link', { name: screen }).click()),
});
