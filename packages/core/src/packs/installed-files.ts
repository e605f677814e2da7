// A skill's files as they are now, and the ways in which an untouched copy can differ from its source.
import type { Entry, Open } from '../base/entry.ts';
import { isToolFolder, walk } from '../base/walk.ts';
import type { FileContents } from '../model/change.ts';
import type { CreateHash } from './content-hash.ts';

export interface HashReader {
  /** Lists folders, so that a page follows their changes. */
  open: Open;
  /** Reads without keeping. Undefined if the file is unreadable or too large. */
  bytesOf(file: Entry): Uint8Array | undefined;
  modifiedAt(path: string): number;
  createHash: CreateHash;
  /** The files that Skillscope installed under this hash, if it did. */
  pristineOf(hash: string): FileContents | undefined;
}

export type Files = Map<string, { bytes: Uint8Array; entry: Entry }>;

const MAX_FILES = 5000;
const MAX_BYTES = 128 * 1_048_576;

/** What running a script or opening a folder leaves behind, and what Claude Code marks its copies with. */
export const isLeftover = (path: string): boolean =>
  /(^|\/)(__pycache__|__pypackages__|\.DS_Store|Thumbs\.db|desktop\.ini|\.in_use|\.orphaned_at)(\/|$)/.test(path);

/** The files in a folder by their path inside it, or a lone file. Undefined if not all could be read. */
export function readFiles({ bytesOf }: HashReader, top: Entry): Files | undefined {
  const files: Files = new Map();
  let [seen, size] = [0, 0];
  if (top.type === 'directory' && top.list().fault) return undefined;
  for (const { entry, path } of top.type === 'file' ? [{ entry: top, path: '' }] : walk(top)) {
    if (++seen > MAX_FILES) return undefined;
    if (entry.isLink && path) continue;
    if (entry.type === 'directory' && !isToolFolder(entry) && entry.list().fault) return undefined;
    if (entry.type !== 'file') continue;
    const bytes = bytesOf(entry);
    size += bytes?.length ?? 0;
    if (!bytes || size > MAX_BYTES) return undefined;
    files.set(path, { bytes, entry });
  }
  return files;
}

export const without = <File>(files: Map<string, File>, isLeftOut: (path: string) => boolean): Map<string, File> =>
  new Map([...files].filter(([path]) => !isLeftOut(path)));

const [CR, LF] = [13, 10];

/** Like git, this takes a file with a zero byte for binary, and leaves it alone. */
const withLf = (bytes: Uint8Array): Uint8Array =>
  bytes.includes(CR) && !bytes.includes(0) ? bytes.filter((byte, at) => byte !== CR || bytes[at + 1] !== LF) : bytes;

function withCrlf(bytes: Uint8Array): Uint8Array {
  if (bytes.includes(0)) return bytes;
  const result = new Uint8Array(bytes.length * 2);
  let length = 0;
  for (const byte of withLf(bytes)) {
    if (byte === LF) result[length++] = CR;
    result[length++] = byte;
  }
  return result.subarray(0, length);
}

/** Git changes line ends on checkout, so a recorded hash may be of any of these. */
export const LINE_END_FORMS = [(bytes: Uint8Array): Uint8Array => bytes, withLf, withCrlf];

export function haveSameContents(ours: Files, theirs: Map<string, { bytes: Uint8Array }>): boolean {
  // No hash covers `node_modules`, and `readFiles` does not enter it.
  const isIgnored = (path: string): boolean => isLeftover(path) || /(^|\/)node_modules\//.test(path);
  const [left, right] = [without(ours, isIgnored), without(theirs, isIgnored)];
  return (
    left.size === right.size &&
    [...left].every(([path, { bytes }]) => {
      const other = right.get(path);
      if (!other) return false;
      const [one, two] = [withLf(bytes), withLf(other.bytes)];
      return one.length === two.length && one.every((byte, at) => byte === two[at]);
    })
  );
}
