// The layout of the `skills` CLI: files in `.agents/skills/NAME`, and a link to them in Claude Code's folder.
import { cannotRead } from '../../base/entry.ts';
import { parentOf, resolvePath } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Operation } from '../../model/change.ts';
import type { SourceSkill } from '../../model/pack.ts';
import { folderNameOf, type LockFile } from '../../packs/lock-files.ts';
import { setField } from '../../skill-file/set-field.ts';
import { assertMayChangeFolder, assertMayWrite } from '../guard.ts';
import type { Planner } from '../planner.ts';
import { assertGoodName } from '../skills/destination.ts';
import { exactText, writeText } from '../write-text.ts';
import { hashOfContents, installFiles, linkTo, readContents } from './install-files.ts';
import { hashedEntriesOf } from './update/hashes.ts';

/** Both have real parents. They are one place where Claude Code's folder is a link to the shared one. */
export interface Places {
  shared: string;
  own: string;
}

export interface SkillFolders {
  placesOf(name: string): Places;
  /** What is at either place, in any letter case, since most teammates have disks that ignore it. */
  occupantsOf(name: string): string[];
}

/** Throws if the two folders of this lock file may not be written. */
export function skillFoldersOf(planner: Planner, { scope, directory }: LockFile): SkillFolders {
  const { open, inventory } = planner;
  const sharedPath = `${directory}/.agents/skills`;
  const ownPath = `${scope === 'personal' ? inventory.snapshot.machine.configDir : `${directory}/.claude`}/skills`;
  const realOf = (path: string): string => {
    const { type, fault, real, linkTarget = '' } = open(path);
    // A fresh clone can have the link, and not yet the folder that it leads to.
    if (type === 'broken' && path === ownPath && resolvePath(parentOf(path), linkTarget) === sharedPath)
      return realOf(sharedPath);
    if (type !== 'directory' && type !== 'missing')
      throw new Refusal(fault ? cannotRead(path, fault) : `${path} is not a folder.`);
    assertMayChangeFolder(planner, `${path}/any`, scope === 'personal');
    return real;
  };
  const folders = { shared: realOf(sharedPath), own: realOf(ownPath) };
  const listings = [...new Set(Object.values(folders))].map(
    (folder) => new Map((open(folder).list().value ?? []).map(({ name, path }) => [name.toLowerCase(), path])),
  );
  return {
    placesOf: (name) => ({ shared: `${folders.shared}/${name}`, own: `${folders.own}/${name}` }),
    occupantsOf: (name) => listings.flatMap((listing) => listing.get(name) ?? []),
  };
}

/** A lock entry finds its folder by its name, so the two must be spelt alike. */
export function assertGoodPackName(name: string): void {
  assertGoodName(name, 'skill');
  if (folderNameOf(name) !== name)
    throw new Refusal(`A skill from a pack needs a name of a-z, 0-9 and - _ . only, such as ${folderNameOf(name)}.`);
}

export const linkFor = ({ shared, own }: Places): Operation[] => (shared === own ? [] : [linkTo(shared, own)]);

/** The operations that put a source's skill in the shared folder, and the hash for its lock entry. */
export function installSkill(
  planner: Planner,
  skill: SourceSkill,
  { shared, own }: Places,
  newName: string | undefined,
  treeId?: string,
): { operations: Operation[]; hash: string } {
  for (const place of [shared, own]) assertMayWrite(planner, { path: place, real: place, isPersonal: true });
  const install = installFiles(planner.createHash, shared, readContents(skill.files));

  const hashed = hashedEntriesOf(skill.folder);
  const areSame = hashed.length === install.files.size && hashed.every(([path]) => install.files.has(path));
  const hash = treeId ?? (areSame ? install.hash : hashOfContents(planner.createHash, readContents(hashed)));

  const text = newName === undefined ? undefined : exactText(skill.folder.child('SKILL.md'));
  const renaming = text && newName ? writeText(`${shared}/SKILL.md`, text, setField(text, 'name', newName)) : [];
  return { operations: [{ ...install, keptAs: hash }, ...renaming], hash };
}
