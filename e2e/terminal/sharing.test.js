import { expect, test } from 'vitest';
import { skill, terminal } from './command.js';

const MINE = { 'home/.claude/skills/notes/SKILL.md': skill('Mine.', 'name: notes') };

test('share and set take agents, and a refusal offers the command that works', async () => {
  const tree = terminal(MINE);
  const shared = await tree.run(['share', 'notes', '--agent', 'codex', '--agent', 'gemini']);
  expect(shared.out).toContain('create ~/.agents/skills/notes');
  expect(shared.out).toContain('Codex and Gemini CLI will load notes.');

  const refused = await tree.run(['set', 'off', 'notes', '--agent', 'codex', '--layer', 'project']);
  expect(refused.err).toContain('skillscope set off notes --agent codex --layer user');
  expect((await tree.run(['set', 'name-only', 'notes', '--agent', 'codex'])).err).toContain('Only Claude Code');
  await tree.run(['set', 'off', 'notes', '--agent', 'codex']);
  expect(tree.read('home/.codex/config.toml')).toBe('[[skills.config]]\nname = "notes"\nenabled = false\n');
});

test('keep-one needs the folder of the copy to keep', async () => {
  const tree = terminal({ ...MINE, 'home/.codex/skills/notes/SKILL.md': skill('Older.', 'name: notes') });
  expect((await tree.run(['keep-one', 'notes'])).err).toContain('notes has 2 copies');
  await tree.run(['keep-one', tree.path('home/.claude/skills/notes')]);
  expect(tree.read('home/.codex/skills/notes/SKILL.md')).toContain('Mine.');
});
