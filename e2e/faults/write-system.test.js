// Writes that meet what a real system has: other users' files, mounts, and a process that is put to sleep.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { folderOnOtherDisk, hasOtherDisk, isRoot, NOBODY } from '../support/system.js';
import { BIN } from '../support/tree.js';
import { overrides, personal, skill, terminal, USER } from '../terminal/command.js';
import { rig } from './write-rig.js';

const SKILLS = 'home/.claude/skills';
const SET_OFF = ['set', 'off', 'a', '--layer', 'user'];

describe.runIf(isRoot)('as a user without special rights', () => {
  test('a file with a foreign group is written, and keeps that group', async () => {
    const tree = terminal({ ...personal('a'), [USER]: '{ "model": "opus" }\n' });
    const user = tree.unprivileged();
    fs.chownSync(tree.path(USER), NOBODY, 12_345);
    expect(await tree.run(SET_OFF, user)).toMatchObject({ code: 0, err: '' });
    expect(tree.json(USER)).toEqual({ model: 'opus', skillOverrides: { a: 'off' } });
    expect(fs.statSync(tree.path(USER)).gid).toBe(12_345);
    await tree.run(['undo'], user);
    expect(tree.read(USER)).toBe('{ "model": "opus" }\n');
  });

  test.each([USER, 'home/.claude'])("a dry run already refuses when %s is another user's", async (path) => {
    const tree = terminal({ ...personal('a'), [USER]: '{}' });
    const user = tree.unprivileged();
    fs.chownSync(tree.path(path), 0, 0);
    const { err } = await tree.run([...SET_OFF, '--dry-run'], user);
    expect(err).toContain(`Cannot write ${tree.path(USER)}: permission denied`);
  });

  test.runIf(hasOtherDisk)('a skill that could not be removed is not moved to another disk', async () => {
    const tree = terminal({ ...personal('a'), [`${SKILLS}/a/.venv/python`]: '', [USER]: overrides({ a: 'off' }) });
    const options = { ...tree.unprivileged(), env: { XDG_DATA_HOME: folderOnOtherDisk() } };
    fs.chownSync(options.env.XDG_DATA_HOME, NOBODY, NOBODY);
    fs.chownSync(tree.path(`${SKILLS}/a/.venv`), 0, 0);
    const before = tree.picture();
    for (const flags of [['--dry-run'], []]) {
      const { err } = await tree.run(['archive', tree.path(`${SKILLS}/a`), ...flags], options);
      expect(err).toContain('.venv belongs to another user');
    }
    expect(tree.picture()).toEqual(before);
  });
});

describe.runIf(spawnSync('unshare', ['--mount', 'true']).status === 0)('with a bind mount', () => {
  /** Runs the command where `path` is a mount point, in a namespace of its own. */
  function runMounted(tree, path, args) {
    const command = [process.execPath, BIN, '--managed-dir', tree.path('managed'), ...args];
    const script = 'mount --bind "$0" "$0" && exec "$@"';
    return spawnSync('unshare', ['--mount', 'sh', '-c', script, tree.path(path), ...command], {
      cwd: tree.project,
      env: { ...tree.env, XDG_DATA_HOME: tree.path('data') },
      encoding: 'utf8',
    });
  }

  test.each([
    [USER, () => SET_OFF],
    [SKILLS, (tree) => ['archive', tree.path(`${SKILLS}/a`)]],
    ['home/.claude', (tree) => ['archive', tree.path(`${SKILLS}/a`)]],
  ])('at %s, a change and its undo work', (path, command) => {
    const tree = terminal({ ...personal('a'), [USER]: '{ "model": "opus" }\n' });
    const before = tree.picture();
    expect(runMounted(tree, path, command(tree))).toMatchObject({ status: 0, stderr: '' });
    expect(tree.inventory().typed('a')?.runsWhenTyped).toBeFalsy();
    expect(Object.keys(tree.picture()).join()).not.toContain('.skillscope-');
    expect(runMounted(tree, path, ['undo'])).toMatchObject({ status: 0, stderr: '' });
    expect(tree.picture()).toEqual(before);
  });
});

describe.runIf(hasOtherDisk)('in a move to another disk', () => {
  const archiving = () => {
    const tree = rig(personal('a'), { onOtherDisk: true });
    return { tree, command: ['archive', tree.path(`${SKILLS}/a`)] };
  };
  const at = (type, step) => ({ type, step, within: ['/'], except: ['write.lock', '.pending.json.'] });

  test('nothing but the skill is ever in the skills folder', async () => {
    for (let step = 1; ; step++) {
      const { tree, command } = archiving();
      const { code } = await tree.run(command, at('kill', step));
      expect(fs.readdirSync(tree.path(SKILLS)).join()).toMatch(/^a?$/);
      if (code === 0) return;
    }
  }, 60_000);

  test('a process that sleeps at any step while another takes over loses nothing', async () => {
    async function sleepAt(step) {
      const { tree, command } = archiving();
      tree.arm(at('suspend', step));
      let hasEnded = false;
      const running = tree.run(command).finally(() => {
        hasEnded = true;
      });
      await vi.waitUntil(() => hasEnded || (tree.hasStruck() && tree.suspendedId()), { timeout: 50_000 });
      if (hasEnded) return false;

      tree.expireLock();
      await tree.open().recover();
      process.kill(tree.suspendedId(), 'SIGCONT');
      await running;
      await tree.open().recover();
      const places = [tree.path(`${SKILLS}/a/SKILL.md`), `${tree.dataDir}/archive/1/files/a/SKILL.md`];
      const copies = places.filter((file) => fs.existsSync(file)).map((file) => fs.readFileSync(file, 'utf8'));
      expect(copies, `step ${step}`).toContain(skill('About a.'));
      return true;
    }
    const slept = await Promise.all(Array.from({ length: 22 }, (_, index) => sleepAt(index + 1)));
    expect([slept[0], slept.at(-1)]).toEqual([true, false]);
  }, 90_000);
});
