import { isDeepStrictEqual } from 'node:util';
import { type Change, type ChangeEntry, Refusal, type SetKeys } from '@skillscope/core';
import { asRefusal, cannotRedo, cannotUndo, withRefusals } from './faults.ts';
import { History, type HistoryRecord } from './history.ts';
import { Journal } from './journal.ts';
import { EXPIRY_TIMEOUT_MS, LockBusy, type WriteContext, withLock, withoutLock } from './lock.ts';
import { ChangedMeanwhile } from './safe-write.ts';
import { SettingsLock } from './settings-lock.ts';
import { type PreparedStep, prepareRedo, prepareSteps, type Step, takeOverCleanup, viewOfStep } from './steps.ts';
import { UndoStack } from './undo-stack.ts';

const ATTEMPTS = 5;

const placeName = (project: string | null): string => (project ? 'in this project' : 'outside a project');

/** The one write path: it makes changes, and undoes and redoes them. */
export class Writer {
  private readonly dataDir: string;
  private readonly history: History;
  private readonly settingsLock: SettingsLock;
  /** The interrupted change that was taken back since the last write, if any. */
  private justRecovered: HistoryRecord | undefined;

  constructor(dataDir: string, configDir: string) {
    this.dataDir = dataDir;
    this.history = new History(dataDir);
    this.settingsLock = new SettingsLock(configDir);
  }

  /** `planChange` runs under the lock, and again if a file is saved by something else meanwhile. */
  apply(project: string | null, planChange: () => Change): Promise<{ change: Change; id: number | null }> {
    return this.exclusively((context) => {
      const change = planChange();
      if (change.operations.length === 0) return { change, id: null };

      const prepared = prepareSteps(change.operations, context);
      const { summary, reload } = change;
      const record = this.history.newRecord({ project, summary, reload, steps: stepsOf(prepared) });
      new Journal(this.history, context, this.settingsLock).apply(record, prepared);
      return { change, id: record.id };
    });
  }

  /** Notes a change that `claude plugin` makes, so that a plain undo stops at it instead of taking back an older one. */
  recordClaudeChange(
    facts: Required<Pick<HistoryRecord, 'project' | 'summary' | 'reload' | 'reverse'>>,
  ): Promise<number> {
    return this.exclusively(() => {
      const record = this.history.newRecord({ ...facts, steps: [] });
      this.history.update(record);
      return record.id;
    });
  }

  /** Corrects such a note after a failure, or without `facts` removes it. */
  amendClaudeChange(id: number, facts: Pick<HistoryRecord, 'summary' | 'reverse'> | undefined): Promise<void> {
    return this.exclusively(() =>
      facts ? this.history.update({ ...this.recordWith(id), ...facts }) : this.history.remove(id),
    );
  }

  /** Throws the refusal that applying `change` would meet, and writes nothing. */
  assertWritable(change: Pick<Change, 'operations'>): void {
    withRefusals(() => prepareSteps(change.operations, withoutLock(this.dataDir)));
  }

  /** Takes back the change with this id, or else the last one made from `project`. */
  undo(project: string | null, id: number | undefined, dryRun: boolean): Promise<ChangeEntry> {
    return this.run(dryRun, (context) => {
      const stack = new UndoStack(this.history, context);
      const record = id === undefined ? this.plainUndoTarget(stack, project) : this.recordWith(id);
      if (record.undone) throw new Refusal(`Change ${record.id} is already undone.`);
      const reverts = this.checkedReverts(stack, record, dryRun);
      if (dryRun) return entryOf(record);

      // This comes first, since it does no harm should the undo stop, and nothing would make up for it after a crash.
      this.transferCleanup(record, stack.appliedAfter(record), context);
      const undone = {
        ...record,
        steps: stepsOf(reverts),
        undone: true,
        undoRefused: false,
        lastAction: stack.nextAction(),
      };
      new Journal(this.history, context, this.settingsLock).undo(undone, reverts);
      return entryOf(undone);
    });
  }

  /** Makes the undone change with this id again, or else the last one undone in `project`. */
  redo(
    project: string | null,
    id: number | undefined,
    dryRun: boolean,
    withGuards: (operation: SetKeys) => SetKeys,
  ): Promise<ChangeEntry> {
    return this.run(dryRun, (context) => {
      const stack = new UndoStack(this.history, context);
      const record = id === undefined ? plainRedoTarget(stack, project) : this.recordWith(id);
      if (!record.undone) throw new Refusal(`Change ${record.id} is not undone.`);
      if (record.unfinished) throw cannotRedo(`change ${record.id} was never finished`);
      const prepared = prepareRedo(record.steps, context, withGuards);
      if (dryRun) return entryOf(record);

      const redone = { ...record, steps: stepsOf(prepared), undone: false, lastAction: stack.nextAction() };
      new Journal(this.history, context, this.settingsLock).apply(redone, prepared);
      return entryOf(redone);
    });
  }

  /** Newest first. */
  *entries(): Generator<ChangeEntry> {
    for (const record of this.history.records()) yield entryOf(record);
  }

  /** The changes that a plain undo and a plain redo would take. */
  nextChanges(project: string | null): Record<'undo' | 'redo', ChangeEntry | undefined> {
    const stack = new UndoStack(this.history, withoutLock(this.dataDir));
    const [undo, redo] = [stack.lastUndoable(project), stack.lastRedoable(project)];
    return { undo: undo && entryOf(undo), redo: redo && entryOf(redo) };
  }

  /** Deals with a change that a crash interrupted, if there is one, and says what became of it. */
  async recover(): Promise<string | undefined> {
    const recover = (context: WriteContext): string | undefined => withRefusals(() => this.recoverInterrupted(context));
    // A lock that does not expire belongs to a process that is still at work on the change.
    return withLock(this.dataDir, recover, EXPIRY_TIMEOUT_MS).catch((error) => {
      if (!(error instanceof LockBusy)) throw error;
      return undefined;
    });
  }

  private recoverInterrupted(context: WriteContext): string | undefined {
    const outcome = new Journal(this.history, context, this.settingsLock).recover();
    this.justRecovered = outcome?.takenBack ?? this.justRecovered;
    return outcome?.message;
  }

  private recordWith(id: number): HistoryRecord {
    const record = this.history.record(id);
    if (!record) throw new Refusal(`The history has no change ${id}.`);
    return record;
  }

  private plainUndoTarget(stack: UndoStack, project: string | null): HistoryRecord {
    // Whoever types undo after a crash means the change that crashed.
    if (this.justRecovered?.project === project)
      throw new Refusal('The interrupted change has just been taken back. Undo again to take back the one before it.');
    const record = stack.lastUndoable(project) ?? stack.lastApplied(project);
    if (!record) throw new Refusal(`There is nothing to undo ${placeName(project)}.`);
    return record;
  }

  /** A refusal is remembered, so that the change does not block the earlier ones. */
  private checkedReverts(stack: UndoStack, record: HistoryRecord, dryRun: boolean): PreparedStep[] {
    const blocker = stack.blockerOf(record);
    try {
      if (blocker)
        throw cannotUndo(`change ${blocker.id} (${blocker.summary}) came later and builds on it. Undo that first`);
      return stack.revertsOf(record);
    } catch (error) {
      // A plain undo reaches a blocker of the same project first, and so is not stuck.
      if (!(error instanceof Refusal) || dryRun || blocker?.project === record.project) throw error;
      const wasNext = stack.lastUndoable(record.project)?.id === record.id;
      this.history.update({ ...record, undoRefused: true });
      const next = wasNext && this.nextChanges(record.project).undo;
      if (!next) throw error;
      throw new Refusal(
        `${error.reason} ${record.reverse === undefined ? 'While that is so, the' : 'The'} next undo takes back change ${next.id} (${next.summary}).`,
        'not-written',
      );
    }
  }

  private transferCleanup(undone: HistoryRecord, laterRecords: HistoryRecord[], context: WriteContext): void {
    const takeOver = takeOverCleanup(undone.steps);
    for (const later of laterRecords) {
      context.keepLock();
      const steps = later.steps.map(takeOver);
      if (!isDeepStrictEqual(steps, later.steps)) this.history.update({ ...later, steps });
    }
  }

  private async run<T>(dryRun: boolean, work: (context: WriteContext) => T): Promise<T> {
    return dryRun ? withRefusals(() => work(withoutLock(this.dataDir))) : this.exclusively(work);
  }

  private exclusively<T>(work: (context: WriteContext) => T): Promise<T> {
    return withLock(this.dataDir, (context) => {
      for (let attempt = 1; ; attempt++) {
        try {
          this.recoverInterrupted(context);
          return work(context);
        } catch (error) {
          if (error instanceof ChangedMeanwhile && attempt < ATTEMPTS) continue;
          throw asRefusal(error);
        } finally {
          this.justRecovered = undefined;
        }
      }
    });
  }
}

function plainRedoTarget(stack: UndoStack, project: string | null): HistoryRecord {
  const record = stack.lastRedoable(project);
  if (record) return record;
  const older = stack.lastUndone(project);
  const hint =
    older && !older.unfinished
      ? ` Change ${older.id} was undone before the last change, and can be redone by its id.`
      : '';
  throw new Refusal(`There is nothing to redo ${placeName(project)}.${hint}`);
}

const stepsOf = (prepared: PreparedStep[]): Step[] => prepared.map(({ step }) => step);

function entryOf({ id, time, project, summary, reload, undone, steps }: HistoryRecord): ChangeEntry {
  return { id, time, project, summary, reload, undone, operations: steps.map(viewOfStep) };
}
