import fs from 'node:fs';
import zlib from 'node:zlib';
import { pathOutsideProject, searchSource, skillAt } from '@skillscope/core';
import { describe, expect, test } from 'vitest';
import { scratch, skill } from '../../test/scratch.js';
import { openUncached } from '../files/file-cache.ts';
import { fetchSource } from './fetch-source.ts';

const named = (name, fields = '') => skill(`About ${name}.`, `name: ${name}\n${fields}`);
const reasons = (leftOut) => Object.fromEntries(leftOut.map(({ path, because }) => [path, because]));

async function search(files, source = './kit') {
  const tree = scratch(files);
  const fetched = await fetchSource(tree.open(), source, { cwd: tree.root });
  const { skills, passedOver } = searchSource(openUncached, fetched);
  return { tree, fetched, skills, paths: skills.map(({ skillPath }) => skillPath), passedOver: reasons(passedOver) };
}

describe('a folder', () => {
  test('offers the skills in the usual places, and says why not the others', async () => {
    const { fetched, paths, passedOver } = await search({
      'kit/top/SKILL.md': `\uFEFF${named('top').replaceAll('\n', '\r\n')}`,
      'kit/skills/group/a/SKILL.md': named('../My Tool'),
      'kit/skills/group/a/inner/SKILL.md': named('inner'),
      'kit/skills/twin/SKILL.md': named('TOP'),
      'kit/skills/nameless/SKILL.md': skill('No name.'),
      'kit/skills/secret/SKILL.md': named('secret', 'metadata:\n  internal: true'),
      'kit/skills/linked': { symlink: '$ROOT/outside' },
      'kit/skills/borrowed/SKILL.md': { symlink: '$ROOT/outside/SKILL.md' },
      'kit/.agents/skills/other/SKILL.md': named('other'),
      'kit/.claude/skills': { symlink: '../skills' },
      'kit/.codex/skills': { symlink: '$ROOT' },
      'kit/skills-lock.json': { json: { version: 1, skills: { other: {} } } },
      'kit/.claude-plugin/marketplace.json': {
        json: { plugins: [{ source: './plugins/p' }, { source: './..', skills: ['./outside'] }] },
      },
      'kit/plugins/p/skills/b/SKILL.md': named('b'),
      'kit/docs/examples/c/SKILL.md': named('c'),
      'outside/SKILL.md': named('outside'),
    });
    expect(paths).toEqual(['top/SKILL.md', 'skills/group/a/SKILL.md', 'plugins/p/skills/b/SKILL.md']);
    expect(passedOver).toEqual({
      'skills/group/a/inner/SKILL.md': 'it is part of the skill ../My Tool',
      'skills/twin/SKILL.md': 'top/SKILL.md has the same name',
      'skills/nameless/SKILL.md': expect.stringContaining('no name'),
      'skills/secret/SKILL.md': 'it is marked as internal',
      'skills/linked/SKILL.md': 'its folder is a link',
      'skills/borrowed/SKILL.md': expect.stringContaining('leads out of the skill'),
      '.agents/skills/other/SKILL.md': expect.stringContaining('own lock file'),
      'docs/examples/c/SKILL.md': expect.stringContaining('not in a usual place'),
    });
    expect(skillAt(openUncached, fetched, 'docs/examples/c/SKILL.md').name).toBe('c');
    expect(skillAt(openUncached, fetched, 'skills/group/a/SKILL.md').folderName).toBe('my-tool');
    for (const path of ['../outside/SKILL.md', 'skills/linked/SKILL.md'])
      expect(skillAt(openUncached, fetched, path)).toBeUndefined();
  });

  test('is searched further down if those places are empty', async () => {
    expect((await search({ 'kit/a/b/c/SKILL.md': named('c'), 'kit/dist/d/SKILL.md': named('d') })).paths).toEqual([
      'a/b/c/SKILL.md',
    ]);
  });

  test('that is a skill installs nothing of git or from outside', async () => {
    const { skills } = await search({
      'kit/SKILL.md': named('kit'),
      'kit/docs/a.md': 'A',
      'kit/again': { symlink: 'docs' },
      'kit/docs/loop': { symlink: '..' },
      'kit/.git/config': 'secret',
      'kit/config': { symlink: '.git/config' },
      'kit/home': { symlink: '../home' },
      'kit/metadata.json': '{}',
      'kit/a\\b': '',
    });
    expect([...skills[0].files.keys()].sort()).toEqual(['SKILL.md', 'again/a.md', 'docs/a.md']);
    expect(Object.keys(reasons(skills[0].leftOut)).sort()).toEqual([
      '.git',
      'a\\b',
      'again/loop',
      'config',
      'docs/loop',
      'home',
      'metadata.json',
    ]);
  });

  test('is refused if it is missing or too large', async () => {
    await expect(search({})).rejects.toThrow('kit: it does not exist.');
    const tree = scratch({ 'kit/SKILL.md': named('kit'), 'kit/large': '' });
    fs.truncateSync(tree.path('kit/large'), 300 * 2 ** 20);
    const fetched = await fetchSource(tree.open(), tree.path('kit'));
    expect(() => searchSource(openUncached, fetched)).toThrow('limit of 256 MiB');
  });

  test("that a project's lock file names is known to be outside, also through a link", () => {
    const tree = scratch({ 'home/repo/vendor': { symlink: '..' }, 'home/repo/own': { folder: true } });
    const outside = (source) => pathOutsideProject(openUncached, { scope: 'project', directory: tree.project }, source);
    expect(outside({ kind: 'folder', path: `${tree.project}/own` })).toBeUndefined();
    expect(outside({ kind: 'folder', path: `${tree.project}/vendor` })).toBe(tree.home);
    expect(outside({ kind: 'git', url: `file://${tree.project}/%2e%2e` })).toBe(tree.home);
    expect(outside({ kind: 'git', url: `file://${tree.project}` })).toBeUndefined();
  });
});

/** Written by hand, since zip libraries refuse to make the faulty ones. */
function zipOf(...entries) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const [files, index] = [[], []];
  for (const [path, text, { mode = 0o100644, size = text.length, crc = zlib.crc32(text) } = {}] of entries) {
    const [name, packed] = [Buffer.from(path), zlib.deflateRawSync(text)];
    const about = Buffer.concat([Buffer.from([20, 0, 0, 0, 8, 0]), words(0, crc, packed.length, size, name.length)]);
    const offset = Buffer.concat(files).length;
    files.push(words(0x04034b50), about, name, packed);
    index.push(words(0x02014b50), Buffer.from([20, 3]), about, Buffer.alloc(6), words(mode << 16, offset), name);
  }
  const [body, table] = [Buffer.concat(files), Buffer.concat(index)];
  return Buffer.concat([
    body,
    table,
    words(0x06054b50, 0, entries.length * 0x10001, table.length, body.length),
    Buffer.alloc(2),
  ]);
}

describe('a zip file', () => {
  const LINK = { mode: 0o120777 };

  test('is unpacked with its modes, and without what leaves or collides', async () => {
    const zip = zipOf(
      ['a/', ''],
      ['./a/SKILL.md', named('a')],
      ['a\\café.sh', 'run', { mode: 0o104755 }],
      ['a/skill.md', 'other'],
      ['a/SKILL.md', 'second'],
      ['a/../../../../../../escaped', ''],
      ['/absolute', ''],
      ['a/.GIT/config', ''],
      ['a/out', '../../../../../..', LINK],
      ['a/out/escaped', ''],
      ['__MACOSX/a/._SKILL.md', ''],
    );
    const { tree, fetched, skills } = await search({ 'a.skill': zip }, 'a.skill');
    expect([...skills[0].files.keys()].sort()).toEqual(['SKILL.md', 'café.sh']);
    expect(fs.statSync(skills[0].files.get('café.sh').real).mode & 0o7100).toBe(0o100);
    expect(fetched.leftOut).toHaveLength(7);
    expect(fs.readdirSync(fetched.root, { recursive: true }).sort()).toEqual(['a', 'a/SKILL.md', 'a/café.sh']);
    expect(tree.exists('escaped')).toBe(false);
  });

  test.each([
    ['is empty', Buffer.alloc(0), 'not a zip file'],
    ['is cut off', zipOf(['a', 'text']).subarray(0, 60), 'damaged'],
    ['has a wrong checksum', zipOf(['a', 'text', { crc: 1 }]), 'damaged'],
    ['unpacks to more than it says', zipOf(['a', 'x'.repeat(1e6), { size: 5 }]), 'damaged'],
    ['unpacks past the limit', zipOf(['a', 'x', { size: 2 ** 30 }]), 'limit of 256 MiB'],
  ])('that %s is refused', async (_, zip, message) => {
    const tree = scratch({ 'a.zip': zip });
    await expect(fetchSource(tree.open(), tree.path('a.zip'))).rejects.toThrow(message);
    expect(fs.readdirSync(tree.path('data/packs/fetched'))).toEqual([]);
  });
});
