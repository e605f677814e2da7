import fs from 'node:fs';
import { compareCopies } from '@skillscope/core';
import { describe, expect, test } from 'vitest';
import { LOCAL, personal, scratch, skill, TEAM } from '../test/scratch.js';
import { listSupportingFiles, readSupportingFile } from './skill-files.ts';
import { plannerFor } from './writing.ts';

const MINE = 'home/.claude/skills';
const OURS = 'home/repo/.claude/skills';
const CLEAR = { type: 'clear-duplicates' };

describe("a project's link to another kind of file", () => {
  test.each([
    ['local', LOCAL, '../package.json', 'package.json'],
    ['local', LOCAL, 'settings.json', '.claude/settings.json'],
    ['project', TEAM, 'settings.local.json', '.claude/settings.local.json'],
    ['project', TEAM, '../.vscode/settings.json', '.vscode/settings.json'],
    ['project', 'home/repo/.claude', '.vscode', '.vscode/settings.json'],
  ])('the %s layer, %s → %s, is written only once confirmed', async (layer, link, symlink, target) => {
    const real = `home/repo/${target}`;
    const tree = scratch({ ...personal('a'), [real]: '{}\n', [link]: { symlink } });
    await expect(tree.set('off', ['a'], { layer })).rejects.toMatchObject({ confirmPath: tree.path(real) });
    expect(tree.read(real)).toBe('{}\n');
    await tree.set('off', ['a'], { layer, confirmedPath: tree.path(real) });
    expect(tree.json(real).skillOverrides).toEqual({ a: 'off' });
  });

  test('is not repaired unasked', async () => {
    const tree = scratch({ 'home/repo/tsconfig.json': '{ /* mine */ }', [LOCAL]: { symlink: '../tsconfig.json' } });
    const repair = tree.change({ type: 'repair-settings', file: tree.path(LOCAL) });
    await expect(repair).rejects.toThrow(/another kind of file/);
  });

  test('a skill that is the README is asked about, and one that is another SKILL.md is not', async () => {
    const tree = scratch({
      'home/repo/README.md': '# Shop\n',
      'home/repo/tools/b/SKILL.md': skill('B.'),
      [`${OURS}/a/SKILL.md`]: { symlink: '../../../README.md' },
      [`${OURS}/b/SKILL.md`]: { symlink: '../../../tools/b/SKILL.md' },
    });
    const edit = (name) =>
      tree.change({ type: 'set-field', ids: [tree.path(`${OURS}/${name}/SKILL.md`)], field: 'name', value: 'z' });
    await expect(edit('a')).rejects.toMatchObject({ confirmPath: tree.path('home/repo/README.md') });
    await edit('b');
    expect(tree.read('home/repo/tools/b/SKILL.md')).toContain('name: z');
  });
});

describe('a link to a file that is not Markdown', () => {
  test.each([
    'name: second\ndescription: Plain words\nwhen_to_use: More',
    'name: b\ndescription: "漢字 é e\u0301 👩‍👩‍👧 🇳🇱 1️⃣ 𝒳\\nnext"',
    `description: ${'漢a👍'.repeat(700)}`,
  ])('takes the same room as its text would: %#', (fields) => {
    const text = `---\n${fields}\n---\n`;
    const roomOf = (file) => {
      const tree = scratch({ ...personal('b'), [file]: text, [`${OURS}/a/SKILL.md`]: { symlink: `$ROOT/${file}` } });
      const { columns, status, description } = tree.inventory().typed('a');
      return { columns, status, length: description.length };
    };
    expect(roomOf('private.yaml')).toEqual(roomOf('public.md'));
  });

  test('is not copied into a project, where its text would be shown and committed', () => {
    const link = 'home/.claude/commands/a.md';
    const tree = scratch({ 'home/.env': 'KEY=1', [link]: { symlink: '$ROOT/home/.env' } });
    const copy = { type: 'transfer', id: tree.path(link), to: 'project', keepsOriginal: true };
    expect(() => tree.preview(copy)).toThrow(/may hold secrets/);
  });
});

const twins = (files = {}) =>
  Object.fromEntries(
    [MINE, OURS].flatMap((skills) =>
      Object.entries({ 'SKILL.md': skill('A.'), ...files }).map(([path, text]) => [`${skills}/a/${path}`, text]),
    ),
  );

function verdictsOf(tree) {
  const { open, inventory } = plannerFor(tree.open(), tree.inventory());
  const files = [MINE, OURS].map((skills) => tree.path(`${skills}/a/SKILL.md`));
  return Object.fromEntries(compareCopies(open, inventory, ...files).map(({ path, verdict }) => [path, verdict]));
}

describe.runIf(process.platform === 'linux')('a name that is not UTF-8', () => {
  const latin1 = (tree, path) => Buffer.concat([Buffer.from(`${tree.root}/`), Buffer.from(path, 'latin1')]);

  test('is reported for each skill, command and project folder', () => {
    const tree = scratch({ ...personal('a', 'web/b'), 'home/.claude/commands/c.md': 'C.' });
    for (const folder of [`${MINE}/café`, `${MINE}/cafè`, `${MINE}/web/thé`, 'home/repo/été'])
      fs.mkdirSync(latin1(tree, folder));
    fs.writeFileSync(latin1(tree, 'home/.claude/commands/né.md'), 'N.');
    const { skills, snapshot } = tree.inventory();
    const reported = skills.filter(({ reasons }) => reasons[0]?.fault?.cause === 'its name is not UTF-8');
    expect(reported.map(({ name }) => name).sort()).toEqual(['caf\\xE8', 'caf\\xE9', 'n\\xE9', 'th\\xE9']);
    expect(snapshot.problems).toMatchObject([{ file: tree.path('home/repo/\\xE9t\\xE9') }]);
    expect(() => tree.preview({ type: 'archive', ids: [reported[0].id] })).toThrow(/not UTF-8/);
  });

  test('does not make the cache look stale', () => {
    const tree = scratch();
    fs.mkdirSync(latin1(tree, `${MINE}/café`));
    const workspace = tree.open();
    workspace.inventory({ project: tree.project });
    expect(workspace.files.recheck()).toBe(false);
  });

  test('keeps copies from being called identical, and is listed with its cause', async () => {
    const tree = scratch(twins());
    for (const skills of [MINE, OURS]) {
      fs.mkdirSync(latin1(tree, `${skills}/a/café`));
      fs.writeFileSync(latin1(tree, `${skills}/a/café/notes`), skills);
    }
    expect(verdictsOf(tree)).toEqual({ 'SKILL.md': 'same', 'caf\\xE9': 'unread' });
    await expect(tree.change(CLEAR)).rejects.toThrow(/could not be read/);
    const a = tree.inventory().typed('a');
    expect(listSupportingFiles(a).files).toContainEqual({ path: 'caf\\xE9', cause: 'its name is not UTF-8' });
    expect(readSupportingFile(a, 'caf\\xE9').cause).toBe('its name is not UTF-8');
  });
});

describe('clearing identical copies', () => {
  test('keeps both when a script runs in only one', async () => {
    const tree = scratch(twins({ 'run.sh': 'true\n' }));
    fs.chmodSync(tree.path(`${MINE}/a/run.sh`), 0o755);
    expect(verdictsOf(tree)['run.sh']).toBe('executable');
    await expect(tree.change(CLEAR)).rejects.toThrow(/executable in only one/);
  });

  test('says that other projects lose a personal copy', () => {
    expect(scratch(twins()).preview(CLEAR).notes).toEqual([{ text: expect.stringMatching(/other projects lose a:/) }]);
  });
});
