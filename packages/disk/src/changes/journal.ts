import { parentOf, Refusal } from '@skillscope/core';
import { describeFailure } from './faults.ts';
import { flushFolder } from './flush.ts';
import type { History, HistoryRecord } from './history.ts';
import type { WriteContext } from './lock.ts';
import type { SettingsLock } from './settings-lock.ts';
import { isCreation, type PreparedStep, rollbacksOf, type Step } from './steps.ts';

/** Why a change could not be taken back whole, and what the user can do about the rest. */
interface RollbackFailure {
  failure: string;
  next: string;
}

/** Creations in a row are noted as begun all at once, which saves a flush for each of a pack's skills. */
function endOfRun(steps: Step[], start: number): number {
  let end = start + 1;
  while (isCreation(steps[end - 1]) && isCreation(steps[end])) end++;
  return end;
}

/** Runs steps under a pending record, so that a change either finishes or is taken back, even after a crash. */
export class Journal {
  private readonly history: History;
  private readonly context: WriteContext;
  private readonly settingsLock: SettingsLock;

  constructor(history: History, context: WriteContext, settingsLock: SettingsLock) {
    this.history = history;
    this.context = context;
    this.settingsLock = settingsLock;
  }

  apply(record: HistoryRecord, prepared: PreparedStep[]): void {
    this.context.keepLock();
    let noted = endOfRun(record.steps, 0);
    this.history.begin(record, noted);
    let performed = 0;
    try {
      this.settingsLock.whileApplying(prepared, this.context, () => {
        for (const { perform } of prepared) {
          if (performed === noted) {
            noted = endOfRun(record.steps, performed);
            this.history.setProgress(record, noted);
          }
          perform();
          performed++;
          this.context.keepLock();
        }
      });
      for (const folder of new Set(record.steps.filter(isCreation).map(({ file }) => parentOf(file))))
        flushFolder(folder);
      this.history.commit(record);
    } catch (error) {
      this.context.keepLock();
      // A step that was refused wrote nothing, so the same value in its file is somebody else's.
      const begun = Math.min(error instanceof Refusal ? performed : performed + 1, prepared.length);
      const failed = this.rollBack(record, begun);
      if (!failed) throw error;
      throw new Refusal(`${describeFailure(error)} The change is partly made. ${failed.next}`, 'partly-written');
    }
  }

  /** `record` is marked as undone already. */
  undo(record: HistoryRecord, reverts: PreparedStep[]): void {
    this.context.keepLock();
    this.history.begin(record);
    const failed = this.revert(record, reverts);
    if (failed)
      throw new Refusal(`${failed.failure} Change ${record.id} is not fully undone. ${failed.next}`, 'partly-written');
  }

  /** Deals with a change that a crash interrupted, if there is one, and says what became of it. */
  recover(): { message: string; takenBack?: HistoryRecord } | undefined {
    const pending = this.history.pending();
    if (!pending) return void this.history.abandon();

    const { record, begun } = pending;
    this.settingsLock.clearAfterCrash(record.steps);
    const failed = this.rollBack(record, begun);
    const interrupted = 'Skillscope was interrupted while writing.';
    if (!failed) return { message: `${interrupted} This is taken back: ${record.summary}.`, takenBack: record };

    const message = `${interrupted} This is partly made: ${record.summary}. ${failed.failure} ${failed.next}`;
    if (this.history.hasPending) throw new Refusal(message, 'partly-written');
    return { message };
  }

  /** An unfinished change is rolled back and an unfinished undo is finished. Both mean reverting what was begun. */
  private rollBack(record: HistoryRecord, begun: number): RollbackFailure | undefined {
    return this.revert({ ...record, unfinished: true }, rollbacksOf(record.steps.slice(0, begun), this.context));
  }

  /** Last step first. It stops at the first failure, since earlier steps have to stay while a later one needs them. */
  private revert(record: HistoryRecord, reverts: PreparedStep[]): RollbackFailure | undefined {
    let applied = reverts.length;
    try {
      this.settingsLock.whileReverting(reverts, this.context, () => {
        for (const { perform } of reverts.toReversed()) {
          if (!isCreation(reverts[applied]?.step) || !isCreation(reverts[applied - 1]?.step))
            this.history.setProgress(record, applied);
          perform();
          applied--;
          this.context.keepLock();
        }
      });
      if (record.undone) this.history.commit(record);
      else this.history.abandon();
      return undefined;
    } catch (error) {
      this.context.keepLock();
      if (!record.unfinished && error instanceof Refusal && applied === reverts.length) {
        this.history.abandon();
        throw error;
      }
      return { failure: describeFailure(error), next: this.keep({ ...record, steps: record.steps.slice(0, applied) }) };
    }
  }

  /** Records the steps that are still applied, and says how to get rid of them. */
  private keep(record: HistoryRecord): string {
    try {
      this.history.amend({ ...record, undone: false, unfinished: true });
      this.history.commit(record);
      return `It stays in the history as change ${record.id}; undo that once the cause is gone.`;
    } catch {
      return 'Once the cause is gone, the next start or write takes it back.';
    }
  }
}
