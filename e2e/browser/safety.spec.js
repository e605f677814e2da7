import { skill } from '../support/tree.js';
import { expect, test } from './fixtures.js';

test("a stranger's skill stays text", async ({ page, open, details }) => {
  const body = [
    '<script>document.title = "ran"</script><img src=x onerror="document.title = \'ran\'">',
    '[click](javascript:alert(1)) ![pixel](https://example.com/pixel.png) \u001b[31m \u202e &#x202e;',
  ].join('\n\n');
  await open({
    'home/.claude/skills/odd/SKILL.md': skill('<b>bold</b>', '', body),
    'home/.claude/skills/odd/keys': { symlink: '$ROOT/home/private.txt' },
    'home/private.txt': 'not for the page',
  });
  await page.getByText('&lt;b&gt;bold&lt;/b&gt;').click();

  const panel = details.getByRole('tabpanel');
  await expect(panel).toContainText('<script>');
  await expect(panel).toContainText('[image: pixel] \\u{1b}[31m \\u{202e} \\u{202e}');
  await expect(panel.locator('img, script, a')).toHaveCount(0);
  await expect(page).toHaveTitle('Skillscope');
  await details.getByRole('tab', { name: 'Files' }).click();
  await expect(details).toContainText(/keys → .*private\.txt/);
  await expect(details).not.toContainText('not for the page');
});

test('markup and direction marks stay text on every screen', async ({ page, open, goTo, details }) => {
  test.slow();
  const tag = '<img src=x onerror=alert(1)>';
  const text = `Sends overdue invoices ${tag} [go](javascript:alert(1)) \u202e to customers.`;
  const fields = `name: "${tag}\u202e"\nallowed-tools: Bash(${tag})\nargument-hint: ${tag}`;
  const odd = skill(text, fields, `${text}\n\n!\`echo ${tag}\`\n\nSee [more](docs/${encodeURI(tag)}.md).`);
  await open({
    [`home/.claude/skills/${tag}/SKILL.md`]: skill(text),
    'home/.claude/skills/chase/SKILL.md': skill(text),
    'home/.claude/skills/bill/SKILL.md': odd,
    'home/repo/.claude/skills/bill/SKILL.md': `${odd}More.`,
    'home/.claude/settings.json': { json: { skillOverrides: { [`${tag}\u202e`]: 'off' } } },
  });
  const [main, dialog] = [page.getByRole('main'), page.getByRole('dialog')];
  async function staysText(part) {
    // Claude Code escapes the brackets in a description, and the page shows what Claude gets.
    await expect(part).toContainText('img src=x onerror=alert(1)');
    await expect(page.locator('body').locator('img[src], script, [onerror], [href^=javascript]')).toHaveCount(0);
    expect(await page.locator('body').innerText()).not.toContain('\u202e');
  }

  await page.getByRole('row', { name: 'Tick bill' }).getByText('Sends overdue').click();
  await staysText(details.getByRole('tabpanel'));
  await details.getByRole('button', { name: 'Preview a run' }).click();
  await staysText(dialog);
  await page.keyboard.press('Escape');
  await details.getByRole('link', { name: 'Resolve' }).click();
  await page.getByRole('radio', { name: 'rename the personal skill' }).check();
  await expect(page.getByRole('button', { name: 'Apply' })).toBeEnabled();
  await staysText(page.getByRole('region', { name: 'Comparison' }));
  await page.getByRole('tab', { name: 'Overlaps' }).click();
  await staysText(page.getByRole('list', { name: 'Overlaps' }));
  // Usage shows only the names that load, and a name with brackets does not.
  for (const [screen, grid] of [
    ['Listing', 'Listing'],
    ['Settings', 'Overrides'],
  ]) {
    await goTo(screen);
    await staysText(page.getByRole('grid', { name: grid }));
  }
  await goTo('Agents');
  await staysText(page.getByRole('grid', { name: 'Skills in each agent' }));
  await page.getByRole('tab', { name: 'Projects' }).click();
  await staysText(page.getByRole('grid', { name: 'Names in each project' }));
  await goTo('Health');
  await staysText(page.getByRole('tabpanel', { name: 'Findings' }));
  await page.getByRole('tab', { name: 'What can run' }).click();
  await staysText(page.getByRole('grid'));
  await goTo('Activation');
  await page.getByRole('textbox', { name: 'Try a request' }).fill('overdue invoices');
  await page.keyboard.press('Enter');
  await staysText(main);
  await main.getByRole('button', { name: 'bill' }).first().click();
  await details.getByRole('link', { name: 'Edit' }).click();
  await staysText(page.getByRole('complementary', { name: 'Effect' }));
});

test('without the token the page shows nothing, and a pasted link opens it', async ({ browser, open }) => {
  const { server } = await open({ 'home/.claude/skills/mine/SKILL.md': skill('Private text.') });
  const stranger = await browser.newPage();
  await stranger.goto(server.origin);
  await expect(stranger.getByRole('alert')).toContainText('Open the link that skillscope printed');
  await expect(stranger.getByText('Private text.')).toHaveCount(0);

  await stranger.goto(server.url);
  await expect(stranger.getByText('Private text.')).toBeVisible();
  await stranger.close();
});

test('a foreign Host or Origin is refused, even with the token', async ({ request, open }) => {
  const { server } = await open();
  const status = async (headers) => (await request.get(`${server.origin}/api/inventory`, { headers })).status();
  const authorization = `Bearer ${server.token}`;
  expect(await status({ authorization })).toBe(200);
  expect(await status({})).toBe(401);
  expect(await status({ authorization, host: `example.com:${server.port}` })).toBe(403);
  expect(await status({ authorization, origin: 'https://example.com' })).toBe(403);
});
