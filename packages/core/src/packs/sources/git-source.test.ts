import { expect, test } from 'vitest';
import { parseGitSource } from './git-source.ts';
import { sourceOfLockEntry } from './parse-source.ts';

const KIT = { url: 'https://github.com/acme/kit.git', lockName: 'acme/kit', lockType: 'github' };
const at = (url, lockType = 'git') => ({ url, lockName: url, lockType });

test.each([
  ['acme/kit', KIT],
  ['github:acme/kit.git', KIT],
  ['github.com/acme/kit/', KIT],
  ['https://SECRET@www.github.com/acme/kit?tab=readme', KIT],
  ['acme/kit#v1', { ...KIT, ref: 'v1' }],
  ['acme/kit@tool', { ...KIT, skill: 'tool' }],
  ['acme/kit/sub/path#a%2Fb@tool', { ...KIT, subfolder: 'sub/path', ref: 'a/b', skill: 'tool' }],
  ['https://github.com/acme/kit/tree/main/my%20skills/', { ...KIT, ref: 'main', subfolder: 'my skills' }],
  ['https://github.com/acme/kit/blob/main/a/SKILL.md', { ...KIT, ref: 'main', subfolder: 'a' }],
  ['gitlab:group/sub/kit', at('https://gitlab.com/group/sub/kit.git', 'gitlab')],
  ['https://git.test/a/b/c/-/tree/v1/d', { ...at('https://git.test/a/b/c.git'), ref: 'v1', subfolder: 'd' }],
  [
    'https://git.test/o/_git/r?path=/s&version=GBdev',
    { ...at('https://git.test/o/_git/r'), ref: 'dev', subfolder: 's' },
  ],
  ['http://me:SEC/RET@git.test:81/kit.git?token=SECRET#v1', { ...at('http://git.test:81/kit.git'), ref: 'v1' }],
  ['git@git.test:acme/kit.git#v1', { ...at('git@git.test:acme/kit.git'), ref: 'v1' }],
  ['git+ssh://me:SECRET@git.test:22/kit', at('ssh://me@git.test:22/kit')],
  ['file:///srv/a@b/kit#v1', { ...at('file:///srv/a@b/kit'), ref: 'v1' }],
])('%s', (typed, source) => expect(parseGitSource(typed)).toEqual({ kind: 'git', ...source }));

test.each([
  '',
  'kit',
  '--upload-pack=x/y',
  '-x:y',
  'ssh://-oProxyCommand=x/y',
  'git@-x:y',
  'git@git.test:-x',
  'ext::sh -c x',
  'git://me:SECRET@git.test/kit',
  'https://me:SECRET#1@git.test/kit',
  'https://git.test/a\nb',
  'https://git.test/kit.zip?token=SECRET',
  'acme/kit#--upload-pack=x',
  'acme/kit#a:refs/heads/b',
  'acme/kit/../..',
  'https://github.com/acme/kit/tree/main/%2e%2e',
])('%j is refused', (typed) => {
  expect(() => parseGitSource(typed)).toThrow(
    expect.objectContaining({ name: 'Refusal', message: expect.not.stringContaining('SECRET') }),
  );
});

test("a lock entry's source is checked like a typed one", () => {
  const sourceOf = (sourceType, source, more) =>
    sourceOfLockEntry({ directory: '/p' }, { name: 'a', sourceType, source, ...more });
  expect(sourceOf('github', 'acme/kit', { ref: 'v1' })).toEqual({ kind: 'git', ...KIT, ref: 'v1' });
  expect(sourceOf('git', 'a/b', { sourceUrl: 'https://SECRET@git.test/a/b' }).url).toBe('https://git.test/a/b');
  expect(sourceOf('local', '../kit')).toEqual({ kind: 'folder', path: '/kit' });
  expect(sourceOf('local', './a.skill')).toEqual({ kind: 'zip', path: '/p/a.skill' });
  expect(() => sourceOf('github', 'acme/kit', { ref: '--all' })).toThrow('not the name of a branch');
  expect(() => sourceOf('git', 'ext::sh')).toThrow('not a source');
  expect(() => sourceOf('well-known', 'git.test')).toThrow('cannot fetch');
});
