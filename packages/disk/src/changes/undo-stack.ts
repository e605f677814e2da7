import { Refusal } from '@skillscope/core';
import { buildsOnAny } from './dependencies.ts';
import { withRefusals } from './faults.ts';
import type { History, HistoryRecord, RecordSummary } from './history.ts';
import type { WriteContext } from './lock.ts';
import { type PreparedStep, prepareUndo, rollbacksOf } from './steps.ts';

/** A redone change counts as made at the time of the redo, and undone ones are in the order of undoing. */
const timeOf = ({ id, lastAction }: RecordSummary): [number, number] =>
  lastAction ? [lastAction.after, lastAction.turn] : [id, 0];

function newestFirst(one: RecordSummary, other: RecordSummary): number {
  const [[after, turn], [otherAfter, otherTurn]] = [timeOf(one), timeOf(other)];
  return otherAfter - after || otherTurn - turn;
}

/** Decides which change an undo or a redo means, and whether it can be undone now. It writes nothing. */
export class UndoStack {
  private readonly history: History;
  private readonly context: WriteContext;
  private readonly summaries: RecordSummary[];

  constructor(history: History, context: WriteContext) {
    this.history = history;
    this.context = context;
    this.summaries = history.summaries().sort(newestFirst);
  }

  /** The last change made from `project`, passing over any that the user knows cannot be undone. */
  lastUndoable(project: string | null): HistoryRecord | undefined {
    for (const record of this.applied((summary) => summary.project === project))
      if (!record.undoRefused || (!this.blockerOf(record) && this.canRevert(record))) return record;
    return undefined;
  }

  lastApplied(project: string | null): HistoryRecord | undefined {
    return this.applied((summary) => summary.project === project).next().value;
  }

  /** The last change that was undone in `project`. */
  lastUndone(project: string | null): HistoryRecord | undefined {
    const last = this.summaries.find((summary) => summary.project === project && summary.undone);
    return last && this.history.record(last.id);
  }

  /** As in an editor, a new change leaves nothing for a plain redo. */
  lastRedoable(project: string | null): HistoryRecord | undefined {
    const last = this.lastUndone(project);
    const isNewer = (summary: RecordSummary): boolean =>
      summary.project === project && summary.id > timeOf(last ?? summary)[0];
    return last?.unfinished || this.summaries.some(isNewer) ? undefined : last;
  }

  /** The changes that were made after `record` and are not undone, newest first. */
  appliedAfter(record: HistoryRecord): HistoryRecord[] {
    return [...this.applied((summary) => newestFirst(summary, record) < 0)];
  }

  /** The newest change that builds on `record`, unless the user has found that it cannot be undone. */
  blockerOf(record: HistoryRecord): HistoryRecord | undefined {
    const buildsOnIt = buildsOnAny(record.steps, this.context.dataDir);
    return this.appliedAfter(record).find(
      (later) => later.steps.some(buildsOnIt) && (!later.undoRefused || this.canRevert(later)),
    );
  }

  /** The steps of a finished change are all checked before any is reverted. */
  revertsOf({ id, summary, steps, unfinished, reverse }: HistoryRecord): PreparedStep[] {
    if (reverse !== undefined)
      throw new Refusal(`Cannot undo change ${id} (${summary}), because Claude Code made it. ${reverse}`.trim());
    return withRefusals(() => (unfinished ? rollbacksOf : prepareUndo)(steps, this.context));
  }

  /** The `lastAction` of a change that is undone or redone now. */
  nextAction(): { after: number; turn: number } {
    const turn = this.summaries.reduce((last, { lastAction }) => Math.max(last, lastAction?.turn ?? 0), 0);
    return { after: this.history.lastId(), turn: turn + 1 };
  }

  private canRevert(record: HistoryRecord): boolean {
    try {
      this.revertsOf(record);
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  private *applied(counts: (summary: RecordSummary) => boolean): Generator<HistoryRecord, undefined> {
    for (const summary of this.summaries) {
      const record = !summary.undone && counts(summary) && this.history.record(summary.id);
      if (record) yield record;
    }
  }
}
