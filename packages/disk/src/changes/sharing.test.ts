import fs from 'node:fs';
import { expect, test } from 'vitest';
import { PLUGIN, scratch } from '../../test/scratch.js';
import { fetchSource } from '../packs/fetch-source.ts';

const named = (name, text = 'About it.') => `---\nname: ${name}\ndescription: ${text}\n---\nBody\n`;
const MINE = 'home/.claude/skills/x/SKILL.md';
const SHARED = 'home/.agents/skills/x/SKILL.md';
const OURS = 'home/repo/.claude/skills/x/SKILL.md';
const CODEX = { 'home/.codex/config.toml': '' };
const GEMINI = { 'home/.gemini/settings.json': '{}' };
const OPENCODE = { 'home/.config/opencode/opencode.json': '{}' };

const share = (tree, file, ...agents) => ({ type: 'share', file: tree.path(file), agents });
const keepOne = (tree, file) => ({ type: 'keep-one', file: tree.path(file) });
const linksOf = (tree, { operations }) => operations.map(({ file }) => file.slice(tree.home.length + 1));
const textsOf = ({ notes }) => notes.map(({ text }) => text);

test.each([
  [['codex'], MINE, {}, ['.codex/skills/x']],
  [['codex', 'gemini', 'copilot'], MINE, {}, ['.agents/skills/x']],
  [['opencode'], MINE, {}, []],
  [['claude'], SHARED, {}, ['.claude/skills/x']],
  [['codex', 'copilot'], OURS, {}, ['repo/.codex/skills/x']],
  [
    ['codex', 'copilot'],
    MINE,
    { ...GEMINI, 'home/.gemini/skills/x/SKILL.md': named('x', 'Other.') },
    ['.codex/skills/x', '.copilot/skills/x'],
  ],
])('shares with %j by the fewest links that bring no second copy', async (agents, file, more, links) => {
  const tree = scratch({ [file]: named('x'), ...more });
  const before = tree.picture();
  const outcome = await tree.change(share(tree, file, ...agents));
  expect(linksOf(tree, outcome)).toEqual(links);
  for (const link of links) {
    expect(fs.readlinkSync(tree.path(`home/${link}`))).toMatch(/^\.\.\/\.\.\/\.\w+\/skills\/x$/);
    expect(tree.read(`home/${link}/SKILL.md`)).toBe(named('x'));
  }
  expect((await tree.change(share(tree, file, ...agents))).id).toBeNull();
  if (links.length > 0) await tree.undo();
  expect(tree.picture()).toEqual(before);
});

test.each([
  ['copilot', MINE, { [MINE]: named('x', 'Use: always') }, 'It would skip the skill'],
  ['gemini', OURS, { [OURS]: named('x') }, 'trust'],
  ['codex', MINE, { [MINE]: named('x'), 'home/.codex/skills/other/SKILL.md': named('x') }, 'another skill called x'],
  ['claude', SHARED, { [SHARED]: named('x'), [MINE]: named('x') }, 'is taken'],
  ['codex', 'home/.claude/plugins/cache/shop/kit/1/skills/tool/SKILL.md', PLUGIN, "a plugin's file"],
  ['codex', 'home/notes/SKILL.md', { 'home/notes/SKILL.md': named('x') }, 'not there'],
])('does not link in vain for %s: %s', async (agent, file, files, cause) => {
  const tree = scratch(files);
  await expect(tree.change(share(tree, file, agent))).rejects.toThrow(cause);
});

test('says who loads a shared skill, and links for the agents that can have it', () => {
  const tree = scratch({ [MINE]: named('x', 'Use: always'), ...OPENCODE });
  expect(textsOf(tree.preview(share(tree, MINE, 'codex', 'copilot')))).toEqual([
    'Codex will load x.',
    'Afterwards x loads in Claude Code, Codex and OpenCode.',
    expect.stringContaining('A link would not make Copilot CLI load x.'),
  ]);
});

test("asks before it links through a project's link that leads out", async () => {
  const tree = scratch({ [OURS]: named('x'), 'home/repo/.codex': { symlink: '$ROOT/away' }, 'away/file': '' });
  await expect(tree.change(share(tree, OURS, 'codex'))).rejects.toThrow('leads out of the project');
});

test('keeps one copy, with the links to the others and without their lock entries', async () => {
  const entry = { source: 'a/b', sourceType: 'github', sourceUrl: 'https://github.com/a/b.git', skillFolderHash: 'f' };
  const tree = scratch({
    ...CODEX,
    [MINE]: named('x', 'Kept.'),
    [SHARED]: named('x', 'Old.'),
    'home/.gemini/skills/x': { symlink: '../../.agents/skills/x' },
    'home/.agents/.skill-lock.json': { json: { version: 3, skills: { x: entry, y: entry } } },
    'home/src/x/SKILL.md': named('x', 'A clone.'),
    'home/.codex/skills/x': { symlink: '../../src/x' },
    'home/.codex/skills/x2': { symlink: '../../src/x' },
  });
  const before = tree.picture();
  await tree.change(keepOne(tree, MINE));
  for (const place of ['.agents/skills/x', '.gemini/skills/x', '.codex/skills/x', '.codex/skills/x2'])
    expect(fs.realpathSync(tree.path(`home/${place}/SKILL.md`))).toBe(tree.path(MINE));
  expect(tree.read('home/src/x/SKILL.md')).toContain('A clone.');
  expect(Object.keys(tree.json('home/.agents/.skill-lock.json').skills)).toEqual(['y']);
  await expect(tree.change(keepOne(tree, MINE))).rejects.toThrow('No agent has another copy');
  await tree.undo();
  expect(tree.picture()).toEqual(before);
});

test('leaves a copy whose folder holds another skill, and warns of a link out of a repository', () => {
  const tree = scratch({
    [MINE]: named('x'),
    [OURS]: named('x'),
    [SHARED]: named('x'),
    'home/.agents/skills/x/y/SKILL.md': named('y'),
  });
  expect(textsOf(tree.preview(keepOne(tree, MINE)))).toEqual([
    expect.stringContaining('will not work for your teammates'),
    expect.stringContaining('holds other skills too'),
  ]);
});

test('names the found agents that an archiving affects, and no others', () => {
  const notesWith = (files) => {
    const tree = scratch({ [MINE]: named('x'), ...files });
    const { id } = tree.inventory().skills.find(({ name }) => name === 'x');
    return textsOf(tree.preview({ type: 'archive', ids: [id] }));
  };
  expect(notesWith({ ...OPENCODE, ...CODEX })).toEqual(['OpenCode will no longer load x.']);
  expect(notesWith({})).toEqual([]);
});

test('says who will load the skills of a pack, and links where the shared folder is not read', async () => {
  const tree = scratch({ ...CODEX, 'pack/x/SKILL.md': named('x'), 'pack/y/SKILL.md': named('y', 'Use: always') });
  tree.env.COPILOT_HOME = tree.path('home/copilot');
  const { id } = await fetchSource(tree.open(), tree.path('pack'), { project: tree.project });
  const intent = { type: 'add-pack', fetched: id, to: 'personal' };
  expect(textsOf(tree.preview(intent))).toEqual(['Codex will load x, y.']);
  expect(textsOf(tree.preview({ ...intent, agents: ['copilot'] }))).toContain('Copilot CLI will load x.');
  await tree.change({ ...intent, agents: ['copilot'] });
  expect(fs.readdirSync(tree.path('home/copilot/skills'))).toEqual(['x']);
});
