import { byName } from './collections.ts';
import { cannotRead, type Entry, type Format } from './entry.ts';
import { Refusal } from './refusal.ts';
import { walk } from './walk.ts';

const MAX_ENTRIES = 20_000;

/** Maps each path, relative to the root of the tree, to its entry. */
export type Tree = Map<string, Entry>;

export interface FileComparison {
  path: string;
  /** `executable`: the bytes are equal, but only one file may be run. `unread`: a file could not be read. */
  verdict: 'same' | 'differs' | 'executable' | 'unread' | 'left-only' | 'right-only';
}

/** Lists a whole tree, with `top` under the key ''. Links are listed but not followed. Throws if listing fails. */
export function entriesBelow(top: Entry): Tree {
  const entries: Tree = new Map([['', top]]);
  if (top.isLink || top.type !== 'directory') return entries;

  for (const { path, entry } of walk(top, { childrenOf: listOrRefuse, includesToolFolders: true })) {
    if (entries.set(path, entry).size > MAX_ENTRIES)
      throw new Refusal(`${top.path} holds more than 20,000 files, which is past the limit.`);
  }
  return entries;
}

export function listOrRefuse(folder: Entry): Entry[] {
  const { value, fault } = folder.list();
  if (fault) throw new Refusal(cannotRead(folder.path, fault));
  return value.sort(byName);
}

/** Compares two trees lazily, starting with the left tree's paths. `isSame` runs only for results that are read. */
export function* compareTrees(
  left: Tree,
  right: Tree,
  isSame: (one: Entry, other: Entry, path: string) => boolean,
): Generator<FileComparison> {
  for (const path of new Set([...left.keys(), ...right.keys()])) {
    const [one, other] = [left.get(path), right.get(path)];
    if (one && other) yield { path, verdict: isSame(one, other, path) ? 'same' : 'differs' };
    else yield { path, verdict: one ? 'left-only' : 'right-only' };
  }
}

/** One character for each byte, so that any two files can be compared as text. */
const RAW: Format<string> = { maxBytes: 32 * 1_048_576, parse: (bytes) => new TextDecoder('latin1').decode(bytes) };

/** Returns undefined if either file cannot be read. */
export function haveSameBytes(one: Entry, other: Entry): boolean | undefined {
  const [ours, theirs] = [one.read(RAW).value, other.read(RAW).value];
  return ours === undefined || theirs === undefined ? undefined : ours === theirs;
}

/** Whether copies are identical, by the verdicts on their files. Undefined if nothing or only an unread file tells. */
export function areAllSame(verdicts: FileComparison['verdict'][]): boolean | undefined {
  if (verdicts.some((verdict) => verdict !== 'same' && verdict !== 'unread')) return false;
  return verdicts.length === 0 || verdicts.includes('unread') ? undefined : true;
}
