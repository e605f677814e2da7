// Lock entries with the keys that the `skills` CLI writes, and the commit.
import { isAbsolute, relativePath, resolvePath } from '../../base/paths.ts';
import type { Source, SourceSkill } from '../../model/pack.ts';
import { entryWithoutCredentials } from '../../packs/entry-credentials.ts';
import { LOCK_FORMATS, type LockEntry, type LockFile } from '../../packs/lock-files.ts';

type Stored = Record<string, unknown>;
type LockPlace = Pick<LockFile, 'scope' | 'directory'>;

/** A project names a folder relative to itself, so that the entry works for a teammate. */
function pathIn({ scope, directory }: LockPlace, path: string): string {
  const relative = relativePath(directory, path) || '.';
  if (scope === 'personal' || isAbsolute(relative)) return path;
  return /^\.\.?(\/|$)/.test(relative) ? relative : `./${relative}`;
}

function inFormatOf(lock: LockPlace, now: number, facts: Stored, hash: string | undefined): Stored {
  const time = new Date(now).toISOString();
  const isPersonal = lock.scope === 'personal';
  const { source, sourceType, sourceUrl, ref, skillPath, ...rest } = facts;
  const hasUrl = isPersonal || (sourceType !== 'local' && sourceType !== 'github');
  return {
    source: sourceType === 'local' ? pathIn(lock, String(source)) : source,
    sourceType,
    sourceUrl: hasUrl
      ? (sourceUrl ?? (sourceType === 'github' ? `https://github.com/${source}.git` : source))
      : undefined,
    ref,
    skillPath,
    [LOCK_FORMATS[lock.scope].hashKey]: hash ?? '',
    ...(isPersonal && { installedAt: time, updatedAt: time }),
    ...rest,
  };
}

/** A local entry has no `skillPath`, by which the `skills` CLI knows not to clone it. */
export function newEntry(
  lock: LockPlace,
  now: number,
  { source, commit }: { source: Source; commit: string | undefined },
  skill: SourceSkill,
  hash: string,
): Stored {
  const from =
    source.kind === 'git'
      ? {
          source: source.lockName,
          sourceType: source.lockType,
          sourceUrl: source.url,
          ref: source.ref,
          skillPath: skill.skillPath,
        }
      : { source: source.path, sourceType: 'local' };
  return inFormatOf(lock, now, { ...from, commit }, hash);
}

/** The entry of a skill that goes from one lock file to another. A credential stays behind, since a project's is shared. */
export function movedEntry(from: LockPlace, to: LockPlace, now: number, stored: Stored): Stored {
  const { skillFolderHash, computedHash, installedAt: _, updatedAt: __, ...facts } = entryWithoutCredentials(stored);
  const path = facts.sourceType === 'local' && {
    source: resolvePath(from.directory, String(facts.source)),
    sourceUrl: undefined,
  };
  return inFormatOf(to, now, { ...facts, ...path }, String(skillFolderHash ?? computedHash ?? ''));
}

/** The name that a skill has in its source, which a rename does not change. */
export const nameInSource = ({ name, stored }: Pick<LockEntry, 'name' | 'stored'>): string =>
  typeof stored.renamedFrom === 'string' ? stored.renamedFrom : name;

export function renamedEntry(entry: Pick<LockEntry, 'name' | 'stored'>, newName: string): Stored {
  const original = nameInSource(entry);
  return { ...entry.stored, renamedFrom: original === newName ? undefined : original };
}
