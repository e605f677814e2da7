import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { handToNobody, isRoot, NOBODY } from '../support/system.js';
import { writeTranscript } from '../support/transcript.js';
import { LOCAL, personal, USER } from '../terminal/command.js';
import { KINDS, rigFor } from './write-kinds.js';
import { rig } from './write-rig.js';

/** Both ways in answer with the message of a refusal, or with undefined. */
async function messageOfRoute(server, route, body) {
  const response = await server.api(route, body);
  const { message } = await response.json();
  expect([200, 409], message).toContain(response.status);
  return message;
}
async function messageOfCommand(tree, command) {
  const { code, err } = await tree.run(command);
  return code === 0 ? undefined : err.replace(/^skillscope: /, '');
}

describe('on a full disk', () => {
  /** Does what the message says, once there is room again. */
  async function followAdvice(tree, message) {
    if (message.includes('stays in the history')) await tree.undo();
    else if (message.includes('the next start')) expect(await tree.open().recover()).toContain('taken back');
    else expect(message).toMatch(/Nothing was (changed|written)/);
  }

  /** Fills the disks `within` at each step of `write` in turn, and returns the number of refusals. */
  async function fillAtEachStep(tree, within, write, isUndo) {
    let refusals = 0;
    for (let step = 1; ; step++) {
      if (isUndo && tree.standing() === tree.before.changes) await tree.change(tree.intent);
      tree.arm({ type: 'full', step, within });
      const message = await write();
      const hasStruck = tree.hasStruck();
      tree.arm();

      if (message) {
        refusals++;
        expect(message).toMatch(/^Cannot (write|keep the history in) \/\S+: the disk is full\./);
        expect(message).not.toContain('.skillscope-');
        await followAdvice(tree, message);
      }
      const isTakenBack = isUndo ? !message?.includes('Nothing was') : message !== undefined;
      expect(tree.state(), `step ${step}: ${message}`).toEqual(isTakenBack ? tree.before : tree.after);
      expect(tree.leftovers()).toEqual([]);
      if (!isTakenBack) await tree.undo();
      if (!hasStruck) return refusals;
    }
  }

  test.each(KINDS)('$name and its undo lose nothing, whichever disk it is', async (kind) => {
    const tree = await rigFor(kind);
    const server = await tree.serve();
    const change = () => messageOfRoute(server, 'changes', { intent: tree.intent });
    const undo = () => messageOfRoute(server, 'undo', {});
    for (const within of [[tree.home], [tree.dataDir], [tree.home, tree.dataDir]]) {
      expect(await fillAtEachStep(tree, within, change, false)).toBeGreaterThan(0);
      const refusedUndos = await fillAtEachStep(tree, within, undo, true);
      // An undo that only removes needs no room among the user's files.
      if (within.includes(tree.dataDir)) expect(refusedUndos).toBeGreaterThan(0);
    }
  });

  test('the terminal says the same', async () => {
    const kind = KINDS.find(({ name }) => name === 'an edit, a move and a key');
    const tree = await rigFor(kind);
    const rename = () => messageOfCommand(tree, kind.command(tree));
    expect(await fillAtEachStep(tree, [tree.home, tree.dataDir], rename, false)).toBeGreaterThan(3);
  });

  test('the old token stays when a new one does not fit', async () => {
    const tree = rig(personal('a'));
    const file = `${tree.dataDir}/token`;
    fs.writeFileSync(file, 'the old token');
    tree.arm({ type: 'full', step: 1, within: [tree.dataDir] });
    expect(await messageOfCommand(tree, ['--new-token', '--no-open', '--port', '0'])).toContain(
      `Cannot keep the token in ${file}: the disk is full`,
    );
    expect(fs.readFileSync(file, 'utf8')).toBe('the old token');
    expect(tree.leftovers()).toEqual([]);
  });

  test('reading goes on without the cache', async () => {
    const tree = rig(personal('a'));
    writeTranscript(tree, ['- a: About a.']);
    tree.arm({ type: 'full', step: 2, within: [tree.dataDir] });
    expect(await tree.run(['fit'])).toMatchObject({ code: 0, err: '' });
    expect(tree.hasStruck()).toBe(true);
    expect(fs.readdirSync(`${tree.dataDir}/cache`)).toEqual([]);
  });
});

test('what is read-only is named in the terminal and in the API, and nothing is left behind', async () => {
  const tree = rig({ ...personal('a'), [USER]: '{}', 'home/repo/.claude/keep': '' });
  await tree.change({ type: 'pin', name: 'a', isPinned: true });
  const server = await tree.serve();
  if (isRoot) handToNobody(tree);
  tree.arm({ type: 'unprivileged', user: NOBODY });

  const set = (layer) => [
    ['set', 'off', 'a', '--layer', layer],
    { type: 'set-state', state: 'off', names: ['a'], layer },
  ];
  const folder = tree.path('home/.claude/skills/a');
  const archive = [['archive', folder], { type: 'archive', ids: [`${folder}/SKILL.md`] }];
  const { dataDir, path } = tree;
  for (const [locked, [command, intent], expected] of [
    [path(USER), set('user'), `${path(USER)} is read-only`],
    [path('home/repo/.claude'), set('local'), `Cannot write ${path(LOCAL)}: permission denied`],
    [
      path('home/repo/.git/info'),
      set('local'),
      `Cannot write ${path('home/repo/.git/info/exclude')}: permission denied`,
    ],
    [path('home/.claude/skills'), archive, `${path('home/.claude/skills')} is read-only`],
    [`${dataDir}/history`, set('user'), `Cannot write ${dataDir}/history/pending.json: permission denied`],
    [dataDir, set('user'), `Cannot keep the history in ${dataDir}: permission denied`],
  ]) {
    const [before, { mode }] = [tree.picture(), fs.statSync(locked)];
    fs.chmodSync(locked, mode & ~0o222);
    const messages = await Promise.all([
      messageOfCommand(tree, command),
      messageOfRoute(server, 'changes', { intent }),
    ]).finally(() => fs.chmodSync(locked, mode));
    for (const message of messages) expect(message).toMatch(/Nothing was (changed|written)/);
    for (const message of messages) expect(message).toContain(expected);
    expect(tree.picture()).toEqual(before);
    expect(tree.leftovers()).toEqual([]);
  }
});
