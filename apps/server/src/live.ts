import { EventEmitter } from 'node:events';
import { type ChangeEntry, type Intent, type Inventory, Refusal } from '@skillscope/core';
import type { Outcome, Request, Workspace } from '@skillscope/disk';
import type { Watcher } from '@skillscope/disk/watch';
import type { ScenarioQuery } from './api.ts';
import { View } from './view.ts';

const MAX_VIEWS = 3;
/** Usage scores decay, so even unchanged files give another listing in time. */
const MAX_VIEW_AGE_MS = 600_000;
/** Opening watches and reading transcripts can wait, so the request that caused a read is answered first. */
const WATCH_DELAY_MS = 100;

/** The workspace as the server sees it: always current, and telling its listeners when it changes. */
export class Live extends EventEmitter<{ change: [] }> {
  readonly workspace: Workspace;
  readonly launch: Request;
  revision = 0;
  pollingBecause: string | undefined;
  private readonly views = new Map<string, View>();
  private lastRequest: Request;
  private watcher: Promise<Watcher> | undefined;
  private watchTimer: NodeJS.Timeout | undefined;
  private transcriptsRead: Promise<void> = Promise.resolve();
  private isClosed = false;

  constructor(workspace: Workspace, launch: Request) {
    super();
    this.setMaxListeners(0);
    this.workspace = workspace;
    this.launch = { ...launch, project: workspace.realProject(launch.project) };
    this.lastRequest = this.launch;
  }

  /** What a query leaves out comes from the command line. */
  requestOf({ project, model, touch }: ScenarioQuery): Request {
    const { launch } = this;
    const isLaunchProject = project === undefined || (project || null) === launch.project;
    if (!isLaunchProject && project && !this.workspace.knownProjects().includes(project)) {
      throw new Refusal(
        `${project} is not a project that Claude Code knows. Start Skillscope there, or with --project.`,
      );
    }
    const base: Request = isLaunchProject ? launch : { project: project || null };
    return { ...base, model: model ?? launch.model, filesInPlay: touch ?? base.filesInPlay };
  }

  view(request: Request): View {
    const key = JSON.stringify([request.project, request.model, request.filesInPlay ?? []]);
    let view = this.views.get(key);
    this.views.delete(key);
    this.lastRequest = request;
    if (!view || Date.now() - view.madeAt > MAX_VIEW_AGE_MS) {
      this.watchSoon();
      view = new View(this.workspace, request);
    }
    this.views.set(key, view);
    for (const oldest of [...this.views.keys()].slice(0, -MAX_VIEWS)) this.views.delete(oldest);
    return view;
  }

  async change(request: Request, intent: Intent, previewed: string | undefined): Promise<Outcome> {
    const current = (isStale: boolean): Inventory => {
      if (isStale) this.refresh();
      return this.view(request).inventory;
    };
    const outcome = await this.workspace.change(request, intent, { previewed, current });
    if (outcome.id !== null) this.refresh();
    return outcome;
  }

  async undo({ project }: Request, id: number | undefined): Promise<ChangeEntry> {
    const entry = await this.workspace.undo(project, id);
    this.refresh();
    return entry;
  }

  /** One reading at a time. Transcripts are not watched, since a running Claude Code appends to them all the time. */
  readTranscripts(request: Request, depth: 'glance' | 'full' = 'full'): Promise<void> {
    this.transcriptsRead = this.transcriptsRead.then(async () => {
      if ((await this.workspace.readTranscripts(request, depth)) && !this.isClosed) this.refresh();
    });
    return this.transcriptsRead;
  }

  rescan(): boolean {
    const changed = this.workspace.files.recheck();
    this.refresh();
    return changed;
  }

  async close(): Promise<void> {
    clearTimeout(this.watchTimer);
    this.isClosed = true;
    await (await this.watcher)?.close();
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

  private watchSoon(): void {
    if (this.isClosed) return;
    this.watchTimer ??= setTimeout(async () => {
      this.watchTimer = undefined;
      void this.readTranscripts(this.lastRequest, 'glance');
      this.watcher ??= import('@skillscope/disk/watch').then(
        ({ Watcher }) =>
          new Watcher(this.workspace.files, (pollingBecause) => {
            this.pollingBecause = pollingBecause;
            this.refresh();
          }),
      );
      await (await this.watcher).follow([this.workspace.machine.configDir, this.lastRequest.project ?? []].flat());
    }, WATCH_DELAY_MS);
  }
}
