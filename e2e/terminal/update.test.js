import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { makeRepository, packOf, serveRepositories } from '../support/sources.js';
import { skill, terminal } from './command.js';

const LOCK = 'home/.agents/.skill-lock.json';
const MINE = 'home/.agents/skills/one';
const THEIRS = 'skills/one';

const one = (lines, fields = '', description = 'About one.') =>
  skill(description, `name: one${fields}`, lines.split(' ').join('\n\n'));

/** `from` gives what to install from, and is the repository's URL by default. */
async function setUp(files = {}, from = (source) => source.url) {
  const tree = terminal({});
  const source = makeRepository(tree, 'team/kit', { ...packOf('two'), [`${THEIRS}/SKILL.md`]: one('a b c'), ...files });
  async function ok(...args) {
    const { code, out, err } = await tree.run(args);
    expect({ code, err }).toEqual({ code: 0, err: '' });
    return out;
  }
  const outcomesOf = ({ packs }) =>
    Object.fromEntries(packs.flatMap(({ skills }) => skills.map(({ name, outcome }) => [name, outcome])));
  const update = async (...args) => outcomesOf(JSON.parse(await ok('update', '--yes', '--json', ...args)));
  function editLock(edit) {
    const lock = tree.json(LOCK);
    edit(lock.skills);
    tree.write({ [LOCK]: { json: lock } });
  }
  /** Leaves only what the `skills` CLI would have recorded. */
  function forget() {
    fs.rmSync(tree.path('data'), { recursive: true });
    editLock((entries) => {
      for (const entry of Object.values(entries)) delete entry.commit;
    });
  }
  await ok('add', await from(source, tree), '--scope', 'user', '--yes');
  return { ...tree, source, ok, update, outcomesOf, editLock, forget };
}

test('edits outlast three updates, each of which undo and redo repeat exactly', async () => {
  const tree = await setUp({
    [`${THEIRS}/gone.md`]: 'Gone.',
    [`${THEIRS}/unwanted.md`]: 'Unwanted.',
    [`${THEIRS}/docs`]: 'A file.',
    [`${THEIRS}/data/a`]: 'In a folder.',
    [`${THEIRS}/run.sh`]: 'echo 1\n',
    [`${THEIRS}/logo.png`]: Buffer.from([0, 255, 1]),
  });
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  tree.write({
    [`${MINE}/SKILL.md`]: crlf(one('MINE b c')),
    [`${MINE}/.env`]: 'SECRET=1',
    [`${MINE}/link`]: { symlink: '.env' },
    [`${MINE}/node_modules/x/index.js`]: '',
  });
  fs.rmSync(tree.path(`${MINE}/unwanted.md`));
  fs.chmodSync(tree.path(`${MINE}/run.sh`), 0o700);
  tree.source.commit({ [`${THEIRS}/docs`]: null, [`${THEIRS}/data`]: null, [`${THEIRS}/gone.md`]: null });

  for (const turn of [2, 3, 4]) {
    const commit = tree.source.commit({
      [`${THEIRS}/SKILL.md`]: one(`a b c${turn}`),
      [`${THEIRS}/docs/a.md`]: 'In a folder.',
      [`${THEIRS}/data`]: 'A file.',
      [`${THEIRS}/run.sh`]: `echo ${turn}\n`,
      [`${THEIRS}/logo.png`]: Buffer.from([0, 255, turn]),
    });
    const before = tree.picture();
    expect(await tree.update()).toEqual({ one: 'merged', two: 'up-to-date' });
    expect(tree.read(`${MINE}/SKILL.md`)).toBe(crlf(one(`MINE b c${turn}`)));
    expect(fs.readdirSync(tree.path(MINE)).join(' ')).toBe('.env SKILL.md data docs link logo.png node_modules run.sh');
    expect([...fs.readFileSync(tree.path(`${MINE}/logo.png`))]).toEqual([0, 255, turn]);
    expect(tree.read(`${MINE}/run.sh`)).toBe(`echo ${turn}\n`);
    expect(fs.statSync(tree.path(`${MINE}/run.sh`)).mode & 0o777).toBe(0o700);
    expect(tree.json(LOCK).skills).toMatchObject({ one: { commit }, two: { commit } });

    const after = tree.picture();
    await tree.ok('undo');
    expect(tree.picture()).toEqual(before);
    await tree.ok('redo');
    expect(tree.picture()).toEqual(after);
  }
  expect(await tree.update()).toEqual({ one: 'up-to-date', two: 'up-to-date' });
}, 60_000);

test('new rights and descriptions come before the diff, and nothing is written or added unasked', async () => {
  const tree = await setUp();
  tree.source.commit({
    ...packOf('three'),
    'skills/two': null,
    [`${THEIRS}/SKILL.md`]: one('a b NEW', '\nallowed-tools: Bash', 'Other words.'),
    [`${THEIRS}/scripts/go.sh`]: 'echo go\n',
  });
  const before = tree.picture();
  const out = await tree.ok('update', 'kit', '--dry-run');
  expect(out).toMatch(/New rights.*- Bash.*scripts\/go\.sh.*Changed descriptions.*\+Other words\..*Diff.*\+NEW/s);
  expect(await tree.run(['update'])).toMatchObject({ code: 1, err: expect.stringContaining('--yes') });
  expect(tree.picture()).toEqual(before);

  expect(await tree.update()).toEqual({ one: 'updated', two: 'gone' });
  expect(Object.keys(tree.json(LOCK).skills)).toEqual(['one', 'two']);
  await tree.paste(`${/To add one: (.*)/.exec(out)[1]} --yes`);
  expect(fs.readdirSync(tree.path('home/.claude/skills'))).toEqual(['one', 'three', 'two']);
});

test('a collision waits for a choice, while the rest is updated', async () => {
  const tree = await setUp();
  tree.write({ [`${MINE}/SKILL.md`]: one('MINE b c') });
  tree.source.commit({ [`${THEIRS}/SKILL.md`]: one('THEIRS b c'), [`${THEIRS}/x.md`]: '', 'skills/two/x.md': '' });
  const entry = tree.json(LOCK).skills.one;
  expect(await tree.update()).toEqual({ one: 'collides', two: 'updated' });
  expect([tree.json(LOCK).skills.one, fs.readdirSync(tree.path(MINE))]).toEqual([entry, ['SKILL.md']]);
  expect(tree.read(`${MINE}/SKILL.md`)).toBe(one('MINE b c'));

  const before = tree.picture();
  expect((await tree.update('--take-theirs', 'one')).one).toBe('took-theirs');
  expect(tree.read('home/.claude/skills/one/SKILL.md')).toBe(one('THEIRS b c'));
  expect(tree.read('data/skillscope/archive/1/files/one/SKILL.md')).toBe(one('MINE b c'));
  await tree.ok('undo');
  expect(tree.picture()).toEqual(before);

  expect((await tree.update('--keep-mine', 'one')).one).toBe('kept-mine');
  tree.source.commit({ [`${THEIRS}/SKILL.md`]: one('THEIRS b LATER') });
  expect((await tree.update()).one).toBe('merged');
  expect(tree.read(`${MINE}/SKILL.md`)).toBe(one('MINE b LATER'));
}, 60_000);

test('one field added on both sides is a collision, although the lines merge', async () => {
  const tree = await setUp();
  tree.write({ [`${MINE}/SKILL.md`]: one('a b c').replace('---\n', '---\nmodel: opus\n') });
  tree.source.commit({ [`${THEIRS}/SKILL.md`]: one('a b c', '\nmodel: haiku') });
  expect((await tree.update()).one).toBe('collides');
});

test('a skill is followed when it moves in its source and is renamed here', async () => {
  const tree = await setUp();
  await tree.ok('rename', tree.path('home/.claude/skills/one'), 'uno');
  tree.source.commit({ [THEIRS]: null, 'skills/more/first/SKILL.md': one('a b NEW', '\nmodel: opus') });
  const report = await tree.runJson(['update', '--yes']);
  expect([tree.outcomesOf(report).uno, report.packs[0].newSkills]).toEqual(['updated', []]);
  expect(tree.read('home/.claude/skills/uno/SKILL.md')).toMatch(/name: uno\nmodel: opus.*NEW/s);
  expect(tree.json(LOCK).skills.uno.skillPath).toBe('skills/more/first/SKILL.md');
});

test.each(['a content hash', 'a tree id'])(
  'the base of a plain copy with only %s is found in the history',
  async (kind) => {
    const tree = await setUp(
      { [`${THEIRS}/metadata.json`]: '{}', [`${THEIRS}/out`]: { symlink: '/nowhere' } },
      async (source, own) => {
        if (kind === 'a content hash') return source.url;
        onTestFinished((await serveRepositories(own)).close);
        return 'team/kit';
      },
    );
    const treeId = () => tree.source.git('rev-parse', `HEAD:${THEIRS}`);
    tree.forget();
    expect(tree.json(LOCK).skills.one.skillFolderHash === treeId()).toBe(kind === 'a tree id');
    fs.rmSync(tree.path('home/.claude/skills/one'));
    fs.renameSync(tree.path(MINE), tree.path('home/.claude/skills/one'));
    tree.write({ 'home/.claude/skills/one/SKILL.md': one('MINE b c') });
    for (const text of ['a b2 c', 'a b2 c3']) tree.source.commit({ [`${THEIRS}/SKILL.md`]: one(text) });

    expect((await tree.update()).one).toBe('merged');
    expect([tree.read('home/.claude/skills/one/SKILL.md'), tree.exists(MINE)]).toEqual([one('MINE b2 c3'), false]);
    expect(tree.json(LOCK).skills.one.skillFolderHash).toMatch(kind === 'a tree id' ? treeId() : /^\w{64}$/);
    expect((await tree.update()).one).toBe('up-to-date');
  },
);

test('without a history, an untouched skill is updated and an edited one waits', async () => {
  const tree = await setUp({ 'skills/two/metadata.json': '{}' }, (source) => source.path);
  tree.forget();
  fs.rmSync(`${tree.source.path}/.git`, { recursive: true });
  tree.write({
    [`${MINE}/SKILL.md`]: one('MINE b c'),
    [`sources/team/kit/${THEIRS}/SKILL.md`]: one('a b NEW'),
    'sources/team/kit/skills/two/new.md': '',
  });
  expect(await tree.update()).toEqual({ one: 'unknown-base', two: 'updated' });
  expect(tree.read(`${MINE}/SKILL.md`)).toBe(one('MINE b c'));
});

test("Claude Code's copy and that of other agents are both updated", async () => {
  const tree = await setUp();
  fs.rmSync(tree.path('home/.claude/skills/one'));
  tree.write({ 'home/.claude/skills/one/SKILL.md': one('MINE b c') });
  tree.source.commit({ [`${THEIRS}/SKILL.md`]: one('a b NEW') });
  await tree.update();
  expect(tree.read('home/.claude/skills/one/SKILL.md')).toBe(one('MINE b NEW'));
  expect(tree.read(`${MINE}/SKILL.md`)).toBe(one('a b NEW'));
});

test("files that are older than a teammate's lock entry are not taken for edits", async () => {
  const tree = await setUp();
  await tree.ok('add', tree.source.url, '--scope', 'project', '--yes');
  tree.source.commit({ [`${THEIRS}/SKILL.md`]: one('a b NEW') });
  await tree.update();
  const pulled = tree.read('home/repo/skills-lock.json');
  await tree.ok('undo');
  tree.write({ 'home/repo/skills-lock.json': pulled });
  await tree.update();
  expect(tree.read('home/repo/.claude/skills/one/SKILL.md')).toBe(one('a b NEW'));
});

test('a pinned tag is kept to', async () => {
  const tree = await setUp({}, (source) => source.git('tag', 'v1') || `${source.url}#v1`);
  tree.source.commit({ [`${THEIRS}/SKILL.md`]: one('a b NEW') });
  expect(await tree.update()).toEqual({ one: 'up-to-date', two: 'up-to-date' });
});

test('a source that fails, a clone and a pack of gh are reported, and the rest is updated', async () => {
  const tree = await setUp();
  const other = makeRepository(tree, 'absent', packOf('three'));
  await tree.ok('add', other.url, '--yes');
  fs.rmSync(other.path, { recursive: true });
  const cloned = makeRepository(tree, 'cloned', { 'SKILL.md': skill('Cloned.') });
  cloned.git('clone', '--quiet', cloned.url, tree.path('home/.claude/skills/cloned'));
  cloned.commit({ 'new.md': '' });
  tree.write({
    'home/.claude/skills/hub/SKILL.md': skill('Hub.', 'metadata:\n  github-repo: https://github.com/a/hub'),
  });
  tree.source.commit({ [`${THEIRS}/SKILL.md`]: one('a b NEW') });

  const { code, out } = await tree.run(['update', '--yes']);
  expect(code).toBe(1);
  for (const text of [/absent: Cannot fetch/, /cloned: .*git -C .* pull/, /a\/hub: .*gh skill update/])
    expect(out).toMatch(text);
  expect(tree.read(`${MINE}/SKILL.md`)).toBe(one('a b NEW'));
  expect(tree.exists('home/.claude/skills/cloned/new.md')).toBe(false);
});

const storedIn = (tree, folder) =>
  fs
    .readdirSync(tree.path(folder), { recursive: true, withFileTypes: true })
    .flatMap((entry) =>
      entry.isFile() ? fs.readFileSync(`${entry.parentPath ?? entry.path}/${entry.name}`, 'utf8') : [],
    )
    .join('');

test("another tool's credential is neither stored, shown nor moved, and undo keeps it while the lock file has it", async () => {
  const tree = await setUp({}, async (_, own) => {
    const server = await serveRepositories(own);
    onTestFinished(server.close);
    return server.urlOf('team/kit');
  });
  tree.editLock((entries) => {
    for (const entry of Object.values(entries))
      entry.source = entry.sourceUrl = `${entry.source.replace('://', '://me:SECRET@')}?token=SECRET`;
  });
  tree.source.commit({ [`${THEIRS}/SKILL.md`]: one('a b NEW') });
  const [before, path] = [tree.picture(), tree.path('home/.claude/skills/one')];
  for (const args of [
    ['update', '--yes'],
    ['rename', path, 'uno'],
    ['archive', path],
    ['move', path, '--to', 'project'],
  ]) {
    const out = await tree.ok(...args, '--json');
    const after = tree.picture();
    expect(out + storedIn(tree, 'data') + storedIn(tree, 'home/repo')).not.toContain('SECRET');
    await tree.ok('undo');
    await tree.ok('redo');
    expect(tree.picture()).toEqual(after);
    await tree.ok('undo');
    expect(tree.picture()).toEqual(before);
  }
  expect(await tree.ok('remove', 'kit', '--yes')).toContain('has a password or token');
  expect(storedIn(tree, 'data')).not.toContain('SECRET');
  await tree.ok('undo');
  expect(await tree.update()).toEqual({ one: 'updated', two: 'up-to-date' });
}, 60_000);

test.each([
  ['a read-only file', (file) => fs.chmodSync(file, 0o444)],
  ['a hard link', (file) => fs.linkSync(file, `${file}/../../../twin`.replace('/SKILL.md/..', ''))],
])('%s holds back only its skill', async (_, block) => {
  const tree = await setUp();
  block(tree.path(`${MINE}/SKILL.md`));
  tree.source.commit({ [`${THEIRS}/SKILL.md`]: one('a b NEW'), [`${THEIRS}/x.md`]: '', 'skills/two/x.md': '' });
  const entry = tree.json(LOCK).skills.one;
  const { code, out } = await tree.run(['update', '--yes', '--json']);
  expect([code, tree.outcomesOf(JSON.parse(out))]).toEqual([1, { one: 'unwritable', two: 'updated' }]);
  expect([tree.json(LOCK).skills.one, fs.readdirSync(tree.path(MINE))]).toEqual([entry, ['SKILL.md']]);
  expect(tree.exists('home/.claude/skills/two/x.md')).toBe(true);
});

test('a dry run keeps no copy, and old copies go unless undo or a merge needs them', async () => {
  const tree = await setUp({ [`${THEIRS}/gone.md`]: 'Gone.' });
  const kept = () =>
    ['pristine', 'replaced']
      .map((kind) => `data/skillscope/packs/${kind}`)
      .flatMap((folder) =>
        tree.exists(folder) ? fs.readdirSync(tree.path(folder)).map((name) => `${folder}/${name}`) : [],
      );
  tree.source.commit({ [`${THEIRS}/gone.md`]: null });
  const [before, installed] = [tree.picture(), kept()];
  await tree.ok('update', '--dry-run');
  expect(kept()).toEqual(installed);

  await tree.update();
  const needed = kept();
  const unused = [`pristine/${'a'.repeat(64)}`, `replaced/${'a'.repeat(16)}-1/old/x`];
  tree.write(Object.fromEntries(unused.map((path) => [`data/skillscope/packs/${path}`, ''])));
  for (const path of kept()) fs.utimesSync(tree.path(path), 0, 0);
  await tree.ok('remove', 'kit', '--yes');
  expect(kept()).toEqual(needed);
  await tree.ok('undo');
  await tree.ok('undo');
  expect(tree.picture()).toEqual(before);
});
