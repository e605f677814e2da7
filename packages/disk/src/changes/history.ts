import fs from 'node:fs';
import { parseJson, Refusal, recordOf } from '@skillscope/core';
import { rename } from '../files/system-calls.ts';
import { withCanonicalPaths } from './canonical-paths.ts';
import { writingTo } from './faults.ts';
import { flushFile, flushFolder } from './flush.ts';
import { readIfPresent, replacePrivateFile } from './safe-write.ts';
import type { Step } from './steps.ts';
import { removeTree, temporariesIn } from './temporaries.ts';

const FORMAT = 1;

/** One change as it is stored. It holds the keys that changed, never a whole settings file. */
export interface HistoryRecord {
  format: number;
  id: number;
  time: string;
  project: string | null;
  summary: string;
  reload: string;
  undone: boolean;
  steps: Step[];
  /** It stopped halfway, so each step may be done, partly done or not begun. */
  unfinished?: boolean;
  /** When it was last undone or redone: after the change with the id `after`, and as number `turn` of such actions. */
  lastAction?: { after: number; turn: number };
  /** The user has been told that it cannot be undone, so a plain undo passes over it for as long as that holds. */
  undoRefused?: boolean;
  /** Set if `claude plugin` made the change, which then has no steps. It says how the user can reverse it. */
  reverse?: string;
  /** Only in a pending record: the progress file is about this record. */
  hasProgress?: boolean;
}

/** What is needed of every record in order to find the last one. */
export type RecordSummary = Pick<HistoryRecord, 'id' | 'project' | 'undone' | 'lastAction' | 'undoRefused'>;

/**
 * One file for each change, named by its id. A record waits in `pending.json` while its files are being
 * written, so one that is found there by the holder of the lock tells of a crash.
 */
export class History {
  private readonly folder: string;
  private readonly pendingFile: string;
  private readonly progressFile: string;
  private readonly summaryCache = new Map<number, { stamp: string; summary: RecordSummary | undefined }>();

  constructor(dataDir: string) {
    this.folder = `${dataDir}/history`;
    this.pendingFile = `${this.folder}/pending.json`;
    this.progressFile = `${dataDir}/progress`;
  }

  /** Newest first. A damaged record is skipped, so that it cannot take the others with it. */
  *records(): Generator<HistoryRecord> {
    for (const id of this.ids()) {
      const record = this.record(id);
      if (record) yield record;
    }
  }

  record(id: number): HistoryRecord | undefined {
    return this.read(this.fileOf(id));
  }

  /** A server asks after each change, so it reads only the records that were written since. */
  summaries(): RecordSummary[] {
    return this.ids().flatMap((id) => {
      const stats = fs.statSync(this.fileOf(id), { throwIfNoEntry: false });
      const stamp = `${stats?.ino} ${stats?.mtimeMs} ${stats?.size}`;
      if (this.summaryCache.get(id)?.stamp !== stamp) {
        const record = this.record(id);
        this.summaryCache.set(id, { stamp, summary: record && ({ ...record, steps: [] } as RecordSummary) });
      }
      return this.summaryCache.get(id)?.summary ?? [];
    });
  }

  newRecord(facts: Pick<HistoryRecord, 'project' | 'summary' | 'reload' | 'steps' | 'reverse'>): HistoryRecord {
    return { format: FORMAT, id: this.lastId() + 1, time: new Date().toISOString(), undone: false, ...facts };
  }

  lastId(): number {
    return this.ids()[0] ?? 0;
  }

  get hasPending(): boolean {
    return fs.existsSync(this.pendingFile);
  }

  /** The interrupted record, and how many of its steps may have been begun. */
  pending(): { record: HistoryRecord; begun: number } | undefined {
    const record = this.read(this.pendingFile);
    if (!record) return undefined;
    const progress = record.hasProgress ? fs.statSync(this.progressFile, { throwIfNoEntry: false })?.size : undefined;
    return { record, begun: Math.min(progress ?? Infinity, record.steps.length) };
  }

  begin(record: HistoryRecord, begun = record.steps.length): void {
    for (const leftOver of temporariesIn(this.folder)) removeTree(leftOver);
    this.setProgress(record, begun);
    // Never over another's record, should two processes have taken over one expired lock.
    store(this.pendingFile, undefined, { ...record, hasProgress: record.steps.length > 1 });
  }

  /**
   * Notes how many steps may have been begun. Where a step fills a path that an earlier one emptied, the files alone
   * would not tell. The count is the size of an empty file, which can be set at once and on a full disk.
   */
  setProgress({ steps }: HistoryRecord, begun: number): void {
    if (steps.length <= 1) return;
    writingTo(this.progressFile, () => {
      if (!fs.existsSync(this.progressFile)) replacePrivateFile(this.progressFile, undefined, '');
      fs.truncateSync(this.progressFile, begun);
      flushFile(this.progressFile);
    });
  }

  /** Corrects the record that is pending. */
  amend(record: HistoryRecord): void {
    store(this.pendingFile, readIfPresent(this.pendingFile), { ...record, hasProgress: false });
  }

  update(record: HistoryRecord): void {
    const file = this.fileOf(record.id);
    store(file, readIfPresent(file), record);
  }

  commit({ id }: HistoryRecord): void {
    writingTo(this.fileOf(id), () => rename(this.pendingFile, this.fileOf(id)));
    flushFolder(this.folder);
  }

  remove(id: number): void {
    fs.rmSync(this.fileOf(id), { force: true });
  }

  abandon(): void {
    fs.rmSync(this.pendingFile, { force: true });
  }

  private fileOf(id: number): string {
    return `${this.folder}/${id}.json`;
  }

  private ids(): number[] {
    const names = fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
    return names.flatMap((name) => (/^\d+\.json$/.test(name) ? Number.parseInt(name, 10) : [])).sort((a, b) => b - a);
  }

  private read(file: string): HistoryRecord | undefined {
    const { value } = parseJson(readIfPresent(file)?.toString() ?? '');
    const { format, steps } = recordOf(value);
    if (typeof format === 'number' && format > FORMAT) {
      throw new Refusal(`${file} was written by a newer Skillscope (format ${format}). Upgrade to use this history.`);
    }
    return format === FORMAT && Array.isArray(steps) ? withCanonicalPaths(value as HistoryRecord) : undefined;
  }
}

function store(file: string, expected: Buffer | undefined, record: HistoryRecord): void {
  replacePrivateFile(file, expected, `${JSON.stringify(record)}\n`);
}
