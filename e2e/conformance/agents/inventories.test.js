// What the recorded cases cannot show: faulty settings, the limits of a search, and Cursor.
import path from 'node:path';
import { foundAgentIds, OTHER_AGENTS } from '@skillscope/core';
import { machineOf, openUncached } from '@skillscope/disk';
import { expect, test } from 'vitest';
import { withTree } from '../tree.js';

const skill = (name, more = '') => `---\nname: ${name}\ndescription: About ${name}.\n${more}---\nBody.\n`;
const machineAt = (root) => machineOf({}, path.join(root, 'home'), path.join(root, 'etc/claude-code'));

function inventoryOf(id, files) {
  const agent = OTHER_AGENTS.find((one) => one.id === id);
  return withTree({ files, git: [] }, (root) => agent.inventory(openUncached, machineAt(root), { project: null }));
}

const statuses = ({ skills }) =>
  Object.fromEntries(skills.filter(({ file }) => file).map(({ name, status }) => [name, status]));

const SETTINGS = [
  ['codex', 'home/.codex/config.toml', '#', 'key = "SECRET"\n[[skills.config]]\nname = "a"\nenabled = false\n'],
  ['gemini', 'home/.gemini/settings.json', '//', '{"key": "SECRET",\n"skills": {"disabled": ["a"]}}\n'],
  ['copilot', 'home/.copilot/settings.json', '//', '{"key": "SECRET",\n"disabledSkills": ["a"]}\n'],
  [
    'opencode',
    'home/.config/opencode/opencode.json',
    '//',
    '{"key": "SECRET",\n"permission": {"skill": {"a": "deny"}}}\n',
  ],
];

test.each(SETTINGS)('%s settings are read as people save them, and never quoted', (id, file, comment, text) => {
  const withSettings = (settings) =>
    inventoryOf(id, { 'home/.agents/skills/a/SKILL.md': skill('a'), [file]: settings });
  // Gemini CLI does not start with a byte order mark or an empty file, as recorded cases show.
  for (const saved of [
    text,
    id === 'gemini' ? text : `\uFEFF${text}`,
    text.replaceAll('\n', '\r\n'),
    `${comment} A note\n${text}`,
  ]) {
    const inventory = withSettings(saved);
    expect([statuses(inventory), inventory.problems]).toEqual([{ a: 'off' }, []]);
    expect(JSON.stringify(inventory)).not.toContain('SECRET');
  }
  expect(withSettings('').problems).toHaveLength(id === 'gemini' ? 1 : 0);

  const broken = withSettings(text.replace('"SECRET"', 'SECRET'));
  expect(broken.problems).toMatchObject([{ severity: 'error', line: 1 }]);
  expect(JSON.stringify(broken)).not.toContain('SECRET');

  const utf16 = withSettings({ base64: Buffer.from(`\uFEFF${text}`, 'utf16le').toString('base64') });
  expect(utf16.problems[0].message).toContain('UTF-16');
});

test('a search survives link cycles, and says where it stops', () => {
  const inventory = inventoryOf('opencode', {
    'home/.agents/skills/a/SKILL.md': skill('a'),
    'home/.agents/skills/a/up': { symlink: '..' },
    'home/.agents/skills/a/self': { symlink: '.' },
    'home/.agents/skills/a/home': { symlink: '$ROOT/home' },
    [`home/.agents/skills/${'d/'.repeat(45)}SKILL.md`]: skill('deep'),
  });
  expect(statuses(inventory)).toEqual({ a: 'full' });
  expect(inventory.problems).toContainEqual(expect.objectContaining({ isGap: true }));
});

test('Cursor follows its documentation', () => {
  const inventory = inventoryOf('cursor', {
    'home/.cursor/skills/group/plain/SKILL.md': skill('plain'),
    'home/.claude/skills/folder/SKILL.md': skill('other'),
    'home/.codex/skills/typed/SKILL.md': skill('typed', 'disable-model-invocation: true\n'),
    'home/.agents/skills/gated/SKILL.md': skill('gated', 'globs: "*.rs"\n'),
    'home/.agents/skills/bare/SKILL.md': '---\nname: bare\n---\n',
  });
  expect(statuses(inventory)).toEqual({
    plain: 'full',
    folder: 'full',
    typed: 'hidden',
    gated: 'hidden',
    bare: 'skipped',
  });
});

test("an installer's skills folder is no sign of an agent", () => {
  const files = { 'home/.codex/skills/a/SKILL.md': skill('a'), 'home/.gemini/settings.json': '{}' };
  expect(withTree({ files, git: [] }, (root) => foundAgentIds(openUncached, machineAt(root)))).toEqual(['gemini']);
});

test('a misspelt OpenCode permission is an error, not a skill that is on', () => {
  const inventory = inventoryOf('opencode', {
    'home/.agents/skills/a/SKILL.md': skill('a'),
    'home/.config/opencode/opencode.json': { json: { permission: { skill: { a: 'Deny' } } } },
  });
  expect(statuses(inventory)).toEqual({ a: 'skipped' });
  expect(inventory.problems[0].message).toContain('"deny"');
});
