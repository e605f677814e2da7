import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { personal, SECRET, scratch, skill } from '../test/scratch.js';
import { listArchive, listArchivedFiles, readArchivedFile } from './archive.ts';
import { applyIntent } from './intents.ts';

const MINE = 'home/.claude/skills';
const OURS = 'home/repo/.claude/skills';
const OLD = 'home/old/.claude';
const RESTORE = { type: 'restore', archived: 1 };

const archive = (tree, file, project) => tree.change({ type: 'archive', ids: [tree.path(file)] }, project);
const warningsOf = (tree, intent = RESTORE) => tree.preview(intent).notes.map(({ text }) => text);

describe('an entry', () => {
  test('keeps its date and description, and its preview does not go stale with time', async () => {
    const tree = scratch();
    const intent = { type: 'archive', ids: [tree.path(`${MINE}/a/SKILL.md`)] };
    const previewed = tree.preview(intent).fingerprint;
    const start = new Date().toISOString();
    await applyIntent(tree.open(), { project: tree.project }, intent, { previewed });
    fs.utimesSync(tree.path('data/archive/1/about.json'), 0, 0);
    const [{ time, description }] = listArchive(tree.path('data'));
    expect(time >= start).toBe(true);
    expect(description).toBe('About a.');
  });

  test('of an earlier version takes both from its files', () => {
    const tree = scratch({
      'data/archive/1/about.json': { json: { format: 1, name: 'a', scope: 'personal', from: `$ROOT/${MINE}/a` } },
      'data/archive/1/files/a/SKILL.md': skill('Old.'),
    });
    const time = new Date('2025-03-04T05:06:07Z');
    fs.utimesSync(tree.path('data/archive/1/about.json'), time, time);
    expect(listArchive(tree.path('data'))).toMatchObject([{ time: time.toISOString(), description: 'Old.' }]);
  });

  test('shows its own files and no others', async () => {
    const tree = scratch({ ...personal('a'), [`${MINE}/a/A/run.sh`]: 'echo', 'home/private/key.md': SECRET });
    fs.symlinkSync(tree.path('home/private'), tree.path(`${MINE}/a/out`));
    fs.symlinkSync(tree.path('home/private/key.md'), tree.path(`${MINE}/a/key.md`));
    await archive(tree, `${MINE}/a/SKILL.md`);
    const read = (path) => readArchivedFile(tree.path('data'), 1, path);
    const { files } = listArchivedFiles(tree.path('data'), 1);
    expect(files.map(({ path }) => path)).toEqual(['SKILL.md', 'key.md', 'out', 'A/run.sh']);
    expect(read('A/run.sh')).toEqual({ text: 'echo' });
    expect(read('key.md')).toEqual({ cause: expect.stringContaining('it is a link') });
    for (const path of ['out/key.md', '../../about.json', tree.path('home/private/key.md'), ''])
      expect(() => read(path)).toThrow(/has no file/);
  });
});

describe('the preview of a restore', () => {
  test.each([
    [MINE, /will shadow the project copy/],
    [OURS, /will not run, because the personal copy/],
  ])('to %s warns of the other copy', async (folder, warning) => {
    const tree = scratch({ ...personal('a'), [`${OURS}/a/SKILL.md`]: skill('Ours.') });
    await archive(tree, `${folder}/a/SKILL.md`);
    expect(warningsOf(tree)).toEqual([expect.stringMatching(warning)]);
  });

  test('has no warning when the name is free', async () => {
    const tree = scratch({ [`${OURS}/a/SKILL.md`]: skill('Ours.') });
    await archive(tree, `${OURS}/a/SKILL.md`);
    expect(warningsOf(tree)).toEqual([]);
  });

  test('to another project says so, and what shadows it there', async () => {
    const tree = scratch({ ...personal('a'), [`${OLD}/skills/a/SKILL.md`]: skill('Old.') });
    await archive(tree, `${OLD}/skills/a/SKILL.md`, tree.path('home/old'));
    expect(warningsOf(tree).join(' ')).toMatch(/will not run.*not the open project/);
  });
});

describe('a project that is gone', () => {
  test.each([
    ['skills/a/SKILL.md', 0, 'home/repo/.claude'],
    ['skills/a/SKILL.md', 1, 'home/.claude'],
    ['commands/git/a.md', 0, 'home/repo/.claude'],
  ])('is not made again for %s, and offer %i works', async (file, index, folder) => {
    const tree = scratch({ [`${OLD}/${file}`]: skill('Old.') });
    await archive(tree, `${OLD}/${file}`, tree.path('home/old'));
    fs.renameSync(tree.path('home/old'), tree.path('home/new'));
    const refusal = await tree.change(RESTORE).catch((error) => error);
    expect(refusal.message).toMatch(/has moved or is gone/);
    await tree.change(refusal.notes.filter(({ offer }) => offer)[index].offer.intent);
    expect(tree.read(`${folder}/${file}`)).toBe(skill('Old.'));
    expect(tree.exists('home/old')).toBe(false);
  });

  test('leaves the links of a skill working in its new place', async () => {
    const tree = scratch({ [`${OLD}/skills/a/SKILL.md`]: skill('Old.'), 'home/notes.md': 'Notes.' });
    fs.symlinkSync('../../../../notes.md', tree.path(`${OLD}/skills/a/notes.md`));
    await archive(tree, `${OLD}/skills/a/SKILL.md`, tree.path('home/old'));
    fs.rmSync(tree.path('home/old'), { recursive: true });
    await tree.change({ ...RESTORE, to: 'personal' });
    expect(tree.read(`${MINE}/a/notes.md`)).toBe('Notes.');
  });
});
