import { groupBy } from '../../../base/collections.ts';
import { nameList } from '../../../base/format.ts';
import type { Change, Operation } from '../../../model/change.ts';
import type { IntentOf } from '../../../model/intent.ts';
import { LOCK_FORMATS } from '../../../packs/lock-files.ts';
import { assertMayChangeFolder, assertMayWrite } from '../../guard.ts';
import { NOTHING_TO_RELOAD, PICKED_UP, type Planner } from '../../planner.ts';
import { archiveItems, itemAt } from '../../skills/archive.ts';
import { installFiles } from '../install-files.ts';
import { editLock } from '../lock-entries.ts';
import { type Decision, decideUpdates, type UpdateOutcome } from './decide.ts';
import { editFolder } from './edit-folder.ts';
import type { FolderContent } from './merge-folders.ts';
import type { UpdateTarget } from './targets.ts';

interface FolderWrite extends Record<'mine' | 'after', FolderContent> {
  folder: string;
  target: UpdateTarget;
  fetchId: string;
  replaces: boolean;
}

const RECORDED: UpdateOutcome[] = ['updated', 'merged', 'kept-mine', 'took-theirs'];

/** A skill that waits for the user's choice keeps both its files and its lock entry. */
export function planUpdatePack(planner: Planner, intent: IntentOf<'update-pack'>): Change {
  const all = decideUpdates(planner, intent);
  const decisions = all.filter(({ outcome }) => RECORDED.includes(outcome));
  // The unchanged skills of a source get its new commit too, so that a pack stays at one version.
  const changed = new Set(decisions.map(({ source }) => source));
  const recorded = all.filter(
    ({ outcome, source }) => RECORDED.includes(outcome) || (outcome === 'up-to-date' && changed.has(source)),
  );
  const packs = [...new Set(decisions.map(({ target }) => target.pack))];
  const fileOperations = operationsOnFiles(planner, decisions);
  const lockEdits = [...groupBy(recorded, ({ target }) => target.lockFile).entries()].flatMap(([lockFile, own]) =>
    editLock(planner, lockFile, new Map(own.map((one) => [one.target.entry.name, updatedEntry(planner, one)]))),
  );
  const names = nameList(decisions.map(({ target }) => target.skill.name));
  return {
    summary:
      packs.length === 0
        ? 'Update packs'
        : `Update ${names} from ${packs.length > 1 ? `${packs.length} packs` : packs[0]}`,
    operations: [...fileOperations, ...lockEdits],
    notes: [],
    reload: fileOperations.length > 0 ? PICKED_UP : NOTHING_TO_RELOAD,
  };
}

function operationsOnFiles(planner: Planner, decisions: Decision[]): Operation[] {
  const { open, dataDir } = planner;
  let stores = 0;
  function nextStore(fetchId: string): string {
    for (;;) {
      const store = open(`${dataDir}/packs/replaced/${fetchId}-${++stores}`);
      if (store.type === 'missing') return store.real;
    }
  }

  const writes = decisions.flatMap(({ target, source, outcome, versions }) =>
    target.folders.flatMap(({ path, real: folder }, index): FolderWrite[] => {
      const version = versions[index];
      if (!version || outcome === 'kept-mine') return [];
      const isPersonal = target.lockFile.scope === 'personal';
      assertMayChangeFolder(planner, path, isPersonal);
      assertMayWrite(planner, { path, real: folder, isPersonal });
      return [{ ...version, folder, target, fetchId: source.fetched.id, replaces: outcome === 'took-theirs' }];
    }),
  );
  const [edited, replaced] = [writes.filter(({ replaces }) => !replaces), writes.filter(({ replaces }) => replaces)];
  return [
    ...edited.flatMap((write) => editFolder(planner, { ...write, store: nextStore(write.fetchId) })),
    ...replaceFolders(planner, replaced),
  ];
}

/** The links to a folder go to the archive with it, so that a restore works. The new version gets links like them. */
function replaceFolders(planner: Planner, writes: FolderWrite[]): Operation[] {
  const items = writes.map(({ folder, target }) => itemAt(planner, folder, target.lockFile.scope, target));
  const { operations } = archiveItems(planner, items);
  const links = operations.flatMap((operation): Operation[] => {
    const target = operation.type === 'move' && planner.open(operation.from).linkTarget;
    return target ? [{ type: 'link', file: operation.from, target }] : [];
  });
  return [
    ...operations,
    ...writes.map(({ folder, after }) => installFiles(planner.createHash, folder, after)),
    ...links,
  ];
}

function updatedEntry(planner: Planner, decision: Decision): object {
  const { entry, lockFile } = decision.target;
  const commit = decision.source.fetched.commit ?? undefined;
  if (decision.outcome === 'up-to-date') return entry.commit ? { ...entry.stored, commit } : entry.stored;
  return {
    ...entry.stored,
    ...(entry.skillPath && { skillPath: decision.theirs?.skillPath }),
    [LOCK_FORMATS[lockFile.scope].hashKey]: decision.hash,
    ...(lockFile.scope === 'personal' && { updatedAt: new Date(planner.now).toISOString() }),
    commit,
  };
}
