import { EventEmitter } from 'node:events';
import {
  assertKeepsUnsaved,
  type ChangeEntry,
  type Intent,
  type Inventory,
  inverseOf,
  type OperationView,
  Refusal,
} from '@skillscope/core';
import {
  applyIntent,
  type Outcome,
  type Request,
  redoChange,
  TrialRunner,
  undoChange,
  type Workspace,
  writerOf,
} from '@skillscope/disk';
import { BackgroundWork } from './background-work.ts';
import { JobRunner } from './job-runner.ts';
import { Projects } from './projects.ts';
import { View } from './view.ts';
import { ViewCache } from './view-cache.ts';

/** A workspace whose views stay up to date. It emits `change` after each write, and when files change on disk. */
export class LiveWorkspace extends EventEmitter<{ change: [] }> {
  readonly workspace: Workspace;
  readonly projects: Projects;
  readonly background: BackgroundWork;
  readonly trials = new TrialRunner();
  readonly jobs = new JobRunner();
  revision = 0;
  private readonly views = new ViewCache((request) => this.createView(request));
  private lastRequest: Request;

  constructor(workspace: Workspace, launch: Request, mayWrite: boolean) {
    super();
    // Each open tab is a listener.
    this.setMaxListeners(0);
    this.workspace = workspace;
    this.projects = new Projects(workspace, launch);
    this.background = new BackgroundWork(workspace, mayWrite, () => this.refresh());
    this.lastRequest = this.projects.launch;
  }

  view(request: Request): View {
    this.lastRequest = request;
    return this.views.get(request);
  }

  async change(request: Request, intent: Intent, previewed: string | undefined): Promise<Outcome> {
    const current = (isStale: boolean): Inventory => {
      if (isStale) this.refresh();
      return this.view(request).inventory;
    };
    const outcome = await applyIntent(this.workspace, request, intent, { previewed, current });
    if (outcome.id !== null) this.refresh();
    return outcome;
  }

  async undoOrRedo(
    action: 'undo' | 'redo',
    { project }: Request,
    id: number | undefined,
    unsaved: string[] = [],
  ): Promise<ChangeEntry> {
    try {
      if (unsaved.length > 0)
        assertKeepsUnsaved(this.workspace.files.open, this.effectOf(action, project, id), unsaved);
      return await (action === 'undo' ? undoChange : redoChange)(this.workspace, project, id);
    } finally {
      // A refusal counts too, since the next undo passes over a change that cannot be undone.
      this.refresh();
    }
  }

  openFolder(typed: string): string {
    const project = this.projects.resolveFolder(typed);
    // This refuses a folder that cannot be read, before it is added.
    this.view({ project });
    this.projects.add(project);
    return project;
  }

  rescan(): boolean {
    const changed = this.workspace.files.recheck();
    void this.background.transcripts.indexUses();
    this.refresh();
    return changed;
  }

  /** Call after reading files that the view itself did not need. */
  watchFilesRead(): void {
    this.background.schedule(() => this.lastRequest);
  }

  async close(): Promise<void> {
    this.trials.cancel();
    await this.jobs.close();
    await this.background.close();
  }

  /** The operations that an undo or a redo would make. There are none if it has no change to work on. */
  private effectOf(action: 'undo' | 'redo', project: string | null, id: number | undefined): OperationView[] {
    const writer = writerOf(this.workspace);
    const wanted = id ?? writer.nextChanges(this.workspace.realProject(project))[action]?.id;
    for (const entry of writer.entries()) {
      if (entry.id === wanted) return action === 'undo' ? entry.operations.map(inverseOf) : entry.operations;
    }
    return [];
  }

  private createView(request: Request): View {
    try {
      return new View(this.workspace, request);
    } finally {
      // The files that caused a refusal are watched too, since they may be fixed.
      this.watchFilesRead();
    }
  }

  /** Reads at once rather than at the next request: a folder that has just appeared is watched only once read. */
  private refresh(): void {
    this.views.clear();
    this.revision++;
    try {
      this.view(this.lastRequest);
    } catch (error) {
      // The next request meets the same refusal, and reports it.
      if (!(error instanceof Refusal)) throw error;
    }
    this.emit('change');
  }
}
