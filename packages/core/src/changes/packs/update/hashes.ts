// Which files a lock entry's hash stands for, and the hash to record next.
import type { Entry } from '../../../base/entry.ts';
import { baseName } from '../../../base/paths.ts';
import { walk } from '../../../base/walk.ts';
import type { FileContents } from '../../../model/change.ts';
import type { Fetched, SourceSkill } from '../../../model/pack.ts';
import type { CreateHash } from '../../../packs/content-hash.ts';
import { treeId } from '../../../packs/git-ids.ts';
import { isLeftover, LINE_END_FORMS } from '../../../packs/installed-files.ts';
import type { LockFile } from '../../../packs/lock-files.ts';
import { hashOfContents, readContents } from '../install-files.ts';

/** The `skills` CLI hashes a folder's regular files, which need not be those that it installs. */
export const hashedEntriesOf = (folder: Entry): [string, Entry][] =>
  [...walk(folder)].flatMap(({ path, entry }) => (entry.type === 'file' && !entry.isLink ? [[path, entry]] : []));

export const hashedFilesOf = (folder: Entry): FileContents => readContents(hashedEntriesOf(folder));

/** In the personal lock file, the `skills` CLI compares a skill from GitHub by the id of its git tree. */
export const treeIdToRecord = (
  { scope }: Pick<LockFile, 'scope'>,
  { source, treeIds }: Fetched,
  { skillPath }: SourceSkill,
): string | undefined =>
  scope === 'personal' && source.kind === 'git' && source.lockType === 'github' ? treeIds?.[skillPath] : undefined;

/** `files` with the line ends that give them `hash`, if any do. Git may have changed those on checkout. */
export function formWithHash(createHash: CreateHash, files: FileContents, hash: string): FileContents | undefined {
  const hashOf = (formed: FileContents): string =>
    hash.length === 40
      ? treeId(
          createHash,
          [...formed].map(([path, file]) => ({ path, ...file })),
        )
      : hashOfContents(createHash, formed);
  for (const form of LINE_END_FORMS) {
    const formed = new Map([...files].map(([path, file]) => [path, { ...file, bytes: form(file.bytes) }]));
    if (hashOf(formed) === hash) return formed;
  }
  return undefined;
}

/**
 * The installed files as their source had them, if they are untouched. Installers leave out `metadata.json`, so the
 * source's present one is tried with them.
 */
export function untouchedFilesOf(
  createHash: CreateHash,
  hash: string,
  folder: Entry,
  inSource: Entry,
): FileContents | undefined {
  const installed = [...hashedFilesOf(folder)];
  const own = installed.filter(([path]) => !isLeftover(path));
  const leftOut = [...hashedFilesOf(inSource)].filter(([path]) => baseName(path) === 'metadata.json');
  const tries = [own, own.length < installed.length && installed, leftOut.length > 0 && [...leftOut, ...own]];
  for (const files of tries) {
    const formed = files && formWithHash(createHash, new Map(files), hash);
    if (formed) return formed;
  }
  return undefined;
}
