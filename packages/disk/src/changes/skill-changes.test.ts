import fs from 'node:fs';
import os from 'node:os';
import { listOverrides, plan } from '@skillscope/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LOCAL, overrides, PLUGIN, POLICY, personal, SECRET, scratch, skill, TEAM, USER } from '../../test/scratch.js';
import { machineOf, Workspace } from '../index.ts';
import { applyIntent, previewIntent } from '../intents.ts';
import { plannerFor } from '../writing.ts';
import { History } from './history.ts';
import { withoutLock } from './lock.ts';
import { prepareSteps } from './steps.ts';

const MINE = 'home/.claude/skills';
const OURS = 'home/repo/.claude/skills';
const idOf = (tree, folder) => tree.path(`${folder}/SKILL.md`);
const rename = (tree, folder, name) => ({ type: 'rename', id: idOf(tree, folder), name });

async function expectRefusal(tree, intent, message) {
  const before = tree.picture();
  expect(() => tree.preview(intent)).toThrow(message);
  await expect(tree.change(intent)).rejects.toThrow(message);
  expect(tree.picture()).toEqual(before);
}

describe('rename', () => {
  test('the name field follows, and the override is copied', async () => {
    const tree = scratch({ [`${MINE}/a/SKILL.md`]: skill('A.', 'name: "a"'), [USER]: overrides({ a: 'name-only' }) });
    await tree.change(rename(tree, `${MINE}/a`, 'z'));
    expect(tree.read(`${MINE}/z/SKILL.md`)).toBe(skill('A.', 'name: "z"'));
    expect(tree.json(USER).skillOverrides).toEqual({ a: 'name-only', z: 'name-only' });
  });

  test.each([
    ['b', /taken by the personal skill/],
    ['simplify', /taken by the built-in entry/],
    ['B', /already there/],
    ['a', /already called/],
    ['synced', /reserved/],
    ['x'.repeat(65), /at most 64/],
    ...['', '../up', 'a/b', 'two words', '.hidden', 'a<b', 'zero\u200bwidth'].map((name) => [name, /will not do/]),
  ])('the name %j is refused', async (name, message) => {
    const tree = scratch();
    await expectRefusal(tree, rename(tree, `${MINE}/a`, name), message);
  });

  test('a change of letter case alone works, and is undone', async () => {
    const tree = scratch(personal('a'));
    await tree.change(rename(tree, `${MINE}/a`, 'A'));
    expect(fs.readdirSync(tree.path(MINE))).toEqual(['A']);
    await tree.undo();
    expect(fs.readdirSync(tree.path(MINE))).toEqual(['a']);
  });

  test.each([MINE, `${MINE}/a`])('a read-only %s is refused', async (folder) => {
    const tree = scratch();
    fs.chmodSync(tree.path(folder), 0o555);
    await expectRefusal(tree, rename(tree, `${MINE}/a`, 'z'), /read-only/);
    fs.chmodSync(tree.path(folder), 0o755);
  });

  test('a link is renamed and its target left alone, and it follows when the target is renamed', async () => {
    const tree = scratch({
      [`${OURS}/real/SKILL.md`]: skill('Real.', 'name: link'),
      [`${MINE}/link`]: { symlink: `$ROOT/${OURS}/real` },
    });
    const { notes } = await tree.change(rename(tree, `${MINE}/link`, 'z'));
    expect(fs.readlinkSync(tree.path(`${MINE}/z`))).toBe(tree.path(`${OURS}/real`));
    expect(tree.read(`${OURS}/real/SKILL.md`)).toBe(skill('Real.', 'name: link'));
    expect(notes[0].text).toMatch(/still says link/);
    await tree.change(rename(tree, `${OURS}/real`, 'y'));
    expect(fs.readlinkSync(tree.path(`${MINE}/z`))).toBe(tree.path(`${OURS}/y`));
  });

  test('read-only copies say what can be done instead', async () => {
    const tree = scratch({ ...PLUGIN, 'managed/.claude/skills/rule/SKILL.md': skill('Rule.') });
    await expectRefusal(tree, rename(tree, 'managed/.claude/skills/rule', 'z'), /Rename yours/);
    const { id } = tree.inventory().skills.find(({ plugin }) => plugin);
    await expectRefusal(tree, { type: 'archive', ids: [id] }, /keep only some/);
  });

  test("a project's folder that is linked outside needs one confirmation", async () => {
    const tree = scratch({
      'out/skills/a/SKILL.md': skill('A.', 'name: a'),
      'out/settings.json': overrides({ a: 'off' }),
      'home/repo/.claude': { symlink: '$ROOT/out' },
    });
    await expect(tree.change(rename(tree, `${OURS}/a`, 'z'))).rejects.toMatchObject({ confirmPath: tree.path('out') });
    await tree.change({ ...rename(tree, `${OURS}/a`, 'z'), confirmedPath: tree.path('out') });
    expect(tree.read('out/skills/z/SKILL.md')).toContain('name: z');
  });

  test('the preview names what runs, what changes elsewhere and what is tied to the old name', () => {
    const tree = scratch({
      ...personal('deploy'),
      [`${OURS}/deploy/SKILL.md`]: skill('Ours.'),
      [`${MINE}/caller/SKILL.md`]: skill('Calls.', '', 'Then run /deploy.'),
      [`${MINE}/chatter/SKILL.md`]: skill('Talks.', '', 'We deploy on Fridays; see docs/deploy.md and /deploy-all.'),
      'home/.claude/agents/shipper.md': '---\nskills:\n  - deploy\n---\n',
      [USER]: { json: { permissions: { deny: ['Skill(deploy)'] } } },
      'home/blog/README.md': '',
      'home/.claude.json': {
        json: {
          projects: { '$ROOT/home/blog': {}, '$ROOT/gone': {} },
          skillUsage: { deploy: { usageCount: 7, lastUsedAt: 1 } },
        },
      },
    });
    const { names, elsewhere, ties, operations, listing } = tree.preview(rename(tree, `${MINE}/deploy`, 'mine'));
    expect(names.map(({ name, after }) => [name, after.user.file])).toEqual([
      ['deploy', idOf(tree, `${OURS}/deploy`)],
      ['mine', idOf(tree, `${MINE}/mine`)],
    ]);
    expect(elsewhere).toContainEqual({
      name: 'deploy',
      after: { user: null, model: null },
      projects: [tree.path('home/blog')],
    });
    expect(ties.map(({ text }) => text)).toEqual([
      expect.stringMatching(/Skill\(deploy\) does not match mine/),
      expect.stringMatching(/7 uses/),
      expect.stringMatching(/^2 skills or subagents/),
    ]);
    expect(ties[2].files).toEqual([idOf(tree, `${MINE}/caller`), tree.path('home/.claude/agents/shipper.md')]);
    expect(listing.wanted.after - listing.wanted.before).toBe(
      '- deploy: Ours.\n'.length + 'mine'.length - 'deploy'.length,
    );
    expect(operations[0].inRepository).toBe(false);
    expect(tree.preview(rename(tree, `${OURS}/deploy`, 'ours')).operations[0].inRepository).toBe(true);
  });

  test('a single use is told in the singular', () => {
    const tree = scratch({
      [`${MINE}/deploy/SKILL.md`]: skill('Mine.'),
      'home/.claude.json': { json: { skillUsage: { deploy: { usageCount: 1, lastUsedAt: 1 } } } },
    });
    expect(tree.preview(rename(tree, `${MINE}/deploy`, 'mine')).ties[0].text).toMatch(
      /^The 1 use of deploy stays with/,
    );
  });

  test('a stale preview is refused', async () => {
    const tree = scratch(personal('a'));
    const [workspace, request, intent] = [tree.open(), { project: tree.project }, rename(tree, `${MINE}/a`, 'z')];
    const { fingerprint } = previewIntent(workspace, request, intent);
    tree.write({ [`${OURS}/a/SKILL.md`]: skill('New rival.') });
    await expect(applyIntent(workspace, request, intent, { previewed: fingerprint })).rejects.toThrow(
      /since that preview/,
    );
    expect(tree.exists(`${MINE}/a`)).toBe(true);
  });

  test('undo keeps later edits, and refuses when the old name has been used again', async () => {
    const text = (name, end) => skill('A.', `name: ${name}`, `One.\nTwo.\nThree.\n${end}`);
    const tree = scratch({ [`${MINE}/a/SKILL.md`]: text('a', 'Four.') });
    await tree.change(rename(tree, `${MINE}/a`, 'z'));
    tree.write({ [`${MINE}/z/SKILL.md`]: text('z', 'Edited.'), ...personal('a') });
    const before = tree.picture();
    await expect(tree.undo()).rejects.toThrow(/something else is at/);
    expect(tree.picture()).toEqual(before);

    fs.rmSync(tree.path(`${MINE}/a`), { recursive: true });
    await tree.undo();
    expect(tree.read(`${MINE}/a/SKILL.md`)).toBe(text('a', 'Edited.'));
  });

  test.each([0, 1, 2, 3])('a crash after %i steps is rolled back at the next start', async (done) => {
    const tree = scratch({ [`${MINE}/a/SKILL.md`]: skill('A.', 'name: a'), [USER]: overrides({ a: 'off' }) });
    const [before, workspace] = [tree.picture(), tree.open()];
    const change = plan(plannerFor(workspace, tree.inventory()), rename(tree, `${MINE}/a`, 'z'));
    const prepared = prepareSteps(change.operations, withoutLock(workspace.dataDir));
    const history = new History(workspace.dataDir);
    history.begin(history.newRecord({ ...change, project: tree.project, steps: prepared.map(({ step }) => step) }));
    for (const { perform } of prepared.slice(0, done)) perform();

    expect(await tree.open().recover()).toMatch(/taken back/);
    expect(tree.picture()).toEqual(before);
  });
});

describe('moving', () => {
  const LINKED = {
    ...personal('a'),
    [`${MINE}/a/run.sh`]: '#!/bin/sh\n',
    [`${MINE}/a/inner`]: { symlink: 'run.sh' },
    [`${MINE}/a/outer`]: { symlink: '../../../notes.md' },
    'home/notes.md': 'Notes.',
  };

  test('relative links keep working', async () => {
    const tree = scratch(LINKED);
    await tree.change({ type: 'transfer', id: idOf(tree, `${MINE}/a`), to: 'project', keepsOriginal: false });
    expect(tree.read(`${OURS}/a/outer`)).toBe('Notes.');
    expect(fs.readlinkSync(tree.path(`${OURS}/a/inner`))).toBe('run.sh');
  });

  const OTHER_DISK = '/dev/shm';
  const hasOtherDisk = fs.existsSync(OTHER_DISK) && fs.statSync(OTHER_DISK).dev !== fs.statSync(os.tmpdir()).dev;
  test.runIf(hasOtherDisk)('an archive on another file system gives the skill back whole', async () => {
    const tree = scratch(LINKED);
    fs.chmodSync(tree.path(`${MINE}/a/run.sh`), 0o751);
    const dataDir = fs.mkdtempSync(`${OTHER_DISK}/skillscope-test-`);
    onTestFinished(() => fs.rmSync(dataDir, { recursive: true }));
    const [before, request] = [tree.picture(), { project: tree.project }];
    const workspace = new Workspace(machineOf(tree.env, tree.home, tree.path('managed')), dataDir);

    await applyIntent(workspace, request, { type: 'archive', ids: [idOf(tree, `${MINE}/a`)] });
    expect(fs.readdirSync(tree.path(MINE))).toEqual([]);
    await applyIntent(workspace, request, { type: 'restore', archived: 1 });
    expect(tree.picture()).toEqual(before);
  });

  test('undo leaves a copy that has been edited since', async () => {
    const tree = scratch(personal('a'));
    await tree.change({ type: 'transfer', id: idOf(tree, `${MINE}/a`), to: 'project', keepsOriginal: true });
    tree.write({ [`${OURS}/a/extra.md`]: 'Mine.' });
    await expect(tree.undo()).rejects.toThrow(/has been changed since/);
    expect(tree.read(`${OURS}/a/extra.md`)).toBe('Mine.');
  });

  test('clearing duplicates never takes from a repository, nor the target of a link, nor a copy that differs', async () => {
    const twins = (name) => ({ ...personal(name), [`${OURS}/${name}/SKILL.md`]: skill(`About ${name}.`) });
    const tree = scratch({
      ...twins('plain'),
      ...twins('target'),
      ...twins('extra'),
      [`${MINE}/extra/run.sh`]: '',
      [`${MINE}/z`]: { symlink: 'target' },
    });
    const { notes } = await tree.change({ type: 'clear-duplicates' });
    expect(fs.readdirSync(tree.path(MINE))).toEqual(['extra', 'target', 'z']);
    expect(fs.readdirSync(tree.path(OURS))).toEqual(['extra', 'plain', 'target']);
    expect(notes[0].text).toMatch(/Copies of target stay/);
  });

  test('keeping some skills of a plugin says first what is lost', async () => {
    const root = 'home/.claude/plugins/cache/shop/kit/1';
    const tree = scratch({
      ...PLUGIN,
      [`${root}/hooks/hooks.json`]: '{}',
      [`${root}/.mcp.json`]: '{}',
      [`${root}/skills/tool/run.sh`]: '$CLAUDE_PLUGIN_ROOT/x',
      [`${root}/skills/junk/SKILL.md`]: skill('Junk.'),
    });
    const intent = {
      type: 'keep-only',
      plugin: 'kit@shop',
      ids: [tree.inventory().typed('kit:tool').id],
      to: 'personal',
      layer: 'user',
    };
    expect(
      tree
        .preview(intent)
        .notes.map(({ text }) => text)
        .join(' '),
    ).toMatch(/hooks, MCP servers.*no updates.*root stop working in tool/);
    await tree.change(intent);
    expect(
      tree
        .inventory()
        .listing.entries.filter(({ skill: { file } }) => file)
        .map(({ line }) => line),
    ).toEqual(['- tool: A tool.']);
  });
});

describe('editing', () => {
  test('a save is refused when the file has changed, or is not UTF-8', async () => {
    const tree = scratch({ ...personal('a'), [`${MINE}/old/SKILL.md`]: Buffer.from(skill('caf\xe9'), 'latin1') });
    await expectRefusal(
      tree,
      { type: 'save', id: idOf(tree, `${MINE}/a`), base: 'Older.', text: 'Mine.' },
      /changed on disk/,
    );
    await expectRefusal(tree, { type: 'save', id: idOf(tree, `${MINE}/old`), base: '', text: 'Mine.' }, /not UTF-8/);
  });

  test('a SKILL.md that links to something other than Markdown is never written', async () => {
    const tree = scratch({ 'home/.profile': 'export A=1', [`${MINE}/a/SKILL.md`]: { symlink: '$ROOT/home/.profile' } });
    await expectRefusal(
      tree,
      { type: 'set-field', ids: [idOf(tree, `${MINE}/a`)], field: 'name', value: 'x' },
      /not a Markdown file/,
    );
  });
});

describe('settings', () => {
  test('a repair mends what has one reading, and shows none of the file', async () => {
    const before = `{\n  // ${SECRET}\n  "env": { "A": "${SECRET}", },\n  "skillOverrides": { "a": "Disabled" } /* x */\n}\n`;
    const tree = scratch({ ...personal('a'), [USER]: before });
    const intent = { type: 'repair-settings', file: tree.path(USER) };
    const preview = tree.preview(intent);
    expect(preview.operations[0].lines).toEqual([
      'Line 2: remove a comment',
      'Line 3: remove a trailing comma',
      'Line 4: skillOverrides.a: "Disabled" → "off"',
      'Line 4: remove a comment',
    ]);

    const outcome = await tree.change(intent);
    expect(tree.read(USER)).toBe(`{\n  "env": { "A": "${SECRET}" },\n  "skillOverrides": { "a": "off" }\n}\n`);
    expect(JSON.stringify([preview, outcome, tree.history()])).not.toContain(SECRET);
    await tree.undo();
    expect(tree.read(USER)).toBe(before);
  });

  test.each(['{ "a": 1 "b": 2 }', '{ "skillOverrides": { "a": "hidden" } }', '{ "model": 5, }'])(
    '%s is left to the user',
    async (text) => {
      const tree = scratch({ [USER]: text });
      await expectRefusal(tree, { type: 'repair-settings', file: tree.path(USER) }, /cannot tell what was meant/);
    },
  );

  test('idle overrides are marked, and only those that help nobody are removable', () => {
    const tree = scratch({
      ...PLUGIN,
      ...personal('a', 'ruled'),
      [`${MINE}/b/SKILL.md`]: skill('B.', 'name: bee'),
      'home/blog/.claude/skills/post/SKILL.md': skill('Post.'),
      'home/.claude.json': { json: { projects: { '$ROOT/home/blog': {} } } },
      [USER]: {
        json: {
          ...PLUGIN[USER].json,
          skillOverrides: { a: 'off', bee: 'off', 'kit:tool': 'off', post: 'off', gone: 'off' },
        },
      },
      [TEAM]: overrides({ theirs: 'off' }),
      [LOCAL]: overrides({ a: 'on', ruled: 'off' }),
      [POLICY]: overrides({ ruled: 'on' }),
    });
    const rows = listOverrides(tree.inventory(), tree.open().files.open);
    const idle = rows.flatMap(({ name, entries }) =>
      entries.filter((entry) => entry.idle).map((entry) => [name, entry.idle, entry.isRemovable]),
    );
    expect(idle).toEqual([
      ['a', 'outranked', false],
      ['bee', 'second-name', true],
      ['gone', 'unknown-name', true],
      ['kit:tool', 'plugin-skill', true],
      ['post', 'unknown-name', false],
      ['ruled', 'outranked', true],
      ['theirs', 'unknown-name', false],
    ]);
  });
});
