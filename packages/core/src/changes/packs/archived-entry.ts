// A lock entry goes to the archive with its skill, as `lock` in `about.json`, and comes back with it.
import { isRecord, recordOf } from '../../base/json.ts';
import type { Change } from '../../model/change.ts';
import type { OwnScope } from '../../model/scopes.ts';
import { entryWithoutCredentials } from '../../packs/entry-credentials.ts';
import { folderNameOf, readLockFiles } from '../../packs/lock-files.ts';
import type { Locked } from '../../packs/pack.ts';
import type { Planner } from '../planner.ts';
import { editLock, usableLockFile } from './lock-entries.ts';
import { movedEntry } from './new-entry.ts';

interface ArchivedEntry {
  scope: OwnScope;
  directory: string;
  name: string;
  entry: Record<string, unknown>;
}

export function archivedEntryOf({ lockFile: { scope, directory }, entry: { name, stored } }: Locked): ArchivedEntry {
  return { scope, directory, name, entry: entryWithoutCredentials(stored) };
}

export function readArchivedEntry(value: unknown): ArchivedEntry | undefined {
  const { scope, directory, name, entry } = recordOf(value);
  if (typeof directory !== 'string' || typeof name !== 'string' || !isRecord(entry)) return undefined;
  return { scope: scope === 'personal' ? scope : 'project', directory, name, entry };
}

/** `to` is the scope that the skill goes to, if not back to where it was. */
export function restoreEntry(
  planner: Planner,
  archived: ArchivedEntry,
  to: OwnScope | undefined,
): Pick<Change, 'operations' | 'notes'> {
  const { scope, directory, name, entry } = archived;
  const former = readLockFiles(
    planner.open,
    planner.inventory.snapshot.machine,
    scope === 'project' ? directory : null,
  );
  const lock = to ? usableLockFile(planner, to) : former.at(-1);
  const isTaken = lock?.entries.some((other) => folderNameOf(other.name) === folderNameOf(name));
  if (!lock || lock.fault || isTaken) {
    const cause = lock?.fault ?? 'it has another entry of that name';
    return { operations: [], notes: [{ text: `The entry of ${name} is not restored to ${lock?.file}: ${cause}.` }] };
  }
  const isSameLock = lock.scope === scope && lock.directory === directory;
  const stored = isSameLock ? entry : movedEntry(archived, lock, planner.now, entry);
  return { operations: editLock(planner, lock, new Map([[name, stored]])), notes: [] };
}
