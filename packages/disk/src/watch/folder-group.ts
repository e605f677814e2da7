import { watch } from 'chokidar';
import type { DiskNode } from '../files/disk-node.ts';
import { absolutePath } from '../files/system-paths.ts';

export interface FolderGroup {
  folders: DiskNode[];
  ready: Promise<void>;
  close(): Promise<void>;
}

export interface FolderListener {
  /** `name` is null when the system does not say which entry it was. */
  onEvent(folder: DiskNode, name: string | null, wasReplaced: boolean): void;
  onError(error: unknown): void;
}

/**
 * Watches these folders and nothing below them. The file cache already knows every file and link, so only
 * chokidar's raw events are needed, and it is spared a second copy of the tree.
 */
export function watchFolders(folders: DiskNode[], { onEvent, onError }: FolderListener): FolderGroup {
  const byPath = new Map(folders.map((folder) => [folder.path, folder]));
  const watcher = watch([...byPath.keys()], {
    backend: 'native',
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    atomic: false,
    ignored: (path) => !byPath.has(absolutePath(path)),
  });
  watcher.on('error', onError);
  watcher.on('raw', (event, name, details) => {
    const folder = byPath.get(absolutePath((details as { watchedPath: string }).watchedPath));
    if (folder) onEvent(folder, name ?? null, event === 'rename');
  });
  let stopWaiting = (): void => undefined;
  const ready = new Promise<void>((resolve) => {
    stopWaiting = resolve;
  });
  watcher.once('ready', stopWaiting);
  const close = (): Promise<void> => {
    // A watcher that is closed early never becomes ready.
    stopWaiting();
    return watcher.close();
  };
  return { folders, ready, close };
}
