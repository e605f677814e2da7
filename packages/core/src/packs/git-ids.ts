// The ids that git gives to files and folders. See `git help hash-object` and `git help mktree`.
import { groupBy } from '../base/collections.ts';
import type { CreateHash } from './content-hash.ts';

const utf8 = new TextEncoder();

function objectId(createHash: CreateHash, algorithm: 'sha1' | 'sha256', type: string, parts: Uint8Array[]): string {
  const hash = createHash(algorithm);
  hash.update(`${type} ${parts.reduce((sum, { length }) => sum + length, 0)}\0`);
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}

export const isBlob = (createHash: CreateHash, bytes: Uint8Array, id: string): boolean =>
  objectId(createHash, id.length === 40 ? 'sha1' : 'sha256', 'blob', [bytes]) === id;

export interface TreeFile {
  path: string;
  bytes: Uint8Array;
  isExecutable: boolean;
}

export function treeId(createHash: CreateHash, files: TreeFile[]): string {
  // Git sorts by bytes, and a folder as if its name ended in a slash.
  const inBytes = (name: string): string => String.fromCharCode(...utf8.encode(name));
  const parts = [...groupBy(files, ({ path }) => /^[^/]*\/?/.exec(path)?.[0] ?? '')]
    .sort(([one], [other]) => (inBytes(one) < inBytes(other) ? -1 : 1))
    .flatMap(([name, inside]) => {
      const [{ bytes, isExecutable }] = inside;
      const below = inside.map((file) => ({ ...file, path: file.path.slice(name.length) }));
      const [line, id] = name.endsWith('/')
        ? [`40000 ${name.slice(0, -1)}`, treeId(createHash, below)]
        : [`${isExecutable ? '100755' : '100644'} ${name}`, objectId(createHash, 'sha1', 'blob', [bytes])];
      return [utf8.encode(`${line}\0`), Uint8Array.from(id.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))];
    });
  return objectId(createHash, 'sha1', 'tree', parts);
}
