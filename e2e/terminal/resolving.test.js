import { expect, test } from 'vitest';
import { personal, skill, terminal } from './command.js';

const CLASH = { ...personal('deploy'), 'home/repo/.claude/skills/deploy/SKILL.md': skill('Ours.') };
const runs = async (tree, name) => (await tree.runJson(['why', name])).runs.user;

test('rename --dry-run shows the outcome and writes nothing; without it, both names run', async () => {
  const tree = terminal(CLASH);
  const before = tree.picture();
  const { out, code } = await tree.run(['rename', '.claude/skills/deploy', 'ours', '--dry-run']);
  expect(code).toBe(0);
  expect(out).toContain('move .claude/skills/deploy → .claude/skills/ours (in a repository)');
  expect(out).toContain('/deploy runs ~/.claude/skills/deploy\n  /ours runs .claude/skills/ours');
  expect(tree.picture()).toEqual(before);

  await tree.run(['rename', '.claude/skills/deploy/SKILL.md', 'ours']);
  expect(await runs(tree, 'ours')).toBe(tree.path('home/repo/.claude/skills/ours/SKILL.md'));
  expect((await tree.run(['undo'])).out).toContain('move .claude/skills/ours → .claude/skills/deploy');
  expect(tree.picture()).toEqual(before);
});

test('archive lets the other copy run, as its preview promised', async () => {
  const tree = terminal(CLASH);
  const { names, id } = await tree.runJson(['archive', `${tree.path('home/.claude/skills/deploy')}/`]);
  expect(id).toBe(1);
  expect(await runs(tree, 'deploy')).toBe(names[0].after.user.file);
  expect(tree.read('data/skillscope/archive/1/files/deploy/SKILL.md')).toBe(skill('About deploy.'));
});

test('a name in place of a file is refused with the files that hold it', async () => {
  const { err, code } = await terminal(CLASH).run(['archive', 'deploy']);
  expect(code).toBe(1);
  expect(err).toMatch(/held by: .*home\/\.claude\/skills\/deploy, .*repo\/\.claude\/skills\/deploy/);
});
