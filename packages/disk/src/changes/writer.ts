import { isDeepStrictEqual } from 'node:util';
import { type Change, type ChangeEntry, Refusal } from '@skillscope/core';
import { causeOf } from '../files/system-paths.ts';
import { History, type HistoryRecord } from './history.ts';
import { STILL_WRITING, withLock } from './lock.ts';
import { assertNotMovedSince } from './moved-since.ts';
import { ChangedMeanwhile } from './safe-write.ts';
import { inheritCreations, prepareSteps, prepareUndo, rollBack, viewOfStep } from './steps.ts';

const ATTEMPTS = 5;

/** The one write path. Every change is recorded before it starts, and either finishes or is taken back. */
export class Writer {
  private readonly dataDir: string;
  private readonly history: History;

  constructor(dataDir: string) {
    this.dataDir = dataDir;
    this.history = new History(dataDir);
  }

  /** `planChange` runs under the lock, and again if a file is saved by something else meanwhile. */
  apply(project: string | null, planChange: () => Change): Promise<{ change: Change; id: number | null }> {
    return this.exclusively(() => {
      const change = planChange();
      if (change.operations.length === 0) return { change, id: null };
      const prepared = prepareSteps(change.operations, this.dataDir);
      const { summary, reload } = change;
      const record = this.history.newRecord({ project, summary, reload, steps: prepared.map(({ step }) => step) });
      this.history.begin(record);
      let performed = 0;
      try {
        for (const { perform } of prepared) {
          perform();
          performed++;
        }
        this.history.commit(record);
      } catch (error) {
        // Only what was written: the same value in a file that was not is somebody else's.
        this.settle({ ...record, steps: record.steps.slice(0, performed) });
        throw error;
      }
      return { change, id: record.id };
    });
  }

  /** Throws the refusal that applying `change` would meet, and writes nothing. */
  rehearse(change: Change): void {
    explained(() => prepareSteps(change.operations, this.dataDir));
  }

  /** Takes back the change with this id, or else the last one made from `project`. */
  undo(project: string | null, id: number | undefined, dryRun: boolean): Promise<ChangeEntry> {
    const undo = (): ChangeEntry => {
      const record = { ...this.undoable(project, id), undone: !dryRun };
      assertNotMovedSince(record, this.standingAfter(record.id));
      const reverts = prepareUndo(record.steps, this.dataDir);
      if (dryRun) return entryOf(record);
      this.history.begin(record);
      for (const [done, revert] of reverts.entries()) {
        try {
          revert();
        } catch (error) {
          this.history.abandon();
          throw done === 0 ? error : this.keepRest(record, done, error);
        }
      }
      this.history.commit(record);
      this.handOverCreations(record);
      return entryOf(record);
    };
    return dryRun ? Promise.resolve().then(() => explained(undo)) : this.exclusively(undo);
  }

  /** Newest first. */
  *entries(): Generator<ChangeEntry> {
    for (const record of this.history.records()) yield entryOf(record);
  }

  lastUndoable(project: string | null): ChangeEntry | undefined {
    for (const entry of this.entries()) if (entry.project === project && !entry.undone) return entry;
    return undefined;
  }

  /** Deals with a change that a crash interrupted, if there is one, and says what became of it. */
  async recover(): Promise<string | undefined> {
    if (!this.history.hasPending) return undefined;
    return withLock(this.dataDir, () =>
      explained(() => (this.history.isStillBeingWritten ? undefined : this.settleInterrupted())),
    );
  }

  private settleInterrupted(): string | undefined {
    if (this.history.isStillBeingWritten) throw new Refusal(STILL_WRITING);
    const record = this.history.pending();
    if (!record) return void this.history.abandon();
    const outcome = this.settle(record) ? 'is taken back' : `stays in the history as change ${record.id}`;
    return `Skillscope was interrupted while writing. This ${outcome}: ${record.summary}.`;
  }

  /** After an undo that failed halfway, the record keeps the steps that still stand. */
  private keepRest(record: HistoryRecord, reverted: number, error: unknown): Refusal {
    this.history.update({ ...record, undone: false, steps: record.steps.slice(0, -reverted) });
    const { path = 'a file' } = error as NodeJS.ErrnoException;
    return new Refusal(
      `Change ${record.id} is partly undone: it stopped at ${path} (${causeOf(error)}). Undo it again for the rest.`,
    );
  }

  /** The later changes that have not been undone, oldest first. */
  private standingAfter(id: number): HistoryRecord[] {
    const standing: HistoryRecord[] = [];
    for (const record of this.history.records()) {
      if (record.id <= id) break;
      if (!record.undone) standing.unshift(record);
    }
    return standing;
  }

  private handOverCreations(undone: HistoryRecord): void {
    for (const later of this.standingAfter(undone.id)) {
      const steps = later.steps.map((step) => undone.steps.reduce(inheritCreations, step));
      if (!isDeepStrictEqual(steps, later.steps)) this.history.update({ ...later, steps });
    }
  }

  private undoable(project: string | null, id: number | undefined): HistoryRecord {
    const wanted = id ?? this.lastUndoable(project)?.id;
    if (wanted === undefined)
      throw new Refusal(`There is nothing to undo ${project ? 'in this project' : 'outside a project'}.`);
    for (const record of this.history.records()) {
      if (record.id === wanted && record.undone) throw new Refusal(`Change ${wanted} is already undone.`);
      if (record.id === wanted) return record;
    }
    throw new Refusal(`The history has no change ${wanted}.`);
  }

  private exclusively<T>(work: () => T): Promise<T> {
    return withLock(this.dataDir, () => {
      for (let attempt = 1; ; attempt++) {
        try {
          this.settleInterrupted();
          return work();
        } catch (error) {
          if (error instanceof ChangedMeanwhile && attempt < ATTEMPTS) continue;
          throw asRefusal(error);
        }
      }
    });
  }

  /** An unfinished change is rolled back and an unfinished undo is finished: both mean reverting what is left. */
  private settle(record: HistoryRecord): boolean {
    let reverted = true;
    try {
      for (const step of record.steps.toReversed()) rollBack(step, this.dataDir);
    } catch {
      // Earlier steps stay too, since this one rests on them.
      reverted = false;
    }
    // What could not be reverted stays in the history, where the user can undo it later.
    if (reverted === record.undone) this.history.commit(record);
    else this.history.abandon();
    return reverted;
  }
}

function explained<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw asRefusal(error);
  }
}

function asRefusal(error: unknown): unknown {
  const { syscall, path } = error as NodeJS.ErrnoException;
  if (!syscall) return error;
  const file = path?.replace(/\.([^/]*)\.skillscope-\w+$/, '$1') ?? 'the file';
  return new Refusal(`Cannot write ${file}: ${causeOf(error)}. Nothing was changed.`);
}

function entryOf({ id, time, project, summary, reload, undone, steps }: HistoryRecord): ChangeEntry {
  const operations = steps.map(viewOfStep);
  return { id, time, project, summary, reload, undone, operations };
}
