import { skill } from '../support/tree.js';
import { expect, test } from './fixtures.js';

test("a stranger's skill stays text", async ({ page, open, details }) => {
  const body = [
    '<script>document.title = "ran"</script><img src=x onerror="document.title = \'ran\'">',
    '[click](javascript:alert(1)) ![pixel](https://example.com/pixel.png) \u001b[31m \u202e',
  ].join('\n\n');
  await open({
    'home/.claude/skills/odd/SKILL.md': skill('<b>bold</b>', '', body),
    'home/.claude/skills/odd/keys': { symlink: '$ROOT/home/private.txt' },
    'home/private.txt': 'not for the page',
  });
  await page.getByText('&lt;b&gt;bold&lt;/b&gt;').click();

  const panel = details.getByRole('tabpanel');
  await expect(panel).toContainText('<script>');
  await expect(panel).toContainText('[image: pixel] \\u{1b}[31m \\u{202e}');
  await expect(panel.locator('img, script, a')).toHaveCount(0);
  await expect(page).toHaveTitle('Skillscope');
  await details.getByRole('tab', { name: 'Files' }).click();
  await expect(details).toContainText(/keys → .*private\.txt/);
  await expect(details).not.toContainText('not for the page');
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
