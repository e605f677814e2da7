import fs from 'node:fs';
import { expect, test } from 'vitest';
import { LOCAL, personal } from '../terminal/command.js';
import { KINDS, rigFor } from './write-kinds.js';
import { rig } from './write-rig.js';

/** Taking the lock and starting the record are the same for every kind, so only one test stops in them. */
const BOOKKEEPING = ['write.lock', '.pending.json.'];

const killAt = (step, except) => ({ type: 'kill', step, within: ['/'], except: ['/token', ...except] });

/** Resolves to whether the process lived to the end. */
async function survives(tree, command) {
  if (command) {
    const { code, err } = await tree.run(command);
    if (code) throw new Error(err);
    return code === 0;
  }
  const server = await tree.serve();
  const response = await server.api('changes', { intent: tree.intent }).catch(() => undefined);
  await server.stop();
  return response !== undefined;
}

function nextStart(tree) {
  tree.expireLock();
  return tree.open().recover();
}

async function killChange(kind) {
  const tree = await rigFor(kind);
  for (let step = 1; ; step++) {
    tree.arm(killAt(step, BOOKKEEPING));
    if (await survives(tree, kind.command?.(tree))) {
      expect(tree.state()).toEqual(tree.after);
      return step - 1;
    }
    expect(await nextStart(tree), `step ${step}`).toMatch(/interrupted while writing. This is taken back/);
    expect(tree.state(), `step ${step}`).toEqual(tree.before);
    expect(tree.leftovers()).toEqual([]);
  }
}

async function killUndo(kind) {
  const tree = await rigFor(kind);
  for (let step = 1; ; step++) {
    await tree.change(tree.intent);
    tree.arm(killAt(step, BOOKKEEPING));
    const lived = await survives(tree, ['undo']);
    if (!lived) expect(await nextStart(tree), `step ${step} of the undo`).toMatch(/This is taken back/);
    expect(tree.state(), `step ${step} of the undo`).toEqual(tree.before);
    expect(tree.leftovers()).toEqual([]);
    if (lived) return step - 1;
  }
}

test.each(KINDS)(
  'killed at any step, $name is rolled back, and its undo is finished',
  async (kind) => {
    const kills = await Promise.all([killChange(kind), killUndo(kind)]);
    expect(Math.min(...kills)).toBeGreaterThan(2);
  },
  120_000,
);

test('killed in its own bookkeeping, a change is whole or absent, and the next one is made', async () => {
  const outcomes = new Set();
  for (let step = 1; ; step++) {
    const tree = rig(personal('a', 'b'));
    tree.arm({ type: 'kill', step, within: [tree.dataDir] });
    if (await survives(tree, ['set', 'off', 'a'])) break;
    tree.expireLock();
    await tree.change({ type: 'set-state', state: 'off', names: ['b'], layer: 'local' });
    const names = Object.keys(tree.json(LOCAL).skillOverrides);
    expect(tree.standing()).toBe(names.length);
    expect(tree.leftovers()).toEqual([]);
    outcomes.add(names.join());
  }
  expect([...outcomes]).toEqual(['b', 'a,b']);
});

/** After two changes, `command` is killed just before it commits its record. */
async function crashed(command) {
  const tree = rig(personal('a', 'b', 'c'));
  for (const name of ['a', 'b']) await tree.change({ type: 'set-state', state: 'off', names: [name], layer: 'local' });
  const { code } = await tree.run(command, { type: 'kill', step: 1, within: ['history/2.json', 'history/3.json'] });
  expect(code).toBe(null);
  return tree;
}

test("set waits for a dead process's lock, and says what became of its change", async () => {
  const tree = await crashed(['set', 'off', 'c']);
  const threeSecondsAgo = new Date(Date.now() - 3000);
  fs.utimesSync(`${tree.dataDir}/write.lock`, threeSecondsAgo, threeSecondsAgo);
  expect(await tree.run(['set', 'on', 'a'])).toMatchObject({
    code: 0,
    err: expect.stringContaining('This is taken back: Set c to off'),
  });
  expect(tree.json(LOCAL).skillOverrides).toEqual({ a: 'on', b: 'off' });
});

test.each([
  [['set', 'off', 'c'], { a: 'off', b: 'off' }],
  [['undo'], { a: 'off' }],
])('undo after a crash in %j takes back that change and no earlier one', async (command, overrides) => {
  const tree = await crashed(command);
  tree.expireLock();
  expect((await tree.run(['undo'])).err).toContain('Undo again to take back the one before it');
  expect(tree.json(LOCAL).skillOverrides).toEqual(overrides);
  expect((await tree.run(['undo'])).code).toBe(0);
});
