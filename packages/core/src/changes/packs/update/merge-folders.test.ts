import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../../test/fuzzing.js';
import { mergeFolders } from './merge-folders.ts';

// A leading `*` marks a file that may be run, and a leading `@` a link.
const folderOf = (files) =>
  new Map(
    Object.entries(files).map(([path, text]) => [
      path,
      { bytes: Buffer.from(text.replace(/^[*@]/, '')), isExecutable: text[0] === '*', isLink: text[0] === '@' },
    ]),
  );

function merge(base, mine, theirs, keyOf) {
  const sides = { base: folderOf(base), mine: folderOf(mine), theirs: folderOf(theirs) };
  const { files, collisions } = mergeFolders(sides, keyOf);
  if (collisions.length > 0) return collisions.map(({ path, cause }) => `${path} ${cause}`);
  const textOf = ({ bytes, isExecutable, isLink }) => `${isExecutable ? '*' : isLink ? '@' : ''}${Buffer.from(bytes)}`;
  return Object.fromEntries([...files].map(([path, file]) => [path, textOf(file)]));
}

test.each([
  ['edits to different lines', { a: '1\n2\n3\n' }, { a: 'M\n2\n3\n' }, { a: '1\n2\nT\n' }, { a: 'M\n2\nT\n' }],
  ['files added on both sides', {}, { mine: 'm' }, { theirs: 't' }, { mine: 'm', theirs: 't' }],
  ['files deleted on both sides', { a: '1', b: '2' }, { a: '1' }, { b: '2' }, {}],
  ['my mode and their text', { a: '1' }, { a: '*1' }, { a: '2' }, { a: '*2' }],
  ['their mode and my text', { a: '*1' }, { a: '*2' }, { a: '1' }, { a: '2' }],
  ['my line ends', { a: '1\n2\n' }, { a: '1\r\n2\r\n' }, { a: '1\n2\n3\n' }, { a: '1\r\n2\r\n3\r\n' }],
  ['my line ends in a file that they deleted', { a: '1\n' }, { a: '1\r\n' }, {}, {}],
  ['my byte order mark', { a: '1\n\n2\n' }, { a: '\uFEFF1\n\n2\n' }, { a: '1\n\nT\n' }, { a: '\uFEFF1\n\nT\n' }],
  ['their binary file', { a: '\0' }, { a: '\0' }, { a: '\0t' }, { a: '\0t' }],
  ['my link', { a: '1' }, { a: '@../b' }, { a: '1' }, { a: '@../b' }],
  ['a file that became a folder', { a: '1' }, { a: '1' }, { 'a/b': '2' }, { 'a/b': '2' }],
  ['a folder that became a file', { 'a/b': '1' }, { 'a/b': '1' }, { a: '2' }, { a: '2' }],
  ['edits to one line', { a: '1\n' }, { a: 'M\n' }, { a: 'T\n' }, ['a same-lines']],
  ['edits to a binary file', { a: '\0\n\n1' }, { a: 'M\0\n\n1' }, { a: '\0\n\nT' }, ['a not-text']],
  ['my link and their edit', { a: '1' }, { a: '@1' }, { a: '2' }, ['a not-text']],
  ['one name added twice', {}, { a: 'm' }, { a: 't' }, ['a both-added']],
  ['my deletion and their edit', { a: '1' }, {}, { a: '2' }, ['a deleted-here']],
  ['my edit and their deletion', { a: '1' }, { a: '2' }, {}, ['a deleted-there']],
  ['my file in a folder that became a file', { 'a/b': '1' }, { 'a/b': '1', 'a/c': 'm' }, { a: 't' }, ['a same-place']],
])('%s', (_, base, mine, theirs, expected) => expect(merge(base, mine, theirs)).toEqual(expected));

test('names that differ in letter case collide only where the disk takes them for one', () => {
  expect(merge({}, { A: 'm' }, { a: 't' })).toEqual({ A: 'm', a: 't' });
  expect(merge({}, { A: 'm' }, { a: 't' }, (path) => path.toLowerCase())).toEqual(['a same-place']);
});

const anyFolder = (...ownLines) => {
  const lines = fc.array(fc.constantFrom('a\n', 'b\n', 'c\n', '\n', '\0\n', ...ownLines), { maxLength: 5 });
  const file = fc.tuple(fc.constantFrom('', '', '*'), lines).map(([mode, text]) => mode + text.join(''));
  return fc
    .dictionary(fc.constantFrom('a', 'b', 'b/c', 'd/e'), file, { noNullPrototype: true })
    .filter((files) => !('b' in files && 'b/c' in files));
};

test('a side that changed nothing gives the other side, and so do equal sides', () => {
  fc.assert(
    fc.property(anyFolder(), anyFolder('x\n'), (base, changed) => {
      expect(merge(base, base, changed)).toEqual(changed);
      expect(merge(base, changed, base)).toEqual(changed);
      expect(merge(base, changed, changed)).toEqual(changed);
    }),
    runs(300),
  );
});

test('a merge without collisions loses no new line, invents none, and can be stored', () => {
  const count = (files, line) => Object.values(files).join('').split(line).length - 1;
  const editOf = (line) => fc.tuple(anyFolder(line), fc.subarray(['a', 'd/e']));
  fc.assert(
    fc.property(anyFolder(), editOf('mine\n'), editOf('theirs\n'), (base, ...edits) => {
      const [mine, theirs] = edits.map(([files, untouched]) => ({
        ...files,
        ...Object.fromEntries(Object.entries(base).filter(([path]) => untouched.includes(path))),
      }));
      const merged = merge(base, mine, theirs);
      if (Array.isArray(merged)) return;
      expect(count(merged, 'mine\n')).toBe(count(mine, 'mine\n'));
      expect(count(merged, 'theirs\n')).toBe(count(theirs, 'theirs\n'));
      expect(Object.values(merged).join('')).toMatch(/^(\*|(a|b|c|\0|mine|theirs)?\n)*$/);
      expect('b' in merged && 'b/c' in merged).toBe(false);
    }),
    runs(1000),
  );
});

test('my edits outlast any number of their versions', () => {
  const textOf = (values) => values.map((value, index) => `${index} ${value}\n`).join('');
  const version = fc.array(fc.nat(2), { minLength: 6, maxLength: 6 });
  fc.assert(
    fc.property(fc.array(version, { minLength: 2, maxLength: 5 }), fc.nat(5), (versions, own) => {
      const theirsAt = (values) => ({ a: textOf(values.with(own, 0)) });
      const mineAt = (values) => ({ a: textOf(values.with(own, 'mine')), notes: 'mine' });
      let mine = mineAt(versions[0]);
      for (const [index, next] of versions.slice(1).entries()) {
        mine = merge(theirsAt(versions[index]), mine, theirsAt(next));
        expect(mine).toEqual(mineAt(next));
      }
    }),
    runs(300),
  );
});
