import { baseName } from '@skillscope/core';
import type { DiskNode } from '../files/disk-node.ts';
import type { FileCache } from '../files/file-cache.ts';
import { type FolderGroup, watchFolders } from './folder-group.ts';
import { silentDisk, watchFailure } from './unwatchable.ts';

/** Small enough that opening a group never holds up a request, and that reopening one is cheap. */
const GROUP_SIZE = 100;
const QUIET_MS = 10;
const MAX_WAIT_MS = 200;
const POLL_MS = 2000;

/** Keeps a file cache true: it watches each folder that the cache depends on, and forgets what changes there. */
export class Watcher {
  /** Why files are being polled rather than watched. */
  private pollingBecause: string | undefined;
  private readonly files: FileCache;
  private readonly onChange: () => void;
  private groups: FolderGroup[] = [];
  private touched = new Map<DiskNode, Map<string, 'renamed' | 'modified'>>();
  private firstTouchAt = 0;
  private timer: NodeJS.Timeout | undefined;
  private poller: NodeJS.Timeout | undefined;
  private following: Promise<void> = Promise.resolve();
  private isQueued = false;
  private isClosed = false;

  constructor(files: FileCache, onChange: (pollingBecause: string | undefined) => void) {
    this.files = files;
    this.onChange = () => onChange(this.pollingBecause);
  }

  /** Call after reading: brings the watches in line with what has been read. `roots` tell which disks are in use. */
  follow(roots: string[]): Promise<void> {
    if (this.isQueued || this.pollingBecause) return this.following;
    this.isQueued = true;
    this.following = this.following
      .then(() => {
        this.isQueued = false;
        const silent = roots.map(silentDisk).find(Boolean);
        return silent ? this.poll(silent) : this.regroup();
      })
      .catch((error) => this.poll(watchFailure(error)));
    return this.following;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    clearInterval(this.poller);
    await Promise.all(this.groups.splice(0).map((group) => group.close()));
  }

  private async regroup(): Promise<void> {
    const unwatched = new Set<DiskNode>();
    for (const folder of this.files.folders()) if (folder.matters) unwatched.add(folder);
    // A folder that was deleted and made again is a new node, so its dead watch is replaced here.
    const isCurrent = ({ folders }: FolderGroup): boolean => folders.every((folder) => unwatched.has(folder));
    const current = this.groups.filter(isCurrent);
    const watchedCount = current.reduce((sum, { folders }) => sum + folders.length, 0);
    const kept =
      watchedCount === unwatched.size ? current : current.filter(({ folders }) => folders.length === GROUP_SIZE);
    const closing = this.groups.filter((group) => !kept.includes(group));
    this.groups = kept;
    await Promise.all(closing.map((group) => group.close()));

    for (const { folders } of kept) for (const folder of folders) unwatched.delete(folder);
    const waiting = [...unwatched];
    while (waiting.length > 0 && !this.isClosed && !this.pollingBecause) {
      const group = watchFolders(waiting.splice(0, GROUP_SIZE), {
        onEvent: (folder, name, wasReplaced) => this.note(folder, name, wasReplaced),
        onError: (error) => this.poll(watchFailure(error)),
      });
      this.groups.push(group);
      await group.ready;
      if (this.isClosed) return;
      // Whatever changed between reading and watching sent no event.
      if (group.folders.filter((folder) => folder.recheck()).length > 0) this.onChange();
    }
  }

  private note(folder: DiskNode, name: string | null, wasReplaced: boolean): void {
    if (this.touched.size === 0) this.firstTouchAt = performance.now();
    const touch = (target: DiskNode, entryName: string): void => {
      const events = this.touched.get(target) ?? new Map();
      if (!events.has(entryName) || wasReplaced) events.set(entryName, wasReplaced ? 'renamed' : 'modified');
      this.touched.set(target, events);
    };
    for (const entryName of name === null ? (folder.children?.keys() ?? []) : [name]) touch(folder, entryName);
    // A folder's own removal is reported under its own name.
    if (wasReplaced && folder.parent && name === baseName(folder.path)) touch(folder.parent, name);

    clearTimeout(this.timer);
    const wait = Math.min(QUIET_MS, this.firstTouchAt + MAX_WAIT_MS - performance.now());
    if (wait > 0) this.timer = setTimeout(() => this.flush(), wait);
    else this.flush();
  }

  private flush(): void {
    const touched = [...this.touched];
    this.touched = new Map();
    if (touched.filter(([folder, events]) => folder.forget(events)).length > 0) this.onChange();
  }

  /** Gives up watching, and compares with the disk at intervals instead. */
  poll(because: string, intervalMs = POLL_MS): void {
    if (this.pollingBecause || this.isClosed) return;
    this.pollingBecause = because;
    for (const group of this.groups.splice(0)) void group.close();
    this.poller = setInterval(() => this.files.recheck() && this.onChange(), intervalMs);
    this.onChange();
  }
}
