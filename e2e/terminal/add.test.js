import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { makeRepository, packOf, serveRepositories } from '../support/sources.js';
import { BIN } from '../support/tree.js';
import { personal, skill, terminal } from './command.js';

const LOCKS = { user: 'home/.agents/.skill-lock.json', project: 'home/repo/skills-lock.json' };
const TOPS = { user: 'home', project: 'home/repo' };

function setUp(files = personal('mine'), pack = packOf('one', 'two')) {
  const tree = terminal(files);
  const source = makeRepository(tree, 'kit', pack);
  const ok = async (...args) => {
    const { code, out, err } = await tree.run(args);
    expect({ code, err }).toEqual({ code: 0, err: '' });
    return out;
  };
  const add = async (...args) => JSON.parse(await ok('add', source.url, '--yes', '--json', ...args));
  const names = () =>
    tree
      .inventory()
      .skills.flatMap(({ name, file }) => (file ? name : []))
      .sort();
  const locked = (scope = 'project') => Object.keys(tree.json(LOCKS[scope]).skills);
  return { ...tree, source, ok, add, names, locked };
}

test.each(['user', 'project'])(
  'an install for the %s is one change, which undo and redo repeat exactly',
  async (scope) => {
    const script = 'skills/one/scripts/run.sh';
    const tree = setUp(undefined, { ...packOf('one', 'two'), [script]: 'echo one\n' });
    fs.chmodSync(`${tree.source.path}/${script}`, 0o755);
    const commit = tree.source.commit();
    const before = tree.picture();
    await tree.add('--scope', scope, '--name-only');
    expect(fs.readlinkSync(tree.path(`${TOPS[scope]}/.claude/skills/one`))).toBe('../../.agents/skills/one');
    expect(fs.statSync(tree.path(`${TOPS[scope]}/.agents/${script}`)).mode & 0o100).toBe(0o100);
    expect(tree.json(LOCKS[scope]).skills.one).toMatchObject({ commit, skillPath: 'skills/one/SKILL.md' });
    expect(tree.inventory().skills.find(({ name }) => name === 'two').status).toBe('name-only');

    const after = tree.picture();
    expect(await tree.add('--scope', scope)).toMatchObject({
      id: null,
      skills: [{ outcome: 'installed' }, { outcome: 'installed' }],
    });
    await tree.ok('undo');
    expect(tree.picture()).toEqual(before);
    await tree.ok('redo');
    expect(tree.picture()).toEqual(after);
  },
);

test('without --yes it shows drops, clashes, findings and rights, and writes nothing', async () => {
  const pack = {
    ...packOf('mine'),
    'skills/risky/SKILL.md': skill('Long. '.repeat(60), 'name: risky\nallowed-tools: Bash\nuser_invocable: false'),
  };
  const tree = setUp(undefined, pack);
  const before = tree.picture();
  const env = { SLASH_COMMAND_TOOL_CHAR_BUDGET: '100' };
  const { code, out, err } = await tree.run(['add', tree.source.path], { env });
  expect(code).toBe(1);
  expect(err).toContain('--yes');
  expect(out).toMatch(/no description: .*risky/);
  expect(out).toMatch(/mine is also the name of .* The new skill loses/);
  expect(out).toMatch(/Findings\n.*user_invocable/);
  expect(out).toMatch(/What it can run\n {2}risky.*\n.*\n.*Bash/);
  expect(tree.picture()).toEqual(before);
});

test('a taken name is skipped, unless it is renamed or replaced', async () => {
  const tree = setUp(personal('one', 'Two'));
  const before = tree.picture();
  expect((await tree.add('--scope', 'user')).skills.map(({ outcome }) => outcome)).toEqual(['taken', 'taken']);
  expect(tree.picture()).toEqual(before);

  await tree.add('--scope', 'user', '--rename', 'one=uno', '--replace', 'two');
  expect(tree.names()).toEqual(['one', 'two', 'uno']);
  expect(tree.read('home/.claude/skills/uno/SKILL.md')).toContain('name: uno');
  expect((await tree.runJson(['restore'])).archived).toMatchObject([{ name: 'Two' }]);
  expect((await tree.add('--scope', 'user')).id).toBe(null);
  await tree.ok('undo');
  expect(tree.picture()).toEqual(before);

  await tree.add('--scope', 'user', '--skill', 'one', '--replace', 'one');
  const installed = tree.picture();
  await tree.add('--scope', 'user', '--skill', 'one', '--replace', 'one');
  await tree.ok('undo');
  expect(tree.picture()).toEqual(installed);
});

test('undo keeps what others added, and refuses to lose an edit', async () => {
  const tree = setUp();
  const { id } = await tree.add();
  const lock = tree.json(LOCKS.project);
  tree.write({ [LOCKS.project]: JSON.stringify({ ...lock, skills: { ...lock.skills, theirs: { source: 'a/b' } } }) });
  tree.write({ 'home/repo/.agents/skills/one/notes.md': 'Mine.' });
  expect((await tree.run(['undo'])).err).toContain('has been changed since');
  fs.rmSync(tree.path('home/repo/.agents/skills/one/notes.md'));
  await tree.ok('undo', String(id));
  expect(tree.locked()).toEqual(['theirs']);
  expect(tree.exists('home/repo/.agents')).toBe(false);
});

test('two packs undone in the order of their install leave nothing', async () => {
  const tree = setUp();
  const before = tree.picture();
  const ids = [(await tree.add('--skill', 'one')).id, (await tree.add('--skill', 'two')).id];
  for (const id of ids) await tree.ok('undo', String(id));
  expect(tree.picture()).toEqual(before);
});

test.each([
  ['a BOM and CRLF', '\uFEFF{\r\n\t"version": 1,\r\n\t"skills": {\r\n\t\t"z": {},\r\n\t\t"a": {}\r\n\t}\r\n}'],
  ['a layout by hand', '{ "version": 1,\n  "skills": { "z": { "source": "a/b" } }, "more": [1] }\n'],
])('a lock file with %s is edited, and restored byte for byte', async (_, text) => {
  const tree = setUp({ [LOCKS.project]: text });
  await tree.add();
  expect(JSON.parse(tree.read(LOCKS.project).trim()).skills).toMatchObject({ z: {}, one: {}, two: {} });
  await tree.ok('undo');
  expect(tree.read(LOCKS.project)).toBe(text);
});

test('a lock file that does not parse is refused and kept', async () => {
  const tree = setUp({ [LOCKS.project]: '{ "version": 1, }' });
  const before = tree.picture();
  expect((await tree.run(['add', tree.source.path, '--yes'])).err).toContain('a trailing comma');
  expect(tree.picture()).toEqual(before);
});

test('a skills folder that links to the shared one gets no links, even before that exists', async () => {
  const tree = setUp({ 'home/repo/.claude/skills': { symlink: '../.agents/skills' } });
  await tree.add();
  expect(tree.names()).toEqual(['one', 'two']);
  expect(fs.readdirSync(tree.path('home/repo/.agents'))).toEqual(['skills']);
});

test("a project's .agents that leads out of it needs confirming", async () => {
  const tree = setUp({ 'elsewhere/x': '', 'home/repo/.agents': { symlink: '../../elsewhere' } });
  expect((await tree.run(['add', tree.source.path, '--yes'])).err).toContain('--through-link');
  expect(fs.readdirSync(tree.path('elsewhere'))).toEqual(['x']);
});

test('remove archives files, links and entries, and restore and undo bring them back', async () => {
  const tree = setUp();
  await tree.add('--scope', 'user');
  const installed = tree.picture();
  await tree.ok('remove', 'kit', '--yes');
  expect([tree.names(), tree.locked('user'), fs.readdirSync(tree.path('home/.agents/skills'))]).toEqual([
    ['mine'],
    [],
    [],
  ]);
  await tree.ok('undo');
  expect(tree.picture()).toEqual(installed);
  await tree.ok('redo');
  for (const name of ['one', 'two']) await tree.ok('restore', name);
  expect(tree.picture()).toEqual(installed);
});

test('sync restores the recorded commit and lone links, past a source that fails', async () => {
  const tree = setUp();
  await tree.add();
  tree.source.commit({ 'skills/one/SKILL.md': skill('Newer.', 'name: one') });
  const lock = tree.json(LOCKS.project);
  const gone = { source: './gone', sourceType: 'local' };
  tree.write({ [LOCKS.project]: { json: { ...lock, skills: { gone, ...lock.skills } } } });
  const installed = tree.picture();
  for (const path of ['.claude', '.agents/skills/one']) fs.rmSync(tree.path(`home/repo/${path}`), { recursive: true });

  const { code, out } = await tree.run(['sync', '--yes', '--json']);
  expect([code, JSON.parse(out).skills.map(({ outcome }) => outcome)]).toEqual([1, ['failed', 'install', 'link']]);
  expect(tree.picture()).toEqual(installed);
});

test('sync says when a source no longer has the recorded content', async () => {
  const tree = setUp({ 'home/repo/kit/one/SKILL.md': skill('Old.', 'name: one') });
  await tree.ok('add', './kit', '--yes');
  expect(tree.json(LOCKS.project).skills.one.source).toBe('./kit');
  fs.rmSync(tree.path('home/repo/.agents'), { recursive: true });
  tree.write({ 'home/repo/kit/one/SKILL.md': skill('New.', 'name: one') });
  expect(await tree.ok('sync', '--yes')).toContain('one no longer has the hash');
  expect(tree.names()).toEqual(['one']);
});

test.each(['a link', 'a plain copy'])('rename, move and archive keep the lock files true for %s', async (layout) => {
  const body = `${skill('One.', 'name: one')}\nRun .claude/skills/one/run.sh\n`;
  const tree = setUp(undefined, { 'skills/one/SKILL.md': body, 'skills/one/run.sh': '' });
  await tree.add();
  if (layout === 'a plain copy') {
    fs.rmSync(tree.path('home/repo/.claude/skills/one'));
    fs.renameSync(tree.path('home/repo/.agents/skills/one'), tree.path('home/repo/.claude/skills/one'));
  }
  const installed = tree.picture();
  const expectSettled = async (...names) => {
    expect(tree.names()).toEqual(['mine', ...names]);
    expect(await tree.runJson(['sync', '--yes'])).toMatchObject({ id: null, skills: [] });
  };
  await tree.ok('rename', '.claude/skills/one', 'uno');
  expect(tree.read('home/repo/.claude/skills/uno/SKILL.md')).toMatch(/name: uno[\s\S]*Run \.claude\/skills\/uno\/run/);
  expect(tree.json(LOCKS.project).skills).toEqual({ uno: expect.objectContaining({ renamedFrom: 'one' }) });
  await expectSettled('uno');
  expect((await tree.add()).id).toBe(null);

  await tree.ok('move', '.claude/skills/uno', '--to', 'personal');
  expect([tree.locked(), tree.locked('user')]).toEqual([[], ['uno']]);
  expect(tree.exists('home/.agents/skills/uno')).toBe(layout === 'a link');
  await expectSettled('uno');

  await tree.ok('archive', tree.path('home/.claude/skills/uno'));
  await expectSettled();
  await tree.ok('restore', 'uno', '--to', 'project');
  expect([tree.locked(), tree.locked('user')]).toEqual([['uno'], []]);
  await expectSettled('uno');
  for (let turn = 0; turn < 4; turn++) await tree.ok('undo');
  expect(tree.picture()).toEqual(installed);
});

test('a file that is left out does not make an install look edited', async () => {
  const tree = setUp(undefined, { ...packOf('one'), 'skills/one/metadata.json': '{}' });
  await tree.add();
  const isModified = async () => (await tree.runJson(['packs'])).packs[0].skills[0].modified;
  expect(await isModified()).toBe(false);
  tree.write({ 'home/repo/.agents/skills/one/notes.md': 'Mine.' });
  expect(await isModified()).toBe(true);
});

test.each(['a URL', 'a folder'])('a renamed skill is still updated from %s, and restored', async (kind) => {
  const tree = setUp();
  await tree.ok('add', kind === 'a URL' ? tree.source.url : tree.source.path, '--yes');
  await tree.ok('rename', '.claude/skills/one', 'uno');
  tree.source.commit({ 'skills/one/notes.md': 'Newer.' });
  await tree.ok('update', '--yes');
  expect(tree.read('home/repo/.claude/skills/uno/notes.md')).toBe('Newer.');
  const updated = tree.picture();
  fs.rmSync(tree.path('home/repo/.agents'), { recursive: true });
  await tree.ok('sync', '--yes');
  expect([tree.names(), tree.picture()]).toEqual([['mine', 'two', 'uno'], updated]);
});

test('Ctrl+C during a fetch changes nothing', async () => {
  const tree = setUp();
  let child;
  const server = await serveRepositories(tree, { intercept: () => child.kill('SIGINT') });
  onTestFinished(server.close);
  const before = tree.picture();
  const env = { ...tree.env, XDG_DATA_HOME: tree.path('data') };
  child = spawn(process.execPath, [BIN, ...tree.flags, 'add', server.urlOf('kit'), '--yes'], { env, stdio: 'ignore' });
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(tree.picture()).toEqual(before);
  expect(fs.readdirSync(tree.path('data/skillscope/packs/fetched'))).toEqual([]);
});

test('a folder gives its commit only to the skills that are as committed', async () => {
  const tree = setUp(undefined, { ...packOf('added', 'clean', 'deleted', 'edited'), 'skills/deleted/x.md': '' });
  const commits = async () => {
    await tree.ok('add', tree.source.path, '--yes');
    const found = Object.values(tree.json(LOCKS.project).skills).map(({ commit }) => commit);
    await tree.ok('undo');
    return found;
  };
  tree.write({
    'sources/kit/skills/added/x.md': '',
    'sources/kit/skills/edited/SKILL.md': skill('New.', 'name: edited'),
  });
  fs.rmSync(`${tree.source.path}/skills/deleted/x.md`);
  expect(await commits()).toEqual([undefined, tree.source.firstCommit, undefined, undefined]);
  tree.source.git('add', '--all');
  expect(await commits()).toEqual(Array(4).fill(undefined));
  const commit = tree.source.commit();
  expect(await commits()).toEqual(Array(4).fill(commit));

  await tree.ok('redo');
  tree.write({ 'sources/kit/skills/clean/draft.md': '' });
  const installed = tree.picture();
  fs.rmSync(tree.path('home/repo/.agents'), { recursive: true });
  await tree.ok('sync', '--yes');
  expect(tree.picture()).toEqual(installed);
}, 60_000);

test('neither node_modules nor a sync of a newer version looks like an edit', async () => {
  const tree = setUp(undefined, {
    ...packOf('one'),
    'skills/one/metadata.json': '{}',
    'skills/one/node_modules/x.js': '',
    ...packOf('two'),
  });
  const edited = async () => (await tree.runJson(['packs'])).packs[0].skills.map(({ modified }) => modified);
  await tree.add();
  expect(await edited()).toEqual([false, false]);

  const lock = tree.json(LOCKS.project);
  delete lock.skills.two.commit;
  tree.write({ [LOCKS.project]: { json: lock } });
  tree.source.commit({ 'skills/two/new.md': '' });
  fs.rmSync(tree.path('home/repo/.agents'), { recursive: true });
  expect(await tree.ok('sync', '--yes')).toContain('two no longer has the hash');
  expect(await edited()).toEqual([false, false]);
});

test('the preview is short and names what it passed over, and sync says what it read', async () => {
  const tree = setUp(
    { 'home/repo/.claude/skills/a/SKILL.md': skill('Mine.') },
    { ...packOf('a', 'one', 'two'), 'skills/bad/SKILL.md': '' },
  );
  const out = await tree.ok('add', tree.source.url, '--yes');
  expect(out).toMatch(/ {2}one {2}Install {2}About one\.\n.*\n {2}a {4}Skipped: .*skills\/a\n/);
  expect(out).toMatch(/Files\n {2}create 2 folders in \.agents\/skills.*\n {2}create 2 links in \.claude\/skills/);
  expect(out).toContain('skills/bad/SKILL.md is not offered');
  expect(await tree.ok('sync')).toMatch(
    /no .*\.skill-lock\.json.*skills-lock\.json names 2 skills, and none is missing/s,
  );
  fs.rmSync(tree.path('home/repo/.agents'), { recursive: true });
  expect(await tree.ok('sync', '--dry-run')).toContain(`${tree.source.path}, which is outside the project`);
});

test("a new name is no edit, and a teammate's sync gives the same files", async () => {
  const tree = setUp(undefined, { 'skills/one/SKILL.md': skill('One.', 'name: My One') });
  await tree.add();
  await tree.ok('rename', '.claude/skills/my-one', 'uno');
  expect((await tree.runJson(['packs'])).packs[0].skills).toMatchObject([{ name: 'uno', modified: false }]);
  const renamed = tree.picture();
  for (const path of ['data', 'home/repo/.agents', 'home/repo/.claude'])
    fs.rmSync(tree.path(path), { recursive: true });
  await tree.ok('sync', '--yes');
  expect(tree.picture()).toEqual(renamed);
});

test.each(['local', 'well-known'])('a credential in an entry of the type %s is not shown', async (sourceType) => {
  const one = { source: 'https://me:SECRET@127.0.0.1/kit', sourceType };
  const tree = setUp({ [LOCKS.project]: { json: { version: 1, skills: { one } } } });
  for (const args of [['packs'], ['why', 'one'], ['sync'], ['update']])
    expect(JSON.stringify(await tree.run(args))).toMatch(/^(?!.*SECRET).*\b(one|kit)\b/);
});
