import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { serveTree } from '../support/serve-tree.js';
import { skill, terminal } from './command.js';

const CODEX = { 'home/.codex/config.toml': '' };
const COPILOT = { 'home/.copilot/settings.json': '{}' };
const ALL = { ...CODEX, ...COPILOT, 'home/.gemini/settings.json': '{}', 'home/.config/opencode/opencode.json': '{}' };
const LOCK = 'disable-model-invocation: true';
const fileOf = (name) => `home/.agents/skills/${name}/SKILL.md`;
const named = (name, fields = '', text = `Use for ${name}.`) => skill(text, `name: ${name}\n${fields}`.trim());
const shared = (name, text = named(name)) => ({
  [fileOf(name)]: text,
  [`home/.claude/skills/${name}`]: { symlink: `../../.agents/skills/${name}` },
});
const findingsOf = async (tree, ...args) =>
  (await tree.runJson(['check', ...args])).findings.filter(({ severity }) => /error|warning/.test(severity));
const rulesOf = async (tree, ...args) => (await findingsOf(tree, ...args)).map(({ rule }) => rule);

/** For each agent, what its model gets of the user's skills. */
const textsOf = async (tree) =>
  Object.fromEntries(
    (await tree.runJson(['agents'])).agents.map(({ id, loaded }) => [
      id,
      loaded.filter(({ file }) => file).map(({ description }) => description),
    ]),
  );

describe('the matrix', () => {
  const FILES = {
    ...CODEX,
    ...COPILOT,
    ...shared('agreed'),
    ...shared('hinted', named('hinted', 'argument-hint: [file]')),
    ...shared('locked', named('locked', LOCK)),
    'home/.claude/skills/mine/SKILL.md': named('mine'),
    'home/.claude/skills/twin/SKILL.md': named('twin'),
    [fileOf('twin')]: named('twin'),
    'home/.claude/skills/drift/SKILL.md': named('drift'),
    [fileOf('drift')]: named('drift', '', 'Newer.'),
  };

  test('puts real differences first, says once what holds for all, and follows the files', async () => {
    const tree = terminal(FILES);
    const server = await serveTree(tree);
    const get = async (route, query) => (await server.api(`${route}?${new URLSearchParams(query)}`)).json();
    const table = (more) => get('agents', { offset: 0, limit: 50, ...more });

    const { items, headline, notes, columns, notRead } = await table();
    expect(notRead).toContain('plugins or system-wide skills');
    expect(
      items.map(({ name, differences, cells }) => [name, ...differences, cells.map(({ label }) => label.text)]),
    ).toEqual([
      ['locked', 'open', ['Typed only', 'Name only', 'Typed only']],
      ['hinted', 'skipped', ['Full text', 'Name only', 'Skipped']],
      ['drift', 'drifted', ['Other copy', 'Name only', 'Full text']],
      ['drift', 'drifted', ['Full text', 'Other copy', 'Other copy']],
      ['mine', 'unshared', ['Full text', 'Not there', 'Not there']],
      ['agreed', ['Full text', 'Name only', 'Full text']],
      ['twin', ['Other copy', 'Name only', 'Full text']],
      ['twin', ['Full text', 'Other copy', 'Other copy']],
    ]);
    expect(headline).toBe('5 of 8 skills differ between these 3 agents');
    expect(notes).toMatchObject([{ agent: 'codex', code: 'descriptions-omitted' }]);
    expect(columns.map(({ id }) => id)).toEqual(['claude', 'codex', 'copilot']);
    expect(items.filter(({ cells }) => cells[1].canShare).map(({ name }) => name)).toEqual(['mine']);
    expect((await table({ search: 'newer', agents: 'cursor' })).items).toMatchObject([{ cells: { length: 4 } }]);

    const [right, left] = (await get('agent-row', { id: items[2].file })).copies.map(({ file }) => file).sort();
    expect((await get('agent-comparison', { left, right })).files).toEqual([{ path: 'SKILL.md', verdict: 'differs' }]);
    expect((await get('agent-file', { id: right, path: 'SKILL.md' })).text).toContain('Newer.');
    const settings = new URLSearchParams({ id: tree.path('home/.codex/config.toml'), path: 'SKILL.md' });
    expect((await server.api(`agent-file?${settings}`)).status).toBe(404);
    expect((await get('skill-agents', { id: items[1].skillId })).row).toEqual(items[1]);

    // Each write is repeated, since the first may come before the watch is open.
    async function after(files) {
      tree.write(files);
      return (await table()).headline;
    }
    const off = { 'home/.copilot/settings.json': { json: { disabledSkills: ['agreed'] } } };
    await expect.poll(() => after(off), { timeout: 10_000, interval: 300 }).toMatch(/^6 of 8/);
    const gemini = { 'home/.gemini/settings.json': '{}' };
    await expect.poll(() => after(gemini), { timeout: 10_000, interval: 300 }).toMatch(/4 agents$/);
  });

  test('someone with only Claude Code gets no column and no finding, but JSON for all', async () => {
    const tree = terminal(shared('hinted', named('hinted', `argument-hint: [file]\n${LOCK}`)));
    expect((await tree.run(['agents'])).out).not.toMatch(/Codex|Copilot/);
    expect(await rulesOf(tree)).toEqual([]);
    const text = ['Use for hinted.'];
    expect(await textsOf(tree)).toEqual({ claude: [null], codex: [''], gemini: text, copilot: [], opencode: text });
  });

  test('list, listing and why answer for one agent', async () => {
    const tree = terminal(FILES);
    const copilot = (...args) => tree.runJson([...args, '--agent', 'copilot']);
    expect((await copilot('list', 'hinted')).skills).toMatchObject([{ name: 'hinted', status: 'skipped' }]);
    const listed = (await copilot('listing')).entries.map(({ name }) => name);
    expect(listed.slice(0, 3)).toEqual(['agreed', 'drift', 'twin']);
    expect((await copilot('why', 'mine')).copies).toMatchObject([{ status: 'absent', canShare: true }]);
    expect((await tree.run(['why', 'hinted', '--agent', 'copilot'])).out).toMatch(/Skipped.*argument-hint.*Next:/s);
    expect((await tree.run(['list', '--agent', 'cursor'])).out).toContain('Cursor (not measured)');
    expect(await tree.run(['list', '--agent', 'claude'])).toEqual(await tree.run(['list']));
    expect((await tree.run(['list', '--agent', 'all'])).err).toContain('takes one agent');
    expect((await tree.run(['list', '--agent', 'kodex'])).err).toContain('claude, codex');
  });
});

describe('health', () => {
  async function takeFix(tree, rule) {
    const { command } = (await tree.runJson(['why', 'a'])).offers.find((offer) => offer.command.includes(rule));
    expect(await tree.paste(command)).toMatchObject({ code: 0 });
  }

  test.each([
    ['a colon', named('a', '', 'Use when: asked.'), 'Use when: asked.'],
    ['a hint that is a list', named('a', 'argument-hint: [file] # Mine')],
    ['two hints, with CRLF', named('a', 'argument-hint: [file] [more]').replaceAll('\n', '\r\n')],
    ['a byte order mark', `\uFEFF${named('a')}`],
    ['a switch in quotes', named('a', 'user-invocable: "true"')],
    ['no name', skill('Use for a.')],
  ])('the fix for %s makes it load everywhere', async (_, text, description = 'Use for a.') => {
    const tree = terminal({ ...ALL, ...shared('a', text) });
    expect((await tree.run(['check'])).code).toBe(0);
    await takeFix(tree, 'agent-skips');
    expect(await rulesOf(tree)).toEqual([]);
    const got = [description];
    expect(await textsOf(tree)).toEqual({ claude: got, codex: [''], gemini: got, copilot: got, opencode: got });
  });

  test('a long description keeps its end for Claude, and check --fix leaves that choice', async () => {
    const tree = terminal({ ...ALL, ...shared('a', named('a', '', `${'Use it often. '.repeat(80)}The end.`)) });
    expect((await tree.runJson(['check', '--fix'])).fix.fixed).toEqual([]);
    await takeFix(tree, 'agent-skips');
    const { claude, copilot } = await textsOf(tree);
    expect([claude, copilot]).toEqual([[expect.stringMatching(/The end\.$/)], [expect.stringMatching(/often\.$/)]]);
  });

  test("each agent's step closes a typed-only skill to its model", async () => {
    const tree = terminal({ ...ALL, ...shared('a', named('a', LOCK)) });
    expect((await findingsOf(tree)).map(({ message }) => /model of (\w+)/.exec(message)[1])).toEqual([
      'Codex',
      'Gemini',
      'OpenCode',
    ]);
    for (const step of ['open-to-agent', '--agent gemini', '--agent opencode']) await takeFix(tree, step);
    expect(await textsOf(tree)).toEqual({ claude: [null], codex: [null], gemini: [], copilot: [null], opencode: [] });
    expect(await rulesOf(tree)).toEqual([]);
  });

  test('a skill that some agent loads is no error, and one that none loads is a finding', async () => {
    const tree = terminal({ [fileOf('a')]: named('a') });
    expect(await rulesOf(tree)).toEqual(['not-loaded']);
    tree.write(CODEX);
    expect(await rulesOf(tree)).toEqual([]);
    tree.write({ 'home/.codex/config.toml': '[[skills.config]]\nname = "a"\nenabled = false\n' });
    expect(await rulesOf(tree)).toEqual(['not-for-claude']);
    fs.rmSync(tree.path('home/.agents'), { recursive: true });
    tree.write({ 'home/.codex/skills/b/SKILL.md': `\uFEFF${named('b')}` });
    expect(await rulesOf(tree)).toEqual(['agent-skips']);
  });

  test('an author can check and fix a folder for agents that are not installed', async () => {
    const tree = terminal({
      'pack/one/skills/a/SKILL.md': `\uFEFF${named('a', 'argument-hint: [file]')}`,
      'pack/two/skills/a/SKILL.md': skill('Use for a.'),
    });
    const pack = tree.path('pack');
    const skipping = async (...args) =>
      (await findingsOf(tree, pack, ...args)).flatMap(({ message }) => /^.*(?= skips this)/.exec(message) ?? []).sort();
    expect(await skipping()).toEqual([]);
    expect(await skipping('--agent', 'codex', '--isolated')).toEqual(['Codex']);
    const all = ['Codex', 'Copilot CLI', 'Cursor (not measured)', 'Gemini CLI', 'OpenCode'];
    expect(await skipping('--agent', 'all')).toEqual(all);
    await tree.run(['check', pack, '--agent', 'all', '--fix']);
    expect(await skipping('--agent', 'all')).toEqual([]);
  });
});
