// What an update writes in the skills' folders.
import { Refusal } from '../../../base/refusal.ts';
import type { Operation } from '../../../model/change.ts';
import type { IntentOf } from '../../../model/intent.ts';
import { assertMayChangeFolder, assertMayWrite } from '../../guard.ts';
import type { Planner } from '../../planner.ts';
import { archiveItems, itemAt } from '../../skills/archive.ts';
import { installFiles } from '../install-files.ts';
import { type Decision, decideUpdates, needsChoice } from './decide.ts';
import { editFolder } from './edit-folder.ts';
import type { FolderContent } from './merge-folders.ts';
import type { UpdateInputs, UpdateTarget } from './targets.ts';

interface FolderWrite extends Record<'mine' | 'after', FolderContent> {
  folder: string;
  target: UpdateTarget;
  fetchId: string;
  replaces: boolean;
}

/** Like `decideUpdates`, but a skill that cannot be written is left as it is, so that it does not stop the rest. */
export const writableUpdates = (inputs: UpdateInputs, intent: IntentOf<'update-pack'>): Decision[] =>
  decideUpdates(inputs, intent).map((decision) => {
    if (decision.versions.length === 0 || needsChoice(decision.outcome)) return decision;
    const check = (confirmedPath?: string): Decision => {
      try {
        inputs.assertWritable(operationsOnFiles({ ...inputs, confirmedPath }, [decision]));
        return decision;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // A link that needs confirming is for the plan to raise, so that the user is asked.
        if (error.confirmPath) return confirmedPath ? decision : check(error.confirmPath);
        return { ...decision, outcome: 'unwritable', versions: [], fault: error.reason };
      }
    };
    return check();
  });

export function operationsOnFiles(planner: Planner, decisions: Decision[]): Operation[] {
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
