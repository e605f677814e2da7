import type { Entry, Format, Open } from './entry.ts';
import { relativeInside } from './paths.ts';
import { findRepository, type Repository } from './repository.ts';
import { decode } from './text.ts';

const HEADER_BYTES = 12;
/** Times, sizes and owners, which come before an entry's hash. */
const STAT_BYTES = 40;
const HASH_BYTES = [20, 32];
const HAS_MORE_FLAGS = 0x4000;
const LENGTH_BITS = 0xfff;
const MAX_PATH_BYTES = 8192;

/** A path, and the id of its contents. */
type Tracked = [string, Uint8Array];

/** The entries of an index, or undefined if its hashes have another size. See `git help gitformat-index`. */
function entriesIn(bytes: Uint8Array, hashBytes: number): Tracked[] | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const isCompressed = view.getUint32(4) === 4;
  const path = new Uint8Array(MAX_PATH_BYTES);
  const entries: Tracked[] = [];
  let [start, length] = [HEADER_BYTES, 0];
  for (let left = view.getUint32(8); left > 0; left--) {
    let at = start + STAT_BYTES + hashBytes;
    if (at + 2 > bytes.length) return undefined;
    const flags = view.getUint16(at);
    at += flags & HAS_MORE_FLAGS ? 4 : 2;
    let kept = 0;
    if (isCompressed) {
      // A number says how much of the previous path to drop, seven bits at a time.
      let dropped = -1;
      do dropped = (dropped + 1) * 128 + ((bytes[at] ?? 0) & 127);
      while ((bytes[at++] ?? 0) > 127);
      kept = length - dropped;
    }
    const end = bytes.indexOf(0, at);
    length = kept + end - at;
    if (end < 0 || kept < 0 || length > MAX_PATH_BYTES) return undefined;
    if (Math.min(length, LENGTH_BITS) !== (flags & LENGTH_BITS)) return undefined;
    path.set(bytes.subarray(at, end), kept);
    entries.push([
      decode(path.subarray(0, length)),
      bytes.subarray(start + STAT_BYTES, start + STAT_BYTES + hashBytes),
    ]);
    start = isCompressed ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return entries;
}

const indexFormat = <Item>(itemOf: (tracked: Tracked) => Item): Format<Item[]> => ({
  maxBytes: 268_435_456,
  parse: (bytes) =>
    bytes.length < HEADER_BYTES ? [] : HASH_BYTES.flatMap((size) => entriesIn(bytes, size)?.map(itemOf) ?? []),
});

const INDEX_PATHS = indexFormat(([path]) => path);
const INDEX_IDS = indexFormat(([path, id]): [string, string] => [
  path,
  Array.from(id, (byte) => byte.toString(16).padStart(2, '0')).join(''),
]);

/** Git notes the id of the top folder at a commit or a checkout, and strikes it out when anything is staged. */
const HAS_TOP_TREE: Format<boolean> = {
  maxBytes: INDEX_IDS.maxBytes,
  parse(bytes) {
    for (let at = bytes.indexOf(84); at >= 0; at = bytes.indexOf(84, at + 1))
      if (bytes[at + 8] === 0 && /^TREE.{5}\d/s.test(String.fromCharCode(...bytes.subarray(at, at + 10)))) return true;
    return false;
  },
};

export const hasNothingStaged = (open: Open, { gitDir }: Repository): boolean =>
  open(`${gitDir}/index`).read(HAS_TOP_TREE).value === true;

/** A split index keeps most of its entries in a second file. */
const indexFiles = (open: Open, { gitDir }: Repository): Entry[] =>
  (open(gitDir).list().value ?? []).filter(({ name }) => /^(index|sharedindex\.\w+)$/.test(name));

/** Whether a file is committed or staged. Ignore rules do not tell, since an ignored file can be added by force. */
export function isTracked(open: Open, file: string): boolean {
  const repository = findRepository(open, file);
  if (!repository) return false;
  const path = relativeInside(repository.root, file) ?? '';
  return indexFiles(open, repository).some((entry) => entry.read(INDEX_PATHS).value?.includes(path));
}

/** The id of each file's contents, by its path. Empty for a split index, whose replaced entries have no path. */
export function trackedFiles(open: Open, repository: Repository): Map<string, string> {
  const [index, ...others] = indexFiles(open, repository);
  return new Map(others.length > 0 ? [] : index?.read(INDEX_IDS).value);
}
