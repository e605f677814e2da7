import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { SECRET, scratch, skill } from '../../test/scratch.js';

const FILES = {
  codex: 'home/.codex/config.toml',
  gemini: 'home/.gemini/settings.json',
  copilot: 'home/.copilot/settings.json',
  opencode: 'home/.config/opencode/opencode.json',
};
const named = (name) => `---\nname: ${name}\ndescription: About ${name}.\n---\nBody\n`;
const SKILLS = { 'home/.agents/skills/x/SKILL.md': named('x'), 'home/.agents/skills/y/SKILL.md': named('y') };
const TRUSTED = { 'home/.gemini/trustedFolders.json': { json: { '$ROOT/home/repo': 'TRUST_FOLDER' } } };
const OFF = '[[skills.config]]\nname = "x"\nenabled = false';

const turn = (agent, isOn, more = {}) => ({
  type: 'set-agent-state',
  agent,
  names: ['x'],
  isOn,
  scope: 'personal',
  ...more,
});
const withFile = (agent, text, more = {}) => scratch({ ...SKILLS, [FILES[agent]]: text, ...more });
const refusalOf = (promise) =>
  promise.then(
    () => expect.fail('It was not refused.'),
    (error) => error,
  );

const TURNING_OFF = [
  ['codex', '', `${OFF}\n`],
  ['codex', '# Mine\nmodel = "a" # why\n', `# Mine\nmodel = "a" # why\n\n${OFF}\n`],
  ['codex', 'a = 1\r\n[b]\r\nc = 2', `a = 1\r\n[b]\r\nc = 2\r\n\r\n${OFF.replaceAll('\n', '\r\n')}`],
  ['codex', '\uFEFFskills.max_context_tokens = 900\n', `\uFEFFskills.max_context_tokens = 900\n\n${OFF}\n`],
  ['codex', 'a = """\n[[skills.config]]\n"""\n', `a = """\n[[skills.config]]\n"""\n\n${OFF}\n`],
  ['codex', 'skills = { a = 1 }\n', 'skills = { a = 1, config = [{ name = "x", enabled = false }] }\n'],
  ['codex', '[skills]\nconfig = []\n', '[skills]\nconfig = [{ name = "x", enabled = false }]\n'],
  [
    'codex',
    'skills.config = [\n  { name = "y", enabled = false }, # a, b\n]\n',
    'skills.config = [\n  { name = "y", enabled = false }, # a, b\n  { name = "x", enabled = false },\n]\n',
  ],
  [
    'codex',
    "[[skills.config]]\nenabled = true # why\nname = 'x'\n",
    "[[skills.config]]\nenabled = false # why\nname = 'x'\n",
  ],
  [
    'codex',
    `${OFF}\n[[skills.config]]\npath = "~/.agents/skills/x/SKILL.md"\nenabled = true\n`,
    `${OFF}\n[[skills.config]]\npath = "~/.agents/skills/x/SKILL.md"\nenabled = false\n`,
  ],
  ['gemini', '{\n\t"a": 1 // why\n}\n', '{\n\t"a": 1, // why\n\t"skills": {\n\t\t"disabled": ["x"]\n\t}\n}\n'],
  ['gemini', '{"skills":{"disabled":["y"]}}', '{"skills":{"disabled":["y","x"]}}'],
  ['gemini', '{\r\n  // None yet\r\n}', '{\r\n  // None yet\r\n  "skills": {\r\n    "disabled": ["x"]\r\n  }\r\n}'],
  ['copilot', '// Mine', '// Mine\n{\n  "disabledSkills": ["x"]\n}\n'],
  [
    'copilot',
    '\uFEFF{ "disabledSkills": [\n  "y", /* , */\n], }',
    '\uFEFF{ "disabledSkills": [\n  "y", /* , */\n  "x",\n], }',
  ],
  ['opencode', '{ "permission": { "skill": "ask" } }', '{ "permission": { "skill": { "*": "ask", "x": "deny" } } }'],
  ['opencode', '{ "permission": "allow" }', '{ "permission": { "*": "allow", "skill": {"x": "deny"} } }'],
  [
    'opencode',
    '{ "permission": { "skill": { "x": "deny", "*": "allow" } } }',
    '{ "permission": { "skill": { "*": "allow", "x": "deny" } } }',
  ],
];

const TURNING_ON = [
  ['codex', `a = 1\n\n${OFF}\n`, 'a = 1\n'],
  [
    'codex',
    'a = 1\n# Why\n[[skills.config]]\nname = "x" # slow\n# More\nenabled = false\n',
    'a = 1\n# Why\n# slow\n# More\n',
  ],
  ['codex', '[[skills.config]]\npath = "../.agents/skills/x/SKILL.md"\nenabled = false\n[b]\n', '\n[b]\n'],
  [
    'codex',
    'skills.config = [{ name = "x", enabled = false }, { name = "y", enabled = false }]',
    'skills.config = [{ name = "y", enabled = false }]',
  ],
  ['gemini', '{ "skills": { "disabled": ["X", "y", "x", "x"] } }', '{ "skills": { "disabled": ["y"] } }'],
  ['copilot', '{ "disabledSkills": [\n  "y", // a\n  "x" // b\n] }', '{ "disabledSkills": [\n  "y" // a\n  // b\n] }'],
  [
    'opencode',
    '{ "permission": { "skill": { "y": "ask", "x": "deny" } } }',
    '{ "permission": { "skill": { "y": "ask" } } }',
  ],
  [
    'opencode',
    '{ "permission": { "skill": { "*": "deny" } } }',
    '{ "permission": { "skill": { "*": "deny", "x": "allow" } } }',
  ],
];

test.each([...TURNING_OFF.map((row) => [false, ...row]), ...TURNING_ON.map((row) => [true, ...row])])(
  'keeps every other byte, through undo and redo: on %s in %s, %j',
  async (isOn, agent, before, after) => {
    const tree = withFile(agent, before);
    const text = () => fs.readFileSync(tree.path(FILES[agent]), 'utf8');
    await tree.change(turn(agent, isOn));
    expect(text()).toBe(after);
    expect((await tree.change(turn(agent, isOn))).id).toBeNull();
    await tree.undo();
    expect(text()).toBe(before);
    await tree.redo();
    expect(text()).toBe(after);
  },
);

describe.each(Object.keys(FILES))('%s', (agent) => {
  const [secret, comment] =
    agent === 'codex' ? [`key = "${SECRET}"\n`, '# Later\n'] : [`{\n  "key": "${SECRET}"\n}\n`, '// Later\n'];

  test('leaves nothing behind when two changes are undone out of order', async () => {
    const tree = scratch(SKILLS);
    const before = tree.picture();
    await tree.change(turn(agent, false));
    await tree.change(turn(agent, false, { names: ['y'] }));
    await tree.undo(1);
    expect(tree.read(FILES[agent])).toMatch(/^(?!.*"x").*"y"/s);
    await tree.undo(2);
    expect(tree.picture()).toEqual(before);
  });

  test('shows and stores no other key, writes through a link, and keeps a later edit on undo', async () => {
    const tree = withFile(agent, { symlink: '$ROOT/dotfiles/file' }, { 'dotfiles/file': secret });
    fs.chmodSync(tree.path('dotfiles/file'), 0o600);
    const shown = [tree.preview(turn(agent, false)), await tree.change(turn(agent, false, { names: ['x', 'y'] }))];
    expect(JSON.stringify(shown) + tree.read('data/history/1.json')).not.toContain(SECRET);
    expect(fs.statSync(tree.path('dotfiles/file')).mode & 0o777).toBe(0o600);
    fs.writeFileSync(tree.path('dotfiles/file'), comment + tree.read('dotfiles/file'));
    await tree.undo();
    expect(tree.read(FILES[agent])).toBe(comment + secret);
  });
});

test.each([
  ['codex', `a = 1\nkey = "${SECRET}\n`, 'line 2: unterminated string'],
  ['codex', '[[skills.config]]\nname = "y"\n', 'line 1: an entry of skills.config needs enabled'],
  ['codex', '[skills.config]\nname = "y"\n', 'line 1: skills.config is not a list of tables'],
  ['gemini', `{\n"key": "${SECRET}", // why\n}`, 'line 2: a trailing comma'],
  ['gemini', '{ "skills": { "disabled": "y" } }', 'skills.disabled is not a list'],
  ['copilot', `{\n\n"key": ${SECRET} }`, 'line 3: a word without double quotes'],
  ['opencode', '[]', 'it is not an object'],
])('refuses a file that %s cannot read: %j', async (agent, text, cause) => {
  const tree = withFile(agent, text);
  const { message } = await refusalOf(tree.change(turn(agent, false)));
  expect(message).toContain(cause);
  expect(message).not.toContain(SECRET);
  expect(tree.read(FILES[agent])).toBe(text);
});

test.each([
  ['codex', { scope: 'project' }, {}, "ignores a project's settings"],
  ['gemini', { scope: 'project' }, {}, 'only once you trust'],
  ['copilot', { scope: 'project' }, {}, 'only once you trust'],
  ['gemini', { scope: 'project', isLocal: true }, TRUSTED, 'for you alone'],
  ['opencode', {}, { 'home/repo/opencode.json': '{"permission":{"skill":{"x":"allow"}}}' }, 'would still load x'],
  ['opencode', { scope: 'project' }, { [FILES.opencode]: '{"permission":{"skill":"ask"}}' }, 'other skills'],
])('says why a write would do nothing in %s, and offers one that works: %j', async (agent, where, files, cause) => {
  const tree = scratch({ ...SKILLS, ...files });
  const { message, notes } = await refusalOf(tree.change(turn(agent, false, where)));
  expect(message).toContain(cause);
  expect(tree.preview(notes[0].offer.intent).notes).toMatchObject([
    { text: expect.stringContaining('will no longer load x'), isOutcome: true },
  ]);
});

test("switches a project's own skill in Codex by its path", async () => {
  const tree = scratch({ 'home/repo/.agents/skills/x/SKILL.md': named('x') });
  await tree.change(turn('codex', false, { scope: 'project' }));
  expect(tree.read(FILES.codex)).toContain(`path = "${tree.project}/.agents/skills/x/SKILL.md"\nenabled = false`);
});

test('leads through two layers that both turn a skill off', async () => {
  const off = '{"skills":{"disabled":["x"]}}';
  const tree = withFile('gemini', off, { ...TRUSTED, 'home/repo/.gemini/settings.json': off });
  const { notes } = await tree.change(turn('gemini', true));
  expect(notes[0].text).toContain('still leaves out x');
  expect(tree.preview(notes[0].offer.intent).notes).toMatchObject([
    { text: 'Gemini CLI will load x.', isOutcome: true },
  ]);
});

test("keeps Copilot's local settings out of git", async () => {
  const tree = scratch({ ...SKILLS, 'home/.copilot/config.json': { json: { trustedFolders: ['$ROOT/home/repo'] } } });
  await tree.change(turn('copilot', false, { scope: 'project', isLocal: true }));
  expect(tree.read('home/repo/.git/info/exclude')).toContain('/.github/copilot/settings.local.json');
});

test('refuses Cursor, an unknown name, and a link from a project to another file', async () => {
  const tree = scratch({
    ...SKILLS,
    'home/.claude/skills/z/SKILL.md': skill('Z.'),
    'home/repo/package.json': '{}',
    'home/repo/opencode.json': { symlink: 'package.json' },
  });
  await expect(tree.change(turn('cursor', false))).rejects.toThrow('names no setting');
  await expect(tree.change(turn('codex', false, { names: ['z'] }))).rejects.toThrow('finds no skill called z');
  await expect(tree.change(turn('opencode', false, { scope: 'project' }))).rejects.toThrow('another kind of file');
});
