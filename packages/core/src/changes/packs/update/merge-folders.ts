// The three-way merge of a skill's folder. It never writes conflict marks: a collision is reported instead.
import { mergeTexts } from '../../../base/merge.ts';
import { linesOf } from '../../../base/text.ts';
import { EXACT_TEXT } from '../../write-text.ts';

export interface FileContent {
  /** For a link, its target. */
  bytes: Uint8Array;
  isExecutable: boolean;
  isLink?: boolean;
}

/** The files of a folder, by their path inside it. */
export type FolderContent = Map<string, FileContent>;

export type CollisionCause =
  'same-lines' | 'not-text' | 'both-added' | 'deleted-here' | 'deleted-there' | 'same-place' | 'front-matter';

export interface Collision {
  path: string;
  cause: CollisionCause;
  /** For `same-lines`: where each collision starts in the base. */
  lines?: number[];
}

type Sides<T> = Record<'base' | 'mine' | 'theirs', T>;

/** Merging takes time that grows with the square of the length. */
const MAX_MERGED_LINES = 10_000;

/** `files` may be used only if there are no collisions. `keyOf` says which paths the disk takes for the same. */
export function mergeFolders(
  { base, mine, theirs }: Sides<FolderContent>,
  keyOf = (path: string): string => path,
): { files: FolderContent; collisions: Collision[] } {
  const files: FolderContent = new Map();
  const collisions: Collision[] = [];
  for (const path of [...new Set([...mine.keys(), ...theirs.keys()])].sort()) {
    const merged = mergeFile({ base: base.get(path), mine: mine.get(path), theirs: theirs.get(path) });
    if (merged && 'cause' in merged) collisions.push({ path, ...merged });
    else if (merged) files.set(path, merged);
  }
  return { files, collisions: [...collisions, ...placesTakenTwice([...files.keys()], keyOf)] };
}

function mergeFile({ base, mine, theirs }: Sides<FileContent | undefined>): FileContent | Cause | undefined {
  if (!mine) return base ? unlessChanged(base, theirs, 'deleted-here') : theirs;
  if (!theirs) return base ? unlessChanged(base, mine, 'deleted-there') : mine;
  if (!base) return isSameText(mine, theirs) ? mine : { cause: 'both-added' };

  const isExecutable = mine.isExecutable === base.isExecutable ? theirs.isExecutable : mine.isExecutable;
  if (isSameContent(base, mine)) return { ...theirs, isExecutable };
  if (isSameContent(base, theirs) || isSameText(mine, theirs)) return { ...mine, isExecutable };

  const [baseText, myText, theirText] = [base, mine, theirs].map(textOfFile);
  if (baseText === undefined || myText === undefined || theirText === undefined) return { cause: 'not-text' };
  if (linesOf(baseText).length > MAX_MERGED_LINES) return { cause: 'not-text' };
  const { conflicts, text } = mergeTexts({ base: baseText, mine: myText, theirs: theirText });
  if (conflicts.length > 0) return { cause: 'same-lines', lines: conflicts.map(({ line }) => line) };
  return { bytes: new TextEncoder().encode(text(() => 'mine')), isExecutable };
}

type Cause = Omit<Collision, 'path'>;

/** One side deleted the file. That holds unless the other side changed more than its mode or its line ends. */
const unlessChanged = (base: FileContent, other: FileContent | undefined, cause: CollisionCause): Cause | undefined =>
  other && !isSameText(base, other) ? { cause } : undefined;

/** One side may have a file where the other has a folder, or the same name in another letter case. */
function placesTakenTwice(paths: string[], keyOf: (path: string) => string): Collision[] {
  const foldersAbove = (key: string): string[] => [...key.matchAll(/\//g)].map(({ index }) => key.slice(0, index));
  const taken = new Set(paths.map(keyOf).flatMap(foldersAbove));
  return paths.flatMap((path): Collision[] => {
    if (taken.has(keyOf(path))) return [{ path, cause: 'same-place' }];
    taken.add(keyOf(path));
    return [];
  });
}

/** The exact text, or undefined for a link, a binary file or one that is too large to edit. */
export const textOfFile = ({ bytes, isLink }: FileContent): string | undefined =>
  isLink || bytes.length > EXACT_TEXT.maxBytes || bytes.includes(0) ? undefined : EXACT_TEXT.parse(bytes);

const isSameContent = (one: FileContent, other: FileContent): boolean =>
  !one.isLink === !other.isLink &&
  one.bytes.length === other.bytes.length &&
  one.bytes.every((byte, index) => byte === other.bytes[index]);

/** Whether they differ at most in their line ends. */
export function isSameText(one: FileContent, other: FileContent): boolean {
  if (isSameContent(one, other)) return true;
  const [ours, theirs] = [one, other].map((file) => textOfFile(file)?.replaceAll('\r\n', '\n'));
  return ours !== undefined && ours === theirs;
}

export const isSameFile = (one: FileContent, other: FileContent): boolean =>
  one.isExecutable === other.isExecutable && isSameContent(one, other);
