import type { Entry } from '../base/entry.ts';
import { baseName, parentOf, resolvePath } from '../base/paths.ts';
import { type Condition, known, REWRITTEN_BY_GH, UNREADABLE, unknown } from './condition.ts';
import { contentHash } from './content-hash.ts';
import { type TreeFile, treeId } from './git-ids.ts';
import {
  type Files,
  type HashReader,
  haveSameContents,
  isLeftover,
  LINE_END_FORMS,
  readFiles,
  without,
} from './installed-files.ts';
import { folderNameOf } from './lock-files.ts';
import type { Locked, PackSkill } from './pack.ts';
import { withName } from './skill-name.ts';

/** Copying one skill takes no longer than this. */
const COPY_MS = 5000;

export function lockCondition(reader: HashReader, { real, ghTree }: PackSkill, locked: Locked): Condition {
  const { hash } = locked.entry;
  if (!hash || !/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(hash)) return unknown('Its lock entry records no hash.');
  const folder = parentOf(real);
  const files = readFiles(reader, reader.open(folder));
  if (!files) return UNREADABLE;

  const sourceFolder = localSourceOf(reader, locked);
  const source = sourceFolder && readFiles(reader, sourceFolder);
  const isSourceAsRecorded = source !== undefined && hasHash(reader, source, hash);
  const isLikeSource = sourceFolder !== undefined && source !== undefined && isCopyOf(sourceFolder, source, files);
  // A repository's files may be of another branch, or not yet committed.
  const isBehind = locked.entry.sourceType === 'local' && source !== undefined && !isSourceAsRecorded && !isLikeSource;
  if (hasHash(reader, files, hash)) return { ...known(false), isBehind };
  // Another version may be installed than the recorded one, after a `sync` from a source that had moved on or a pull.
  const ownHash = contentHash(
    reader.createHash,
    new Map([...without(files, isLeftover)].map(([path, { bytes }]) => [path, bytes])),
  );
  if (locked.lockFile.scope === 'project' && reader.pristineOf(ownHash)) return { ...known(false), isBehind };
  const pristine = reader.pristineOf(hash);
  if (pristine)
    return {
      ...known(!haveSameContents(files, pristine) && !haveSameContents(files, withName(pristine, locked.entry.name))),
      isBehind,
    };
  if (isSourceAsRecorded) return known(!isLikeSource);
  if (ghTree === hash) return REWRITTEN_BY_GH;
  const why =
    'It differs from the recorded hash, but no file is newer than the install. The hash also covers files that installers leave out.';
  return { ...(isAsInstalled(reader, folder, files, locked) ? unknown(why) : known(true)), isBehind };
}

/** Windows and some downloads lose the mode, and then a first line of `#!` is the best guess. */
const MODE_FORMS: ((file: TreeFile) => boolean)[] = [
  ({ isExecutable }) => isExecutable,
  () => false,
  ({ bytes }) => bytes[0] === 35 && bytes[1] === 33,
];

function hasHash({ createHash }: HashReader, all: Files, hash: string): boolean {
  const kept = without(all, isLeftover);
  return (kept.size < all.size ? [kept, all] : [all]).some((files) =>
    LINE_END_FORMS.some((form) => {
      const formed = [...files].map(([path, { bytes, entry }]) => ({
        path,
        bytes: form(bytes),
        isExecutable: entry.isExecutable,
      }));
      if (hash.length === 64)
        return contentHash(createHash, new Map(formed.map(({ path, bytes }) => [path, bytes]))) === hash;
      const withModes = (modeOf: (file: TreeFile) => boolean): TreeFile[] =>
        formed.map((file) => ({ ...file, isExecutable: modeOf(file) }));
      return MODE_FORMS.some((modeOf) => treeId(createHash, withModes(modeOf)) === hash);
    }),
  );
}

/** The skill's folder in a source on this disk. Without a `skillPath`, the usual places are tried. */
function localSourceOf(reader: HashReader, { lockFile, entry }: Locked): Entry | undefined {
  const path = entry.sourceType === 'local' ? entry.source : /^file:\/\/(\/.*)/.exec(entry.source)?.[1];
  if (path === undefined) return undefined;
  const root = reader.open(resolvePath(lockFile.directory, path));
  const name = folderNameOf(entry.name);
  const file = (entry.skillPath ? [entry.skillPath] : ['SKILL.md', `skills/${name}/SKILL.md`, `${name}/SKILL.md`])
    .map((inside) => reader.open(resolvePath(root.path, inside)))
    .find(({ type, name: fileName }) => type === 'file' && fileName === 'SKILL.md');
  return file && reader.open(parentOf(file.path));
}

/** An installer leaves out `metadata.json`, and turns each link into what it leads to. */
function isCopyOf(top: Entry, source: Files, installed: Files): boolean {
  const isLinked = (path: string): boolean => top.child(path).real !== `${top.real}/${path}`;
  const isLeftOut = (path: string): boolean => baseName(path) === 'metadata.json' || isLinked(path);
  return haveSameContents(without(source, isLeftOut), without(installed, isLeftOut));
}

/** Whether nothing in the folder was written after the rest of it, or after the lock file. */
function isAsInstalled({ modifiedAt }: HashReader, folder: string, files: Files, { lockFile, entry }: Locked): boolean {
  const paths = [...without(files, isLeftover).values()].map((file) => file.entry.path);
  // A folder's time shows that a file was removed, unless a leftover explains it.
  const folders = paths.length < files.size ? [] : [folder, ...paths.map(parentOf)];
  const times = [...new Set([...paths, ...folders])].map(modifiedAt);
  const newest = Math.max(...times);
  const isAfterEntry = newest > Date.parse(String(entry.stored.updatedAt)) + 1;
  return !isAfterEntry && newest < modifiedAt(lockFile.file) && newest - Math.min(...times) < COPY_MS;
}
