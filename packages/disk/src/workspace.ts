import {
  claudeCode,
  type Inventory,
  knownProjects,
  type Machine,
  type Open,
  resolve,
  type Scenario,
  type SentListing,
  takeSnapshot,
  withLearnt,
} from '@skillscope/core';
import { History } from './changes/history.ts';
import { FileCache, openUncached } from './files/file-cache.ts';
import { type Request, realProject, scenarioOf } from './request.ts';
import { changedSince, type Depth, Transcripts } from './transcripts/transcripts.ts';
import { UseIndex } from './transcripts/use-index.ts';

/**
 * One user's files, which it reads into inventories. Every command loads this class, so other work is written as
 * functions that take a workspace.
 */
export class Workspace {
  readonly machine: Machine;
  readonly dataDir: string;
  readonly files = new FileCache();
  readonly useIndex: UseIndex;
  private readonly transcripts: Transcripts;
  private readonly sent = new Map<string | null, SentListing | undefined>();

  constructor(machine: Machine, dataDir: string) {
    this.machine = machine;
    this.transcripts = new Transcripts(machine.configDir, machine.env);
    this.dataDir = openUncached(dataDir).real;
    this.useIndex = new UseIndex(machine.configDir, this.dataDir);
  }

  realProject(project: string | null): string | null {
    return realProject(this.files.open, project);
  }

  knownProjects(): string[] {
    return knownProjects(this.files.open, this.machine);
  }

  inventory(request: Request, open: Open = this.files.open): Inventory {
    return this.predict(scenarioOf(this.files.open, request), open, this.machine);
  }

  /** Deals with a change that a crash interrupted, if there is one, and says what became of it. */
  async recover(): Promise<string | undefined> {
    if (!new History(this.dataDir).hasPending) return undefined;
    return (await import('./writing.ts')).writerOf(this).recover();
  }

  /** Finds the project's newest recorded listing, which later inventories learn from. Returns whether it changed. */
  async readTranscripts(request: Request, depth: Depth): Promise<boolean> {
    const project = this.realProject(request.project);
    const before = this.sent.get(project);
    const newest = project === null ? undefined : await this.transcripts.newestListing(project, depth);
    // A quick reading may not reach what a full reading found.
    if (depth === 'quick' && before && (newest?.time ?? 0) < before.time) return false;
    this.sent.set(project, newest && { ...newest });
    return newest?.time !== before?.time || newest?.model !== before?.model;
  }

  /** The listing that `readTranscripts` found. `project` is a real path. */
  sentListing(project: string | null): SentListing | undefined {
    return this.sent.get(project);
  }

  predict(scenario: Scenario, open: Open, machine: Machine): Inventory {
    const sent = this.sent.get(scenario.project);
    if (!sent) return claudeCode.inventory(open, machine, scenario);

    const snapshot = takeSnapshot(open, machine, scenario);
    return resolve(withLearnt(snapshot, sent, changedSince(sent.time), Date.now()), scenario);
  }
}
