import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { pathOutsideProject, readFetched, SOURCE_LIMITS, skillsIn } from '@skillscope/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { makeRepository, packOf, serveRepositories } from '../../../../e2e/support/sources.js';
import { SECRET, scratch } from '../../test/scratch.js';
import { openUncached } from '../files/file-cache.ts';
import { fetchSource } from './fetch-source.ts';

async function setUp(files = packOf('a', 'b'), serverOptions = {}) {
  const tree = scratch({});
  const repository = makeRepository(tree, 'acme/kit', files);
  const server = await serveRepositories(tree, serverOptions);
  onTestFinished(server.close);
  return {
    tree,
    repository,
    server,
    url: server.urlOf('acme/kit'),
    fetch: (source, options) => fetchSource(tree.open(), source, { cwd: tree.project, ...options }),
    configure: (key, value) => tree.git('home', 'config', '--global', key, value),
    cached: () => fs.readdirSync(tree.path('data/packs/fetched')),
  };
}
const namesIn = (fetched) => skillsIn(openUncached, fetched).map(({ name }) => name);

describe('what is fetched', () => {
  test('owner/repo, as a record that only the user can read', async () => {
    const { tree, repository, fetch } = await setUp();
    const steps = [];
    const fetched = await fetch('acme/kit', { onProgress: ({ step }) => steps.push(step) });
    expect(fetched).toMatchObject({ commit: repository.firstCommit, source: { lockName: 'acme/kit' } });
    expect(namesIn(fetched)).toEqual(['a', 'b']);
    expect([...new Set(steps)]).toEqual(['Fetching acme/kit', 'Unpacking']);
    expect(readFetched(openUncached, tree.path('data'), fetched.id)).toEqual(fetched);
    expect(() => readFetched(openUncached, tree.path('data'), `../fetched/${fetched.id}`)).toThrow('again');
    expect(fs.statSync(tree.path('data/packs')).mode & 0o777).toBe(0o700);
  });

  test.each([false, true])('a branch, a tag or an old commit (tips only: %s)', async (tipsOnly) => {
    const { repository, fetch, url } = await setUp(packOf('a'), { tipsOnly });
    const old = repository.commit(packOf('b'));
    const tagged = repository.commit(packOf('c'));
    repository.git('tag', '-a', 'v1', '-m', 'One');
    repository.git('checkout', '-qb', 'feature/new');
    const onBranch = repository.commit(packOf('d'));
    repository.git('checkout', '-q', 'main');

    expect((await fetch(`${url}#v1`)).commit).toBe(tagged);
    expect((await fetch(`${repository.path}#feature/new`)).commit).toBe(onBranch);
    expect((await fetch(`${url}#${old.slice(0, 8)}`)).commit).toBe(old);
    expect(namesIn(await fetch(url, { commit: old }))).toEqual(['a', 'b']);
    expect(namesIn(await fetch(repository.path, { commit: old }))).toEqual(['a', 'b']);
    const inTree = await fetch('https://github.com/acme/kit/tree/feature/new/skills/d');
    expect(inTree.source).toMatchObject({ ref: 'feature/new', subfolder: 'skills/d' });
    expect(skillsIn(openUncached, inTree)).toMatchObject([{ skillPath: 'skills/d/SKILL.md' }]);
    await expect(fetch(`${url}#gone`)).rejects.toThrow('has no branch or tag gone.');
    await expect(fetch(url, { commit: 'a'.repeat(40) })).rejects.toThrow('has no commit aaaa');
  });

  test('a repository that is bare, shallow or uses SHA-256', async () => {
    const { tree, repository, fetch } = await setUp();
    repository.commit();
    tree.git('sources', 'clone', '--bare', '--depth=1', repository.url, 'my #1.git');
    expect(namesIn(await fetch(tree.path('sources/my #1.git')))).toEqual(['a', 'b']);
    tree.env.GIT_DEFAULT_HASH = 'sha256';
    const { url, firstCommit } = makeRepository(tree, 'new', packOf('c'));
    expect((await fetch(url)).commit).toBe(firstCommit);
  });

  test('the stored bytes and modes, with no hook, filter, template or repository of the caller', async () => {
    const { tree, repository, fetch, configure } = await setUp({
      ...packOf('a'),
      'skills/a/run.sh': 'echo $Id$\n',
      'skills/a/large.bin': randomBytes(300_000),
      'skills/a/model.bin': `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 9\n`,
      'skills/a/same.sh': { symlink: 'run.sh' },
      'skills/a/absolute': { symlink: '$ROOT/home' },
      'skills/a/top': { symlink: '../..' },
      'skills/a/through': { symlink: 'top/../about.json' },
    });
    fs.chmodSync(`${repository.path}/skills/a/run.sh`, 0o755);
    repository.commit({ '.gitattributes': '*.sh filter=mark ident eol=crlf export-ignore\n' });
    repository.git('update-index', '--add', '--cacheinfo', `160000,${repository.firstCommit},skills/a/vendor`);
    repository.git('commit', '-qm', 'Submodule');
    const mark = tree.path('hooks/reference-transaction');
    tree.write({ 'hooks/reference-transaction': '#!/bin/sh\ntouch $ROOT/ran\n' });
    fs.chmodSync(mark, 0o755);
    configure('core.hooksPath', tree.path('hooks'));
    for (const key of ['filter.mark.smudge', 'core.fsmonitor']) configure(key, mark);
    Object.assign(tree.env, {
      GIT_DIR: `${tree.project}/.git`,
      GIT_OBJECT_DIRECTORY: `${tree.project}/.git/objects`,
      GIT_TRACE: tree.path('trace'),
    });

    const before = tree.picture();
    const fetched = await fetch(repository.url);
    expect(tree.picture()).toEqual(before);
    const [{ files, leftOut }] = skillsIn(openUncached, fetched);
    expect([...files.keys()].sort()).toEqual(['SKILL.md', 'large.bin', 'run.sh', 'same.sh']);
    expect(files.get('run.sh').isExecutable).toBe(true);
    for (const name of ['run.sh', 'large.bin'])
      expect(fs.readFileSync(files.get(name).real).equals(fs.readFileSync(`${repository.path}/skills/a/${name}`))).toBe(
        true,
      );
    expect(leftOut.map(({ path }) => path).sort()).toEqual(['absolute', 'model.bin', 'through', 'top', 'vendor']);
    expect(fs.readdirSync(`${fetched.root}/skills/a`)).not.toContain('through');
  });
});

describe('credentials', () => {
  test('typed ones are used, and are neither stored nor shown', async () => {
    const { tree, fetch, url, configure } = await setUp(undefined, { login: `me:${SECRET}` });
    configure('credential.helper', 'store');
    expect((await fetch(url.replace('//', `//me:${SECRET}@`))).source.url).toBe(url);
    for (const wrong of [
      url.replace('//', `//you:${SECRET}@`),
      url.replace('//', `//${SECRET}@`),
      `${url}?token=${SECRET}`,
    ]) {
      const { message } = await fetch(wrong).catch((error) => error);
      expect(message).toContain(`Cannot fetch ${url}`);
      expect(message).not.toContain(SECRET);
    }
    expect(() => execFileSync('grep', ['-rq', SECRET, tree.root])).toThrow();
  });

  test("the user's helper is asked, and no prompt", async () => {
    const { tree, fetch, url, configure } = await setUp(undefined, { login: 'me:word' });
    tree.write({ ask: '#!/bin/sh\nsleep 100\n' });
    fs.chmodSync(tree.path('ask'), 0o755);
    configure('core.askPass', tree.path('ask'));
    Object.assign(tree.env, { GIT_ASKPASS: tree.path('ask'), SSH_ASKPASS: tree.path('ask') });
    await expect(fetch(url)).rejects.toThrow('with a credential helper');
    configure('credential.helper', '!f() { echo username=me; echo password=word; }; f');
    expect(namesIn(await fetch(url))).toEqual(['a', 'b']);
  });
});

test("ssh runs the user's own command, which has no terminal and no askpass", async () => {
  const { tree, fetch } = await setUp();
  const ssh =
    'test "$SSH_ASKPASS_REQUIRE" = never && test "$1" = me@example.invalid && ! (: </dev/tty) && eval "git $(echo $2 | cut -c5-)"';
  tree.write({ ssh: `#!/bin/sh\ncd $ROOT/sources && ${ssh}\n` });
  fs.chmodSync(tree.path('ssh'), 0o755);
  Object.assign(tree.env, { GIT_SSH_COMMAND: tree.path('ssh'), GIT_SSH_VARIANT: 'simple' });
  expect(namesIn(await fetch('me@example.invalid:acme/kit'))).toEqual(['a', 'b']);
});

describe('a fetch that goes wrong', () => {
  test('cannot be led to another transport', async () => {
    const { tree, fetch, configure } = await setUp();
    configure('protocol.ext.allow', 'always');
    configure(`url.ext::touch ${tree.path('ran')} .insteadOf`, 'https://github.com/other/');
    await expect(fetch('other/kit')).rejects.toThrow("transport 'ext' not allowed");
    expect(tree.exists('ran')).toBe(false);
  });

  test('gives up on a silent server', async () => {
    const { fetch, url, cached } = await setUp(undefined, { intercept: () => true });
    await expect(fetch(url, { maxSilenceMs: 300 })).rejects.toThrow('did not answer');
    expect(cached()).toEqual([]);
  });

  test('ends the connection when it is cancelled, and leaves another fetch alone', async () => {
    const connections = [];
    const intercept = ({ socket }) => connections.push(socket) === 1;
    const { fetch, url, cached } = await setUp(undefined, { intercept });
    const cancel = new AbortController();
    const stalled = fetch(url, { signal: cancel.signal }).catch((error) => error);
    const connection = await vi.waitUntil(() => connections[0], { timeout: 10_000 });
    const others = await Promise.all([fetch(url), fetch(url)]);
    cancel.abort();
    expect((await stalled).name).toBe('AbortError');
    await vi.waitUntil(() => connection.destroyed, { timeout: 10_000 });
    expect(cached().sort()).toEqual(others.map(({ id }) => id).sort());
  });

  test('stops a download that passes the limit', async () => {
    const line = (text) => `${(text.length + 4).toString(16).padStart(4, '0')}${text}`;
    function intercept({ method }, response) {
      const kind = method === 'GET' ? 'advertisement' : 'result';
      response.writeHead(200, { 'content-type': `application/x-git-upload-pack-${kind}` });
      if (method === 'GET')
        return response.end(
          `${line('# service=git-upload-pack\n')}0000${line('version 2\n')}${line('ls-refs\n')}${line('fetch=shallow\n')}0000`,
        );
      if (++posts === 1) return response.end(`${line(`${'1'.repeat(40)} HEAD\n`)}0000`);
      // The start of a pack that never ends.
      const pack = Buffer.concat([
        Buffer.from('PACK\0\0\0\x02\0\0\0\x01\xb0\x80\x80\x01\x78\x01', 'latin1'),
        ...Array(20).fill(Buffer.from(`\0\x10\x27\xef\xd8${'x'.repeat(10_000)}`, 'latin1')),
      ]);
      response.write(`${line('shallow-info\n')}0001${line('packfile\n')}`);
      for (let at = 0; at < pack.length; at += 60_000)
        response.write(line(`\x01${pack.toString('latin1', at, at + 60_000)}`), 'latin1');
      return true;
    }
    let posts = 0;
    const { fetch, url, cached } = await setUp(undefined, { intercept });
    const { bytes } = SOURCE_LIMITS;
    onTestFinished(() => void Object.assign(SOURCE_LIMITS, { bytes }));
    SOURCE_LIMITS.bytes = 50_000;
    await expect(fetch(url)).rejects.toThrow('larger than the limit');
    expect(cached()).toEqual([]);
  });

  test('refuses a few objects that stand for a million files', async () => {
    const { tree, repository, fetch } = await setUp();
    let id = repository.git('rev-parse', 'HEAD:skills');
    for (let level = 0; level < 6; level++) {
      const input = [...'0123456789'].map((name) => `040000 tree ${id}\t${name}\n`).join('');
      id = execFileSync('git', ['mktree'], { cwd: repository.path, env: tree.env, input, encoding: 'utf8' }).trim();
    }
    repository.git('branch', 'many', repository.git('commit-tree', id, '-m', 'Many'));
    await expect(fetch(`${repository.url}#many`)).rejects.toThrow('limit of 50,000 files');
  });
});

test('old fetches are pruned, and so is what a killed one left', async () => {
  const { tree, repository, fetch, cached } = await setUp();
  const [old, recent] = [await fetch(repository.url), await fetch(repository.url)];
  tree.write({ 'data/packs/fetched/dead/files/half': '' });
  for (const [id, hours] of [
    [old.id, 25],
    [recent.id, 2],
    ['dead', 2],
  ]) {
    const time = new Date(Date.now() - hours * 3_600_000);
    fs.utimesSync(tree.path(`data/packs/fetched/${id}`), time, time);
  }
  const { id, source, commit } = await fetch(repository.path);
  expect(cached().sort()).toEqual([id, recent.id].sort());
  expect(commit).toBe(repository.firstCommit);
  expect(pathOutsideProject(openUncached, { scope: 'project', directory: tree.project }, source)).toBe(repository.path);
});
