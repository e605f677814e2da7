import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LOCAL, overrides, PLUGIN, personal, SECRET, scratch, skill, TEAM, USER } from '../../test/scratch.js';
import { redoChange } from '../intents.ts';
import { writerOf } from '../writing.ts';

const MINE = 'home/.claude/skills';
const idOf = (tree, name) => tree.inventory().skills.find((found) => found.name === name)?.id ?? name;
const rename = (tree, from, name) => tree.change({ type: 'rename', id: idOf(tree, from), name });
const pin = (tree, name, isPinned = true) => tree.change({ type: 'pin', name, isPinned });
const copy = (tree) => tree.change({ type: 'transfer', id: idOf(tree, 'a'), to: 'project', keepsOriginal: true });
const repair = (tree) => tree.change({ type: 'repair-settings', file: tree.path(TEAM) });

function edit(tree, name, change) {
  const base = fs.readFileSync(idOf(tree, name), 'utf8');
  return tree.change({ type: 'save', id: idOf(tree, name), base, text: change(base) });
}

async function expectRefusal(tree, act, cause) {
  const before = tree.picture();
  await expect(act()).rejects.toThrow(cause);
  expect(tree.picture()).toEqual(before);
}

describe('redo', () => {
  const CHANGES = {
    'a state': (tree) => tree.set('off', ['a']),
    'an edit': (tree) => edit(tree, 'a', (text) => `${text}More.\n`),
    'a new skill': (tree) =>
      tree.change({ type: 'create', to: 'project', name: 'n', description: 'N.', whenToUse: '' }),
    'a rename': (tree) => rename(tree, 'a', 'z'),
    'a copy': copy,
    'an archiving': (tree) => tree.change({ type: 'archive', ids: [idOf(tree, 'a')] }),
    'a repair': repair,
  };
  const files = { ...PLUGIN, [`${MINE}/a/SKILL.md`]: skill('A.', 'name: a'), [TEAM]: '{ "model": "opus", }' };

  test.each(Object.keys(CHANGES))('brings back %s under its own id, time after time', async (kind) => {
    const tree = scratch(files);
    const before = tree.picture();
    await CHANGES[kind](tree);
    const after = tree.picture();
    for (let round = 0; round < 2; round++) {
      await tree.undo();
      expect(tree.picture()).toEqual(before);
      expect(await redoChange(tree.open(), tree.project, undefined, true)).toMatchObject({ id: 1, undone: true });
      expect(tree.picture()).toEqual(before);
      expect(await tree.redo()).toMatchObject({ id: 1, undone: false });
      expect(tree.picture()).toEqual(after);
    }
    expect(tree.history()).toMatchObject([{ id: 1, undone: false }]);
  });

  test('says so if a later archiving has taken the place of an undone one', async () => {
    const tree = scratch(personal('a', 'b'));
    await tree.change({ type: 'archive', ids: [idOf(tree, 'a')] });
    await tree.undo();
    await tree.change({ type: 'archive', ids: [idOf(tree, 'b')] });
    await expectRefusal(tree, () => tree.redo(1), 'a later archiving has taken its place in the archive');
    await tree.undo();
    expect(await tree.redo(1)).toMatchObject({ id: 1, undone: false });
  });

  test('goes forwards in the order in which undo went back', async () => {
    const tree = scratch();
    for (const state of ['off', 'on', 'name-only']) await tree.set(state, ['a']);
    const ids = [];
    for (const act of ['undo', 'undo', 'undo', 'redo', 'redo', 'undo', 'redo', 'redo'])
      ids.push((await tree[act]()).id);
    expect(ids).toEqual([3, 2, 1, 1, 2, 2, 2, 3]);
    await expect(tree.redo()).rejects.toThrow('nothing to redo');
    await expect(tree.redo(3)).rejects.toThrow('is not undone');
  });

  test('needs the id after a new change, and is then the first to be undone', async () => {
    const tree = scratch();
    await tree.set('off', ['a']);
    await tree.undo();
    await tree.set('off', ['b']);
    await expect(tree.redo()).rejects.toThrow('Change 1 was undone before');
    await tree.redo(1);
    expect(tree.json(LOCAL).skillOverrides).toEqual({ a: 'off', b: 'off' });
    expect((await tree.undo()).id).toBe(1);
  });

  test('keeps edits elsewhere, and overwrites none', async () => {
    const tree = scratch({ [`${MINE}/a/SKILL.md`]: `${skill('A.')}1\n2\n3\n4\n5\n` });
    await edit(tree, 'a', (text) => text.replace('5', 'five'));
    await tree.undo();
    const file = `${MINE}/a/SKILL.md`;
    const original = tree.read(file);
    tree.write({ [file]: original.replace('5', 'V') });
    await expectRefusal(tree, tree.redo, 'has been changed since');
    tree.write({ [file]: original.replace('A.', 'B.') });
    await tree.redo();
    expect(tree.read(file)).toBe(original.replace('A.', 'B.').replace('5', 'five'));
  });

  test('does not overwrite a state that was set since', async () => {
    const tree = scratch();
    await tree.set('off', ['a']);
    await tree.undo();
    tree.write({ [LOCAL]: overrides({ a: 'name-only' }) });
    await expectRefusal(tree, tree.redo, 'has been changed since');
  });

  test('keeps a settings.local.json that it has to create out of git status', async () => {
    const tree = scratch();
    for (const name of ['a', 'b']) await tree.set('off', [name]);
    for (const id of [2, 1]) await tree.undo(id);
    await tree.redo(2);
    expect(tree.json(LOCAL).skillOverrides).toEqual({ b: 'off' });
    expect(tree.git('home/repo', 'status', '--porcelain')).toBe('');
  });
});

describe('a change that a later one builds on is not undone first', () => {
  const swap = (from, to) => (tree) => edit(tree, 'a', (text) => text.replace(from, to));
  const set = (state) => (tree) => tree.set(state, ['a']);
  const renaming = (from, to) => (tree) => rename(tree, from, to);
  test.each([
    ['a state', [set('off'), set('on'), set('off')]],
    ['a line', [swap('About', 'On'), swap('On a', 'About a'), swap('About', 'On')]],
    ['a pin', [true, false, true].map((isPinned) => (tree) => pin(tree, 'a', isPinned))],
    ['a name', [renaming('a', 'x'), renaming('x', 'y'), renaming('y', 'x')]],
  ])('%s that went there, back and there again', async (_, changes) => {
    const tree = scratch();
    const before = tree.picture();
    for (const change of changes) await change(tree);
    await expectRefusal(tree, () => tree.undo(1), /change [23] .* builds on it/);
    for (const id of [3, 2, 1]) expect((await tree.undo()).id).toBe(id);
    expect(tree.picture()).toEqual(before);
  });

  test('other pins do not build on one', async () => {
    const tree = scratch();
    for (const name of ['a', 'b', 'c']) await pin(tree, name);
    for (const id of [1, 2]) await tree.undo(id);
    await tree.redo(1);
    expect(tree.read('data/pinned.jsonl').match(/(?<="name":")\w/g)).toEqual(['c', 'a']);
  });
});

describe('a change that cannot be undone', () => {
  async function stuck() {
    const tree = scratch();
    for (const name of ['a', 'b']) await tree.set('off', [name]);
    tree.write({ [LOCAL]: overrides({ a: 'off', b: 'name-only' }) });
    await expectRefusal(tree, tree.undo, /changed again since.*next undo takes back change 1/);
    return tree;
  }

  test('says so once, and does not block the earlier ones', async () => {
    const tree = await stuck();
    expect(writerOf(tree.open()).nextChanges(tree.project).undo.id).toBe(1);
    await tree.undo();
    expect(tree.json(LOCAL).skillOverrides).toEqual({ b: 'name-only' });
    await expectRefusal(tree, tree.undo, 'changed again since');
  });

  test('comes first again once the cause is gone', async () => {
    const tree = await stuck();
    tree.write({ [LOCAL]: overrides({ a: 'off', b: 'off' }) });
    expect((await tree.undo()).id).toBe(2);
  });

  test('nor does one that another project has built on', async () => {
    const tree = scratch({ ...personal('a', 'b'), 'home/other/readme': '' });
    for (const name of ['a', 'b']) await tree.set('off', [name], { layer: 'user' });
    await tree.set('on', ['b'], { layer: 'user', project: tree.path('home/other') });
    await expectRefusal(tree, tree.undo, 'change 3');
    await tree.undo();
    expect(tree.json(USER).skillOverrides).toEqual({ b: 'on' });
  });
});

describe('a move records what it moved', () => {
  function replace(tree, name, description) {
    fs.rmSync(tree.path(`${MINE}/${name}`), { recursive: true });
    tree.write({ [`${MINE}/${name}/SKILL.md`]: skill(description) });
  }

  test('another skill at its path is neither moved back nor moved again', async () => {
    const tree = scratch();
    await rename(tree, 'a', 'z');
    replace(tree, 'z', 'A stranger.');
    await expectRefusal(tree, tree.undo, 'no longer what was moved');

    await rename(tree, 'b', 'y');
    await tree.undo();
    replace(tree, 'b', 'A stranger.');
    await expectRefusal(tree, tree.redo, 'no longer what was moved');
  });

  test('the same skill is moved back after a checkout has made it anew', async () => {
    const tree = scratch();
    await rename(tree, 'a', 'z');
    replace(tree, 'z', 'About a.');
    await tree.undo();
    expect(tree.exists(`${MINE}/a/SKILL.md`)).toBe(true);
  });
});

describe('undo of a copy', () => {
  const COPY = 'home/repo/.claude/skills/a';
  async function copiedClone() {
    const tree = scratch();
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) tree.git(`${MINE}/a`, ...args);
    await copy(tree);
    return tree;
  }

  test('is not stopped by git status, or by what running it leaves', async () => {
    const tree = await copiedClone();
    const index = () => fs.readFileSync(tree.path(`${COPY}/.git/index`));
    const before = index();
    tree.git(COPY, 'status');
    expect(index()).not.toEqual(before);
    tree.write({ [`${COPY}/__pycache__/run.pyc`]: '' });
    await tree.undo();
    expect(tree.exists(COPY)).toBe(false);
  });

  test('is stopped by a commit in it', async () => {
    const tree = await copiedClone();
    tree.git(COPY, 'commit', '--allow-empty', '-m', 'Mine');
    await expectRefusal(tree, tree.undo, 'has been changed since');
  });

  test('removes a copy of a read-only skill', async () => {
    const tree = scratch();
    fs.chmodSync(tree.path(`${MINE}/a/SKILL.md`), 0o444);
    fs.chmodSync(tree.path(`${MINE}/a`), 0o555);
    const before = tree.picture();
    await copy(tree);
    expect(fs.statSync(tree.path(COPY)).mode & 0o777).toBe(0o555);
    await tree.undo();
    expect(tree.picture()).toEqual(before);
    fs.chmodSync(tree.path(`${MINE}/a`), 0o755);
  });
});

describe('undo of a repair, once another key has changed', () => {
  const BROKEN = `// Top
{
  // Who may see this
  "env": { "KEY": "${SECRET}" }, // inline
  "model": "opus",
  "skillOverrides": { "a": "disabled", },
  "cleanupPeriodDays": 3, /* last */
}
`;

  test('puts the faults back where they were, and keeps that key', async () => {
    const tree = scratch({ ...personal('a'), [TEAM]: BROKEN });
    await repair(tree);
    const change = (text) => text.replace('"opus"', '"claude-sonnet-4-5"');
    const repaired = change(tree.read(TEAM));
    tree.write({ [TEAM]: repaired });
    await tree.undo();
    expect(tree.read(TEAM)).toBe(change(BROKEN));
    expect(tree.read('data/history/1.json')).not.toContain(SECRET);
    await tree.redo();
    expect(tree.read(TEAM)).toBe(repaired);
    expect(tree.read('data/history/1.json')).not.toContain(SECRET);
  });

  test('loses nothing of a file that is now on one line', async () => {
    const tree = scratch({ ...personal('a'), [TEAM]: BROKEN });
    await repair(tree);
    const settings = { language: 'fr', ...tree.json(TEAM) };
    tree.write({ [TEAM]: JSON.stringify(settings) });
    await tree.undo();
    await repair(tree);
    expect(tree.json(TEAM)).toEqual(settings);
  });

  test('is refused if the repaired value is the one that changed', async () => {
    const tree = scratch({ ...personal('a'), [TEAM]: BROKEN });
    await repair(tree);
    tree.write({ [TEAM]: tree.read(TEAM).replace('"off"', '"on"') });
    await expectRefusal(tree, tree.undo, 'changed again since');
  });
});

test('a key is put back into a file that an earlier undo removed for being empty', async () => {
  const tree = scratch();
  const before = tree.picture();
  for (const [state, name] of [
    ['off', 'a'],
    ['off', 'b'],
    ['inherit', 'b'],
  ])
    await tree.set(state, [name]);
  for (const id of [1, 3]) await tree.undo(id);
  expect(tree.json(LOCAL).skillOverrides).toEqual({ b: 'off' });
  expect(tree.git('home/repo', 'status', '--porcelain')).toBe('');
  await tree.undo();
  expect(tree.picture()).toEqual(before);
});

test('after any changes, undos and redos in any order, plain undo leads back to the start', async () => {
  const name = fc.constantFrom('a', 'b', 'z');
  const id = fc.integer({ min: 1, max: 5 });
  const action = fc.oneof(
    fc.tuple(fc.constantFrom('off', 'on', 'inherit'), name).map(
      ([state, one]) =>
        (tree) =>
          tree.set(state, [one]),
    ),
    fc.tuple(name, name).map(
      ([from, to]) =>
        (tree) =>
          rename(tree, from, to),
    ),
    fc.tuple(name, fc.boolean()).map(
      ([one, isPinned]) =>
        (tree) =>
          pin(tree, one, isPinned),
    ),
    name.map((one) => (tree) => tree.change({ type: 'archive', ids: [idOf(tree, one)] })),
    id.map((one) => (tree) => tree.undo(one)),
    id.map((one) => (tree) => tree.redo(one)),
    fc.constantFrom('undo', 'redo').map((act) => (tree) => tree[act]()),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 6, maxLength: 14 }), async (actions) => {
      const tree = scratch(personal('a', 'b'));
      const before = tree.picture();
      for (const act of actions) await act(tree).catch((error) => expect(error.name, error.stack).toBe('Refusal'));
      for (const { undone } of tree.history()) if (!undone) await tree.undo();
      expect(tree.picture()).toEqual(before);
    }),
    { seed: 1, numRuns: 40 },
  );
});
