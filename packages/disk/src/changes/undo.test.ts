import fs from 'node:fs';
import { plan } from '@skillscope/core';
import { describe, expect, test } from 'vitest';
import { EXCLUDE, LOCAL, overrides, personal, SECRET, scratch, USER } from '../../test/scratch.js';
import { plannerFor } from '../writing.ts';
import { addExclusion } from './git-exclude.ts';
import { History } from './history.ts';
import { prepareSetKeys, prepareSetKeysRevert } from './set-keys.ts';

describe('undo', () => {
  test('keeps what others did since, and the file that they now use', async () => {
    const tree = scratch();
    await tree.set('off', ['a']);
    tree.write({ [LOCAL]: '{"model": "opus", "skillOverrides": {"a": "off"}}' });
    await tree.undo();
    expect(tree.read(LOCAL)).toBe('{"model": "opus"}');
    expect(tree.git('home/repo', 'status', '--porcelain')).toBe('');
  });

  const linkAway = (tree) => {
    fs.renameSync(tree.path('home/repo/.claude'), tree.path('managed'));
    tree.write({ 'home/repo/.claude': { symlink: '$ROOT/managed' } });
  };
  test.each([
    ['changed again', (tree) => tree.write({ [LOCAL]: overrides({ a: 'off', b: 'name-only' }) })],
    ['trailing comma', (tree) => tree.write({ [LOCAL]: '{"skillOverrides": {"a": "off",}}' })],
    ['read-only', (tree) => fs.chmodSync(tree.path(LOCAL), 0o444)],
    ['through a link', linkAway],
  ])('refuses and touches nothing: %s', async (cause, interfere) => {
    const tree = scratch();
    await tree.set('off', ['a', 'b']);
    interfere(tree);
    const before = tree.picture();
    await expect(tree.undo()).rejects.toThrow(cause);
    expect(tree.picture()).toEqual(before);
    expect(tree.history()).toMatchObject([{ undone: false }]);
  });

  test.each([[[1, 2, 3]], [[1, 3, 2]], [[2, 1, 3]], [[2, 3, 1]], [[3, 1, 2]]])(
    'in the order %j, leaves nothing behind',
    async (order) => {
      const tree = scratch();
      const before = tree.picture();
      await tree.set('off', ['a']);
      await tree.set('off', ['b']);
      await tree.set('off', ['c'], { layer: 'project' });
      for (const id of order) await tree.undo(id);
      expect(tree.picture()).toEqual(before);
    },
  );

  test('by id reverses that change only, once', async () => {
    const tree = scratch();
    await tree.set('off', ['a']);
    await tree.set('off', ['b']);
    await tree.undo(1);
    expect(tree.json(LOCAL).skillOverrides).toEqual({ b: 'off' });
    await expect(tree.undo(1)).rejects.toThrow('already undone');
    await expect(tree.undo(9)).rejects.toThrow('no change 9');
  });

  test('takes the last change made from this project', async () => {
    const tree = scratch({ ...personal('a', 'b'), 'home/other/readme': '' });
    await tree.set('off', ['a'], { layer: 'user' });
    await tree.set('off', ['b'], { layer: 'user', project: tree.path('home/other') });
    await tree.undo();
    expect(tree.json(USER).skillOverrides).toEqual({ b: 'off' });
    await expect(tree.undo()).rejects.toThrow('nothing to undo in this project');
  });
});

describe('the history', () => {
  test('is private, has a format, and holds no other key', async () => {
    const tree = scratch({ ...personal('a'), [USER]: { json: { env: { KEY: SECRET } } } });
    await tree.set('off', ['a'], { layer: 'user' });
    await tree.undo();
    const modes = ['data', 'data/history', 'data/history/1.json'].map(
      (path) => fs.statSync(tree.path(path)).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o700, 0o600]);
    expect(fs.readdirSync(tree.path('data/history'))).toEqual(['1.json']);
    expect(tree.json('data/history/1.json')).toMatchObject({ format: 1, undone: true });
    expect(tree.read('data/history/1.json')).not.toContain(SECRET);
  });

  test('passes over damaged records, and leaves a newer format alone', async () => {
    const tree = scratch({ ...personal('a'), 'data/history/1.json': '{', 'data/history/2.json': '{"format": 1}' });
    await tree.set('off', ['a']);
    expect(tree.history().map(({ id }) => id)).toEqual([3]);
    tree.write({ 'data/history/4.json': '{"format": 2}' });
    await expect(tree.undo()).rejects.toThrow('newer Skillscope');
  });

  test('must be writable for a change to be made', async () => {
    const tree = scratch({ ...personal('a'), data: 'a file in the way' });
    await expect(tree.set('off', ['a'])).rejects.toThrow('Cannot keep the history');
    expect(tree.exists(LOCAL)).toBe(false);
  });
});

describe('after a crash', () => {
  function begin(tree) {
    const change = plan(plannerFor(tree.open(), tree.open().inventory({ project: tree.project })), {
      type: 'set-state',
      state: 'off',
      names: ['a'],
      layer: 'local',
    });
    const prepared = prepareSetKeys(change.operations[0]);
    const history = new History(tree.path('data'));
    history.begin(
      history.newRecord({ project: tree.project, summary: change.summary, reload: '', steps: [prepared.step] }),
    );
    return prepared;
  }
  const leaveTemporary = (tree, { step }) => {
    addExclusion(step.exclusion);
    tree.write({ 'home/repo/.claude/.settings.local.json.skillscope-00': '{"ski' });
  };

  test.each([
    ['once it is recorded', () => {}],
    ['while git is told', (tree) => tree.write({ 'home/repo/.git/info/.exclude.skillscope-00': '' })],
    ['once git is told', (_, { step }) => addExclusion(step.exclusion)],
    ['while the file is written', leaveTemporary],
    ['once the file is written', (_, { perform }) => perform()],
  ])('a change that stopped %s is rolled back', async (_, getThisFar) => {
    const tree = scratch();
    const before = tree.picture();
    getThisFar(tree, begin(tree));
    expect(await tree.open().recover()).toContain('is taken back');
    expect(tree.picture()).toEqual(before);
    expect(fs.readdirSync(tree.path('data/history'))).toEqual([]);
  });

  test.each([
    ['once it is recorded', () => {}],
    ['once the file is removed', (tree) => fs.rmSync(tree.path(LOCAL))],
    ['once all is reverted', (_, step) => prepareSetKeysRevert(step)()],
  ])('an undo that stopped %s is finished', async (_, getThisFar) => {
    const tree = scratch();
    const before = tree.picture();
    await tree.set('off', ['a']);
    const record = { ...tree.json('data/history/1.json'), undone: true };
    new History(tree.path('data')).begin(record);
    getThisFar(tree, record.steps[0]);
    await tree.open().recover();
    expect(tree.picture()).toEqual(before);
    expect(tree.history()).toMatchObject([{ id: 1, undone: true }]);
  });

  test('a change that cannot be rolled back stays undoable', async () => {
    const tree = scratch();
    begin(tree).perform();
    tree.write({ [LOCAL]: '{"skillOverrides": {"a": "off"},}' });
    expect(await tree.open().recover()).toContain('stays in the history as change 1');
    tree.write({ [LOCAL]: overrides({ a: 'off' }) });
    await tree.undo();
    expect(tree.exists(LOCAL)).toBe(false);
    expect(tree.read(EXCLUDE)).not.toContain('.claude');
  });

  test("the dead process's lock expires, and the next write settles first", async () => {
    const tree = scratch();
    begin(tree).perform();
    fs.mkdirSync(tree.path('data/write.lock'));
    fs.utimesSync(tree.path('data/write.lock'), 0, 0);
    await tree.set('off', ['b']);
    expect(tree.json(LOCAL).skillOverrides).toEqual({ b: 'off' });
  });
});
