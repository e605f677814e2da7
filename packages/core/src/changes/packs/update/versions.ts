// The three versions of a skill that a merge needs.
import type { Entry } from '../../../base/entry.ts';
import { decode } from '../../../base/text.ts';
import { listOrRefuse } from '../../../base/trees.ts';
import { type Visit, walk } from '../../../base/walk.ts';
import type { FileContents } from '../../../model/change.ts';
import type { SourceSkill } from '../../../model/pack.ts';
import { readPristine } from '../../../packs/pristine.ts';
import { fetchedFolderOf } from '../../../packs/sources/fetched.ts';
import { hashOfContents, readContents } from '../install-files.ts';
import { hashedFilesOf, untouchedFilesOf } from './hashes.ts';
import type { FolderContent } from './merge-folders.ts';
import type { UpdateInputs, UpdateTarget } from './targets.ts';

/**
 * What is in an installed folder. A `.git` or `node_modules` can be huge, so unless `others` have files in it, it counts
 * as one thing that cannot be merged, like a link.
 */
export function myVersionOf(folder: Entry, others: (FolderContent | undefined)[]): FolderContent {
  const paths = others.flatMap((files) => [...(files?.keys() ?? [])]);
  const enters = ({ entry, path }: Visit): boolean =>
    !entry.isLink && (!MADE_BY_TOOLS.test(entry.name) || paths.some((one) => one.startsWith(`${path}/`)));
  const files: FolderContent = new Map();
  for (const visit of walk(folder, { includesToolFolders: true, enters, childrenOf: listOrRefuse })) {
    const { entry, path } = visit;
    if (entry.type === 'directory' && (enters(visit) || entry.name === '__pycache__')) continue;
    const [file] = entry.type === 'file' && !entry.isLink ? readContents([[path, entry]]).values() : [];
    files.set(path, file ?? { bytes: new TextEncoder().encode(entry.linkTarget), isExecutable: false, isLink: true });
  }
  return files;
}

const MADE_BY_TOOLS = /^(\.git|node_modules|\.?venv|__pycache__)$/;

/**
 * The files that an entry's hash stands for: the copy that was kept, else the installed files if they are untouched. A
 * copy is found by that hash, so it can never be the base of another version.
 */
export function baseOf(
  { open, dataDir, createHash }: UpdateInputs,
  { entry: { hash }, folders }: UpdateTarget,
  theirs: SourceSkill,
  fetchId: string,
): FileContents | undefined {
  const kept =
    readPristine(open, dataDir, hash ?? '') ?? readPristine(open, `${fetchedFolderOf(dataDir)}/${fetchId}`, hash ?? '');
  if (kept || !hash) return kept;
  const untouched = folders.map((folder) => untouchedFilesOf(createHash, hash, folder, theirs.folder)).find(Boolean);
  // A content hash does not tell who changed a mode, so a file stays executable if either side says so.
  for (const [path, file] of hash.length === 64 ? (untouched ?? []) : [])
    file.isExecutable &&= theirs.files.get(path)?.isExecutable === true;
  return untouched;
}

/**
 * The version that is installed, if a project's lock file has moved on without the files, as after a teammate's update.
 * Taking the recorded version for the base would mistake the older files for edits.
 */
export function otherVersionOf(
  { open, dataDir, createHash }: UpdateInputs,
  { lockFile, entry, folders }: UpdateTarget,
): FileContents | undefined {
  if (lockFile.scope !== 'project') return undefined;
  const hash = hashOfContents(createHash, hashedFilesOf(folders[0]));
  return hash === entry.hash ? undefined : readPristine(open, dataDir, hash);
}

export const skillTextOf = (files: FolderContent): string => decode(files.get('SKILL.md')?.bytes ?? new Uint8Array());
