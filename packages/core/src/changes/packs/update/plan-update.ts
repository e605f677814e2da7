import { groupBy } from '../../../base/collections.ts';
import { nameList } from '../../../base/format.ts';
import type { Change, FileContents } from '../../../model/change.ts';
import type { IntentOf } from '../../../model/intent.ts';
import { LOCK_FORMATS } from '../../../packs/lock-files.ts';
import { NOTHING_TO_RELOAD, PICKED_UP, type Planner } from '../../planner.ts';
import { readContents } from '../install-files.ts';
import { editLock } from '../lock-entries.ts';
import { commitToRecord } from '../recorded-commit.ts';
import type { Decision, UpdateOutcome } from './decide.ts';
import { operationsOnFiles, writableUpdates } from './file-operations.ts';

const RECORDED: UpdateOutcome[] = ['updated', 'merged', 'kept-mine', 'took-theirs'];

/** A skill that waits for the user's choice keeps both its files and its lock entry. */
export function planUpdatePack(planner: Planner, intent: IntentOf<'update-pack'>): Change {
  const all = writableUpdates(planner, intent);
  const decisions = all.filter(({ outcome }) => RECORDED.includes(outcome));
  // The unchanged skills of a source get its new commit too, so that a pack stays at one version.
  const changed = new Set(decisions.map(({ source }) => source));
  const recorded = all.filter(
    ({ outcome, source }) => RECORDED.includes(outcome) || (outcome === 'up-to-date' && changed.has(source)),
  );
  const packs = [...new Set(decisions.map(({ target }) => target.pack))];
  const fileOperations = operationsOnFiles(planner, decisions);
  const lockEdits = [...groupBy(recorded, ({ target }) => target.lockFile).entries()].flatMap(([lockFile, own]) =>
    editLock(planner, lockFile, new Map(own.map((one) => [one.target.entry.name, updatedEntry(planner, one)]))).map(
      (edit) => ({ ...edit, versions: versionsOf(own) }),
    ),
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

/** Each new version is the base of the next merge. */
const versionsOf = (decisions: Decision[]): Map<string, FileContents> =>
  new Map(
    decisions.flatMap(({ outcome, hash, theirs }) =>
      theirs && outcome !== 'up-to-date' ? [[hash, readContents(theirs.files)]] : [],
    ),
  );

function updatedEntry(planner: Planner, decision: Decision): object {
  const { entry, lockFile } = decision.target;
  const commit = decision.theirs && commitToRecord(planner, decision.source.fetched, decision.theirs);
  if (decision.outcome === 'up-to-date') return entry.commit && commit ? { ...entry.stored, commit } : entry.stored;
  return {
    ...entry.stored,
    ...(entry.skillPath && { skillPath: decision.theirs?.skillPath }),
    [LOCK_FORMATS[lockFile.scope].hashKey]: decision.hash,
    ...(lockFile.scope === 'personal' && { updatedAt: new Date(planner.now).toISOString() }),
    commit,
  };
}
