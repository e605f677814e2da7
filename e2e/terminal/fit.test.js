import { expect, test } from 'vitest';
import { LOCAL, skill, terminal } from './command.js';

test('fit writes only with --apply, and one undo takes all of it back', async () => {
  const tree = terminal({
    'home/.claude.json': { json: { skillUsage: {} } },
    'home/.claude/settings.json': { json: { model: 'claude-sonnet-4-5' } },
    ...Object.fromEntries([...'abcd'].map((name) => [`home/.claude/skills/${name}/SKILL.md`, skill('x'.repeat(1400))])),
  });
  const before = tree.picture();
  expect((await tree.run(['fit'])).out).toContain('Nothing was written. Add --apply');
  expect((await tree.runJson(['fit', '--apply', '--dry-run'])).id).toBeNull();
  expect((await tree.run(['fit', '--apply', '--read-only'])).code).not.toBe(0);
  expect(tree.picture()).toEqual(before);

  const { cuts } = await tree.runJson(['fit', '--apply']);
  expect(Object.keys(tree.json(LOCAL).skillOverrides)).toEqual(cuts.map(({ name }) => name));
  expect((await tree.run(['fit', '--apply'])).out).toContain('nothing to do');
  await tree.run(['undo']);
  expect(tree.picture()).toEqual(before);
});
