import {
  type Change,
  type ChangeEntry,
  Checkup,
  type Intent,
  type Inventory,
  knownProjects,
  type Machine,
  NOTHING_SENT,
  nameEffects,
  type Open,
  type Operation,
  type OperationView,
  type Planner,
  type Preview,
  pathsOf,
  plan,
  previewChange,
  Refusal,
  resolve,
  type Scenario,
  type SentListing,
  takeSnapshot,
  type Variation,
  type Verification,
  verify,
  viewOf,
  withFolder,
  withLearnt,
} from '@skillscope/core';
import { draftOf } from './changes/rehearsal.ts';
import { hashOf } from './changes/safe-write.ts';
import { Writer } from './changes/writer.ts';
import { Draft } from './files/draft.ts';
import { FileCache } from './files/file-cache.ts';
import { absolutePath } from './files/system-paths.ts';
import { changedSince, Transcripts } from './transcripts/transcripts.ts';
import { UseIndex } from './transcripts/use-index.ts';

/** A scenario as the user gives it: paths may be relative or pass through links. */
export interface Request {
  project: string | null;
  addedDirs?: string[] | undefined;
  model?: string | undefined;
  filesInPlay?: string[] | undefined;
  skipsNested?: boolean;
}

/** A change that was asked for. `id` is null when nothing was written. */
export interface Outcome extends Pick<Change, 'summary' | 'notes' | 'reload'> {
  id: number | null;
  operations: OperationView[];
}

export interface ChangeOptions {
  /** The fingerprint of the preview that the user agreed to. If the change would now differ, it is refused. */
  previewed?: string | undefined;
  /** Supplies the inventory to plan on, for a caller that keeps one. It is told when that is stale. */
  current?: (isStale: boolean) => Inventory;
}

/** One user's files: reads them into inventories, and changes them. */
export class Workspace {
  readonly machine: Machine;
  readonly dataDir: string;
  readonly files = new FileCache();
  readonly writer: Writer;
  readonly useIndex: UseIndex;
  private readonly transcripts: Transcripts;
  private readonly sent = new Map<string | null, SentListing | undefined>();

  constructor(machine: Machine, dataDir: string) {
    this.machine = machine;
    this.transcripts = new Transcripts(machine.configDir);
    this.dataDir = new FileCache().open(dataDir).real;
    this.writer = new Writer(this.dataDir);
    this.useIndex = new UseIndex(machine.configDir, this.dataDir);
  }

  /** Claude Code knows its start directory by its real path, and so does Skillscope. */
  realProject(project: string | null): string | null {
    if (project === null) return null;
    const entry = this.files.open(absolutePath(project));
    return entry.type === 'directory' ? entry.real : entry.path;
  }

  knownProjects(): string[] {
    return knownProjects(this.files.open, this.machine);
  }

  inventory(request: Request, open: Open = this.files.open): Inventory {
    return this.predict(this.scenarioOf(request), open, this.machine);
  }

  /** The inventory if what is in this folder were installed too. */
  inventoryWithFolder(request: Request, folder: string): Inventory {
    const [scenario, { open }] = [this.scenarioOf(request), this.files];
    return resolve(withFolder(takeSnapshot(open, this.machine, scenario), open(folder), open), scenario);
  }

  checkupOf(inventory: Inventory, isAuthor = false): Checkup {
    return new Checkup({ inventory, open: this.files.open, openAnew: new FileCache().open }, isAuthor);
  }

  /** Looks for the project's newest real listing, which inventories then learn from. Says whether it is another one. */
  async readTranscripts(request: Request, depth: 'glance' | 'full'): Promise<boolean> {
    const project = this.realProject(request.project);
    const before = this.sent.get(project);
    const newest = project === null ? undefined : await this.transcripts.newestListing(project, depth);
    // A glance may not reach what a full reading found.
    if (depth === 'glance' && before && (newest?.time ?? 0) < before.time) return false;
    this.sent.set(project, newest && { ...newest });
    return newest?.time !== before?.time || newest?.model !== before?.model;
  }

  /** Compares with the listing that `readTranscripts` found. */
  verify(request: Request, inventory = this.inventory(request)): Verification {
    const scenario = this.scenarioOf(request);
    const sent = this.sent.get(scenario.project);
    if (!sent) return NOTHING_SENT;
    const { open } = this.files;
    const predict = ({ env, addedDirs = scenario.addedDirs, ...rest }: Variation): Inventory => {
      const present = addedDirs
        .map((directory) => absolutePath(directory))
        .filter((directory) => open(directory).type === 'directory');
      const shell = Object.entries({ ...this.machine.env, ...env }).filter(([, value]) => value !== undefined);
      return this.predict({ ...scenario, ...rest, addedDirs: present }, open, {
        ...this.machine,
        env: Object.fromEntries(shell),
      });
    };
    return verify(inventory, sent, predict, changedSince(sent.time));
  }

  private predict(scenario: Scenario, open: Open, machine: Machine): Inventory {
    const snapshot = takeSnapshot(open, machine, scenario);
    const sent = this.sent.get(scenario.project);
    return resolve(sent ? withLearnt(snapshot, sent, changedSince(sent.time), Date.now()) : snapshot, scenario);
  }

  private scenarioOf(request: Request): Scenario {
    const project = this.realProject(request.project);
    const inProject = (file: string): string => {
      const path = absolutePath(file, project ?? '.');
      const given = request.project === null ? undefined : absolutePath(request.project);
      return given && path.startsWith(`${given}/`) ? project + path.slice(given.length) : path;
    };
    return {
      project,
      addedDirs: [...new Set(request.addedDirs?.map((directory) => inProject(absolutePath(directory))))],
      model: request.model,
      filesInPlay: request.filesInPlay?.map(inProject) ?? [],
      skipsNested: request.skipsNested ?? false,
      now: Date.now(),
    };
  }

  async change(request: Request, intent: Intent, options: ChangeOptions = {}): Promise<Outcome> {
    const { previewed, current = this.keptInventory(request) } = options;
    // Read before taking the lock, which other processes wait for and which expires.
    current(false);
    const { change, id } = await this.writer.apply(this.realProject(request.project), () => {
      const known = current(false);
      const inventory = this.hasChanged(known, intent) ? current(true) : known;
      const planned = plan(this.plannerFor(inventory), intent);
      if (previewed === undefined) return planned;
      const after = this.inventory(request, draftOf(this.files, planned.operations).open);
      if (fingerprintOf(planned, inventory, after) === previewed) return planned;
      throw new Refusal('Your files have changed since that preview, so nothing was written. Look at it again.');
    });
    this.noteWritten(change.operations);
    return outcomeOf(change, id);
  }

  /** The change that `intent` would make, with every refusal that it would meet before writing. */
  rehearse(request: Request, intent: Intent): Outcome {
    return outcomeOf(this.rehearsed(this.inventory(request), intent), null);
  }

  /** The same, with what it would lead to. */
  preview(request: Request, intent: Intent, inventory = this.inventory(request)): Preview & { fingerprint: string } {
    const change = this.rehearsed(inventory, intent);
    const draft = draftOf(this.files, change.operations);
    const after = this.inventory(request, draft.open);
    const outlook = { scenario: this.scenarioOf(request), after, openBefore: this.files.open, openAfter: draft.open };
    return {
      ...previewChange(this.plannerFor(inventory), change, outlook),
      fingerprint: fingerprintOf(change, inventory, after),
    };
  }

  /** The inventory if a file held this text. */
  inventoryWith(request: Request, file: string, text: string): Inventory {
    const draft = new Draft(this.files);
    draft.write(this.files.open(file).real, Buffer.from(text));
    return this.inventory(request, draft.open);
  }

  /** Whole files are read through a cache of their own, so that they are neither kept nor watched. */
  plannerFor(inventory: Inventory): Omit<Planner, 'confirmedPath'> {
    return { inventory, open: new FileCache().open, dataDir: this.dataDir };
  }

  private rehearsed(inventory: Inventory, intent: Intent): Change {
    const change = plan(this.plannerFor(inventory), intent);
    this.writer.rehearse(change);
    return change;
  }

  /** A watcher may not have reported another program's save yet. A toggle depends on the settings alone. */
  private hasChanged({ snapshot }: Inventory, { type }: Intent): boolean {
    if (type !== 'set-state' && type !== 'set-plugin') return this.files.recheck();
    return snapshot.layers.filter(({ file }) => this.files.recheckPath(file)).length > 0;
  }

  async undo(project: string | null, id: number | undefined, dryRun = false): Promise<ChangeEntry> {
    const entry = await this.writer.undo(this.realProject(project), id, dryRun);
    this.noteWritten(entry.operations);
    return entry;
  }

  private keptInventory(request: Request): (isStale: boolean) => Inventory {
    let kept: Inventory | undefined;
    return (isStale) => {
      if (isStale || !kept) kept = this.inventory(request);
      return kept;
    };
  }

  private noteWritten(operations: (Operation | OperationView)[]): void {
    if (operations.some((operation) => 'relinks' in operation)) this.files.recheck();
    else for (const path of operations.flatMap(pathsOf)) this.files.recheckPath(path);
  }
}

const outcomeOf = ({ summary, operations, notes, reload }: Change, id: number | null): Outcome => ({
  id,
  summary,
  operations: operations.map(viewOf),
  notes,
  reload,
});

const fingerprintOf = ({ operations }: Change, before: Inventory, after: Inventory): string =>
  hashOf(JSON.stringify([operations.map(viewOf), nameEffects(before, after, [])]));
