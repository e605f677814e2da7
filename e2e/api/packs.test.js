import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { serveTree } from '../support/serve-tree.js';
import { skill, terminal } from '../terminal/command.js';

const TEXT = skill('Tidies.');
const hash = createHash('sha256').update(`docs/more.mdMore.SKILL.md${TEXT}`).digest('hex');
const LOCK = { version: 3, skills: { tidy: { source: 'acme/kit', sourceType: 'github', skillFolderHash: hash } } };

test('packs follow the disk: a new lock file, an edit deep in a skill, and a lost link', async () => {
  const tree = terminal({
    'home/.agents/skills/tidy/SKILL.md': TEXT,
    'home/.agents/skills/tidy/docs/more.md': 'More.',
    'home/.claude/skills/tidy': { symlink: '../../.agents/skills/tidy' },
    'home/.claude/skills/own/SKILL.md': skill('Mine.'),
  });
  const server = await serveTree(tree);
  const get = async (route) => (await server.api(route)).json();
  const marks = async () => (await get('packs')).packs.flatMap((pack) => pack.marks.map(({ text }) => text));
  const names = async (query) => (await get(`names?${query}`)).names;
  const soon = { timeout: 10_000 };
  expect(await marks()).toEqual([]);

  fs.writeFileSync(tree.path('home/.agents/.skill-lock.json'), JSON.stringify(LOCK));
  await expect.poll(marks, soon).toEqual(['As installed']);
  expect(await names('packs=acme/kit')).toEqual(['tidy']);
  expect(await names('packs=Yours')).toEqual(['own']);
  expect(await names('search=acme')).toEqual(['tidy']);
  const shares = await get('pack-shares');
  expect(shares.reduce((sum, { columns }) => sum + columns, 0)).toBe((await get('overview')).listing.used);

  fs.appendFileSync(tree.path('home/.agents/skills/tidy/docs/more.md'), ' And mine.');
  await expect.poll(marks, soon).toEqual(['1 edited']);
  const { packs } = JSON.parse((await tree.run(['packs', '--json'])).out);
  expect(packs).toMatchObject([{ name: 'acme/kit', source: 'acme/kit', skills: [{ name: 'tidy', modified: true }] }]);

  fs.unlinkSync(tree.path('home/.claude/skills/tidy'));
  await expect.poll(marks, soon).toContain('1 missing');
});
