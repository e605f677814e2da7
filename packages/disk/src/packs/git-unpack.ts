// Reads a commit's files as they are stored. A checkout would run filters and convert line ends.
import type { Readable } from 'node:stream';
import { Refusal, SOURCE_LIMITS, tooManyFiles } from '@skillscope/core';
import { type Git, runGit } from './git-command.ts';
import type { PackedFile, UnpackedTree } from './unpacked-tree.ts';

interface Blob extends PackedFile {
  id: string;
}

const KINDS: Record<string, Blob['kind']> = { '100755': 'executable', '120000': 'link' };
const MAX_LINE = 65_536;

export async function unpackCommit(git: Git, commit: string, tree: UnpackedTree): Promise<void> {
  const listed: Blob[] = [];
  const folderIds = new Map<string, string>();
  // Folders are listed too, since a few nested objects can stand for billions of them.
  await runGit(git, ['ls-tree', '-r', '-t', '-l', '-z', commit], {
    async readOutput(output) {
      let [rest, seen] = ['', 0];
      for await (const chunk of output.setEncoding('utf8')) {
        const lines = (rest + chunk).split('\0');
        rest = lines.pop() ?? '';
        seen += lines.length;
        if (seen > SOURCE_LIMITS.files) throw tooManyFiles();
        if (rest.length > MAX_LINE) throw new Refusal('The source has a file name that is far too long.');
        for (const line of lines) {
          const [, mode = '', type, id = '', size, path = ''] = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s.exec(line) ?? [];
          if (type === 'blob') listed.push({ path, id, size: Number(size), kind: KINDS[mode] ?? 'file' });
          if (type === 'tree') folderIds.set(`${path}/SKILL.md`, id);
          if (type === 'commit') tree.leftOut.push({ path, because: 'it is a submodule, which is not fetched' });
        }
      }
    },
  });

  const blobs = tree.admit(listed);
  for (const { path } of blobs) {
    const id = path === 'SKILL.md' ? await runGit(git, ['rev-parse', `${commit}^{tree}`]) : folderIds.get(path);
    if (id) tree.treeIds[path] = id.trim();
  }
  await runGit(git, ['cat-file', '--batch', '--buffer'], {
    input: blobs.map(({ id }) => `${id}\n`).join(''),
    readOutput: (output) => writeBlobs(output, blobs, tree),
  });
}

/** Each blob comes as a line about it, its bytes and a line end. */
async function writeBlobs(output: Readable, blobs: Blob[], tree: UnpackedTree): Promise<void> {
  const lengthOf = ({ id, size }: Blob): number => `${id} blob ${size}\n`.length + size + 1;
  let chunks: Buffer[] = [];
  let [length, next] = [0, 0];
  for await (const chunk of output) {
    chunks.push(chunk);
    length += chunk.length;
    for (let blob = blobs[next]; blob && length >= lengthOf(blob); blob = blobs[++next]) {
      const bytes = chunks.length > 1 ? Buffer.concat(chunks) : (chunks[0] as Buffer);
      const end = lengthOf(blob);
      const content = bytes.subarray(end - 1 - blob.size, end - 1);
      if (isLfsPointer(content))
        tree.leftOut.push({ path: blob.path, because: 'it is in Git LFS, which is not fetched' });
      else tree.write(blob, content);
      chunks = [bytes.subarray(end)];
      length -= end;
    }
  }
  if (next < blobs.length) throw new Refusal('The source is damaged: git could not read all of its files.');
}

const isLfsPointer = (bytes: Buffer): boolean =>
  bytes.length < 200 && /^version https:\/\/git-lfs\S+\noid sha256:\w{64}\nsize \d+\n$/.test(bytes.toString());
