import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { personal, scratch, skill } from '../../test/scratch.js';
import { writerOf } from '../writing.ts';
import { History } from './history.ts';
import { withoutLock } from './lock.ts';
import { prepareSteps, prepareUndo } from './steps.ts';

const A = 'home/.claude/skills/a';
const move = (tree, from, to, type = 'move', relinks = []) => ({
  type,
  from: tree.path(from),
  to: tree.path(to),
  relinks,
});
const write = (tree, file, before, inserted) => ({
  type: 'write-text',
  file: tree.path(file),
  before,
  splices: [{ offset: before?.length ?? 0, removed: '', inserted }],
  removes: false,
});
const changeOf = (operations) => ({ summary: 'Test', reload: '', notes: [], operations });
const apply = (tree, operations) => writerOf(tree.open()).apply(tree.project, () => changeOf(operations));

const FILES = { ...personal('a'), 'source/SKILL.md': skill('About a.'), 'links/a': { symlink: `../${A}` } };

/** In the first two, the new skill equals the old one, so that the files alone do not tell how far a change got. */
const SEQUENCES = {
  'archive a folder, then copy another to its place': (tree) => [
    move(tree, A, 'data/archive/a'),
    move(tree, 'source', A, 'copy'),
  ],
  'archive a folder, then write a new one in its place': (tree) => [
    move(tree, A, 'data/archive/a'),
    write(tree, `${A}/SKILL.md`, null, skill('About a.')),
  ],
  'copy a folder, then edit the copy twice': (tree) => [
    move(tree, 'source', `${A}2`, 'copy'),
    write(tree, `${A}2/SKILL.md`, skill('About a.'), 'One.'),
    write(tree, `${A}2/SKILL.md`, `${skill('About a.')}One.`, 'Two.'),
  ],
  'move a folder, then point a link at it': (tree) => [
    move(tree, A, `${A}2`),
    move(tree, 'links/a', 'links/a', 'move', [{ path: '', from: `../${A}`, to: `../${A}2` }]),
  ],
};

describe.each(Object.keys(SEQUENCES))('%s', (name) => {
  test('is made, undone and redone', async () => {
    const tree = scratch(FILES);
    const before = tree.picture();
    await apply(tree, SEQUENCES[name](tree));
    const after = tree.picture();
    expect(fs.readFileSync(tree.path('links/a/SKILL.md'), 'utf8')).toBe(skill('About a.'));
    await tree.undo();
    expect(tree.picture()).toEqual(before);
    await tree.redo();
    expect(tree.picture()).toEqual(after);
  });

  test.each([0, 1, 2])('is taken back after a crash with %i steps done, or undone', async (done) => {
    const tree = scratch({ ...FILES, 'data/keep': '' });
    const [before, context, history] = [tree.picture(), withoutLock(tree.path('data')), new History(tree.path('data'))];
    const prepared = prepareSteps(SEQUENCES[name](tree), context);
    const record = history.newRecord({
      ...changeOf([]),
      project: tree.project,
      steps: prepared.map(({ step }) => step),
    });
    history.begin(record, done + 1);
    for (const { perform } of prepared.slice(0, done)) perform();
    expect(await tree.open().recover()).toContain('is taken back');
    expect(tree.picture()).toEqual(before);

    await apply(tree, SEQUENCES[name](tree));
    const undone = { ...history.record(1), undone: true };
    // The crash comes after a step is reverted and before that is noted.
    history.begin(undone, Math.min(undone.steps.length, undone.steps.length - done + 1));
    for (const { perform } of prepareUndo(undone.steps, context).reverse().slice(0, done)) perform();
    expect(await tree.open().recover()).toContain('is taken back');
    expect(tree.picture()).toEqual(before);
  });
});

test('a step that an earlier one makes impossible is refused before any is made', async () => {
  const tree = scratch(FILES);
  const before = tree.picture();
  const twice = [move(tree, 'source', `${A}2`, 'copy'), move(tree, A, `${A}2`)];
  expect(() => writerOf(tree.open()).assertWritable(changeOf(twice))).toThrow('Nothing was written');
  await expect(apply(tree, twice)).rejects.toThrow('Nothing was written');
  expect(tree.picture()).toEqual(before);
});

test('a crash is taken back although a running program has the same process id', async () => {
  const tree = scratch(FILES);
  const before = tree.picture();
  await apply(tree, [move(tree, A, `${A}2`)]);
  tree.write({ 'data/history/pending.json': { json: { ...tree.json('data/history/1.json'), pid: process.ppid } } });
  fs.rmSync(tree.path('data/history/1.json'));
  expect(await tree.open().recover()).toContain('is taken back');
  expect(tree.picture()).toEqual(before);
});

test.runIf(process.platform === 'linux')('a name that is not UTF-8 moves along, and stops a copy by name', async () => {
  const tree = scratch(FILES);
  const named = (folder) => Buffer.concat([Buffer.from(tree.path(`${folder}/caf`)), Buffer.from([0xe9])]);
  fs.writeFileSync(named(A), 'Kept.');
  await expect(apply(tree, [move(tree, A, `${A}2`, 'copy')])).rejects.toThrow(/caf.*not.*UTF-8/);
  await apply(tree, [move(tree, A, `${A}2`)]);
  expect(fs.readFileSync(named(`${A}2`), 'utf8')).toBe('Kept.');
});
