import {
  type Change,
  type ChangeEntry,
  type Intent,
  type Inventory,
  knownProjects,
  type Machine,
  plan,
  resolve,
  type Scenario,
  takeSnapshot,
} from '@skillscope/core';
import { Writer } from './changes/writer.ts';
import { FileCache } from './files/file-cache.ts';
import { absolutePath } from './files/system-paths.ts';

/** A scenario as the user gives it: paths may be relative or pass through links. */
export interface Request {
  project: string | null;
  addedDirs?: string[] | undefined;
  model?: string | undefined;
  filesInPlay?: string[] | undefined;
}

/** A change that was asked for. `id` is null when nothing was written. */
export interface Outcome extends Change {
  id: number | null;
}

/** One user's files: reads them into inventories, and changes them. */
export class Workspace {
  readonly machine: Machine;
  readonly dataDir: string;
  readonly files = new FileCache();
  readonly writer: Writer;

  constructor(machine: Machine, dataDir: string) {
    this.machine = machine;
    this.dataDir = dataDir;
    this.writer = new Writer(dataDir);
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

  inventory(request: Request): Inventory {
    const project = this.realProject(request.project);
    const inProject = (file: string): string => {
      const path = absolutePath(file, project ?? '.');
      const given = request.project === null ? undefined : absolutePath(request.project);
      return given && path.startsWith(`${given}/`) ? project + path.slice(given.length) : path;
    };
    const scenario: Scenario = {
      project,
      addedDirs: [...new Set(request.addedDirs?.map((directory) => inProject(absolutePath(directory))))],
      model: request.model,
      filesInPlay: request.filesInPlay?.map(inProject) ?? [],
      now: Date.now(),
    };
    return resolve(takeSnapshot(this.files.open, this.machine, scenario), scenario);
  }

  /** `current` supplies the inventory to plan on, for a caller that keeps one. It is told when that is stale. */
  async change(request: Request, intent: Intent, current = this.keptInventory(request)): Promise<Outcome> {
    // Read before taking the lock, which other processes wait for and which expires.
    current(false);
    const { change, id } = await this.writer.apply(this.realProject(request.project), () => {
      const known = current(false);
      // A watcher may not have reported another program's save yet.
      const isStale = known.snapshot.layers.filter(({ file }) => this.files.recheckPath(file)).length > 0;
      return plan(isStale ? current(true) : known, intent);
    });
    this.noteWritten(change);
    return { ...change, id };
  }

  /** The change that `intent` would make, with every refusal that it would meet before writing. */
  preview(request: Request, intent: Intent): Outcome {
    const change = plan(this.inventory(request), intent);
    this.writer.rehearse(change);
    return { ...change, id: null };
  }

  async undo(project: string | null, id: number | undefined, dryRun = false): Promise<ChangeEntry> {
    const entry = await this.writer.undo(this.realProject(project), id, dryRun);
    this.noteWritten(entry);
    return entry;
  }

  private keptInventory(request: Request): (isStale: boolean) => Inventory {
    let kept: Inventory | undefined;
    return (isStale) => {
      if (isStale || !kept) kept = this.inventory(request);
      return kept;
    };
  }

  private noteWritten({ operations }: Pick<Change, 'operations'>): void {
    for (const { file } of operations) this.files.recheckPath(file);
  }
}
