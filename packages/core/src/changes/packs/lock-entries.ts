import type { KeyEdit } from '../../base/edit-json.ts';
import { Refusal } from '../../base/refusal.ts';
import type { EditLock, Note, Operation } from '../../model/change.ts';
import type { OwnScope } from '../../model/scopes.ts';
import { credentialsIn } from '../../packs/entry-credentials.ts';
import { type LockFile, readLockFiles } from '../../packs/lock-files.ts';
import { assertMayWrite } from '../guard.ts';
import type { Planner } from '../planner.ts';

export const usualLockFiles = ({ open, inventory: { snapshot } }: Pick<Planner, 'open' | 'inventory'>): LockFile[] =>
  readLockFiles(open, snapshot.machine, snapshot.project);

/** Throws if the file cannot be read, since the entries of others would be lost with it. */
export function usableLockFile(planner: Planner, scope: OwnScope): LockFile {
  const lock = usualLockFiles(planner).find((candidate) => candidate.scope === scope);
  if (!lock) throw new Refusal('Open a project first.');
  if (lock.fault) throw new Refusal(`Cannot use ${lock.file}: ${lock.fault}. Fix or remove that file first.`);
  return lock;
}

/** Sets the entries of these names. Undefined removes one. */
export function editLock(planner: Planner, lock: LockFile, wanted: Map<string, object | undefined>): EditLock[] {
  const stored = new Map(lock.entries.map((entry) => [entry.name, entry.stored]));
  const edits = [...wanted].flatMap(([key, entry]): KeyEdit[] => {
    const [from, to] = [stored.get(key), JSON.stringify(entry)];
    // Parsing drops the keys that are undefined, as storing does.
    return JSON.stringify(from) === to ? [] : [{ key, ...(from && { from }), ...(to && { to: JSON.parse(to) }) }];
  });
  if (edits.length === 0) return [];
  const { real } = planner.open(lock.file);
  assertMayWrite(planner, { path: lock.file, real, isPersonal: lock.scope === 'personal' });
  return [{ type: 'edit-lock', file: real, scope: lock.scope, edits }];
}

/** Warns of each lock file that loses a credential, since neither the history nor the archive keeps one. */
export const lostCredentialNotes = (operations: Operation[]): Note[] =>
  operations.flatMap((operation) => {
    if (operation.type !== 'edit-lock') return [];
    const staying = credentialsIn(operation.edits.map(({ to }) => to));
    const lost = [...credentialsIn(operation.edits.map(({ from }) => from)).keys()].find((url) => !staying.has(url));
    const text = `${operation.file} has a password or token in the address of ${lost}. Skillscope keeps no copy of it, so an undo or a restore may bring the entry back without it.`;
    return lost === undefined ? [] : { text };
  });
