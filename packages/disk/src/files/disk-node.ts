import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { type FileFault, type Format, joinPath, type Read } from '@skillscope/core';
import { hasEscapedName, type Listed, listNames } from './file-names.ts';
import { storedName } from './stored-spelling.ts';
import { readLink } from './system-calls.ts';
import { causeOf, errorCode } from './system-paths.ts';

type NodeType = 'file' | 'directory' | 'link' | 'special' | 'missing' | 'unreadable';

/** What is at one real path, with no link followed. */
export interface FileNode {
  readonly path: string;
  readonly type: NodeType;
  /** For a link its target; for an unreadable node the cause. */
  readonly detail: string;
  readonly isExecutable: boolean;
  readonly size: number;
  /** Set if the disk stores this file or folder under another spelling of its name. */
  readonly storedName: string | undefined;
  child(name: string): FileNode;
  list(): Read<string[]>;
  /** After `list`, tells without a system call whether a name in it can be a folder or a link to one. */
  mayLeadToFolder(name: string): boolean;
  subfolders(): string[];
  readonly subfoldersFault: FileFault | undefined;
  read<T>(format: Format<T>): Read<T>;
}

let buffer = Buffer.allocUnsafe(65_536);

/**
 * The cached state of one path. Everything is read lazily and then kept, so the nodes record exactly what a snapshot
 * depends on, including missing files.
 */
export class DiskNode implements FileNode {
  readonly path: string;
  readonly parent: DiskNode | undefined;
  readonly type: NodeType;
  readonly detail: string = '';
  readonly isExecutable: boolean = false;
  readonly storedName: string | undefined;
  children: Map<string, DiskNode> | undefined;
  subfoldersFault: FileFault | undefined;
  private names: Read<string[]> | undefined;
  private folderNames: string[] | undefined;
  /** One result per format, because several agents read the same file. An array uses far less memory than a map. */
  private parses: { format: Format<unknown>; read: Read<unknown> }[] | undefined;
  readonly size: number = 0;
  private readonly stamp: number = 0;

  /** `isKnownFolder` skips the `lstat` call when a directory listing has already shown that the path is a folder. */
  constructor(path: string, parent?: DiskNode, isKnownFolder = false) {
    this.path = path;
    this.parent = parent;
    this.type = 'directory';
    try {
      if (hasEscapedName(path)) {
        this.type = 'unreadable';
        this.detail = 'its name is not UTF-8';
        return;
      }
      if (isKnownFolder) return;
      const stats = fs.lstatSync(path, { throwIfNoEntry: false });
      this.type = typeOf(stats);
      if (this.type === 'link') this.detail = readLink(path);
      else if (stats && parent) this.storedName = storedName(path, stats);
      if (!stats || this.type !== 'file') return;
      this.size = stats.size;
      this.isExecutable = (stats.mode & 0o100) !== 0;
      this.stamp = stats.ctimeMs + stats.mtimeMs + stats.ino;
    } catch (error) {
      this.type = errorCode(error) === 'ENOTDIR' ? 'missing' : 'unreadable';
      this.detail = causeOf(error);
    }
  }

  child(name: string, isKnownFolder = false): DiskNode {
    this.children ??= new Map();
    let child = this.children.get(name);
    if (!child) {
      child = new DiskNode(joinPath(this.path, name), this, isKnownFolder);
      this.children.set(name, child);
    }
    return child;
  }

  /** Whether anything depends on the folder's entries. Traversal counts, since only the parent gets a move event. */
  get hasDependents(): boolean {
    return Boolean(this.names || this.folderNames || this.children?.size);
  }

  list(): Read<string[]> {
    this.names ??= attempt(() => {
      const entries = this.scan();
      for (const { name, isFile } of entries) if (!isFile) this.child(name);
      return { value: entries.map(({ name }) => name) };
    });
    return this.names;
  }

  mayLeadToFolder(name: string): boolean {
    return (this.children?.get(name)?.type ?? 'file') !== 'file';
  }

  subfolders(): string[] {
    if (this.folderNames) return this.folderNames;
    const { value: entries = [], fault } = attempt(() => ({ value: this.scan() }));
    this.subfoldersFault = fault;
    this.folderNames = entries.filter(({ isFolder }) => isFolder).map(({ name }) => name);
    return this.folderNames;
  }

  private scan(): Listed[] {
    const entries = listNames(this.path);
    for (const { name, isFolder } of entries) if (isFolder) this.child(name, true);
    return entries;
  }

  read<T>(format: Format<T>): Read<T> {
    const known = this.parses?.find((parse) => parse.format === format);
    if (known) return known.read as Read<T>;

    const read = this.readFromDisk(format);
    this.parses = this.parses?.concat({ format, read }) ?? [{ format, read }];
    return read;
  }

  private readFromDisk<T>({ maxBytes, parse }: Format<T>): Read<T> {
    if (this.size > maxBytes) return { fault: { code: 'too-large', bytes: this.size, maxBytes } };
    const bytes = attempt(() => ({ value: readBytes(this.path, this.size) }));
    return bytes.fault ? bytes : { value: parse(bytes.value, isUtf8) };
  }

  /**
   * Invalidates these entries of the folder and returns whether anything depended on them. A file that was only
   * `renamed` is kept if it is still the one that was read, as after Skillscope's own write.
   */
  forget(events: Map<string, 'renamed' | 'modified'>): boolean {
    // On a case-insensitive disk, an event may use a different letter case from the cached name.
    const folded = new Map([...events].map(([name, event]) => [name.toLowerCase(), event]));
    // Writes to unread files are ignored, so that a growing log does not cause a huge folder to be listed again.
    const isOnlyModified = ![...events.values()].includes('renamed');
    if (isOnlyModified && ![...(this.children?.keys() ?? [])].some((name) => folded.has(name.toLowerCase())))
      return false;
    return this.dropChildren((known, name) => {
      const event = folded.get(name.toLowerCase());
      if (event === undefined) return false;
      if (known.type === 'directory') return event === 'renamed';
      return event === 'modified' || known.differsFromDisk();
    });
  }

  /** Drops the entries of the folder that differ from the disk, or just the one named, and says whether any did. */
  recheck(only?: string): boolean {
    return this.dropChildren((known, name) => (only === undefined || name === only) && known.differsFromDisk());
  }

  private differsFromDisk(): boolean {
    const { type, detail, size, stamp, storedName } = new DiskNode(this.path, this.parent);
    if (storedName !== this.storedName) return true;
    return type !== this.type || detail !== this.detail || size !== this.size || stamp !== this.stamp;
  }

  private dropChildren(isStale: (child: DiskNode, name: string) => boolean): boolean {
    let changed = false;
    for (const [name, child] of this.children ?? []) {
      if (isStale(child, name)) changed = this.children?.delete(name) ?? false;
    }
    const { names, folderNames } = this;
    this.names = this.folderNames = undefined;
    if (names && names.value?.join('/') !== this.list().value?.join('/')) changed = true;
    if (folderNames && folderNames.join('/') !== this.subfolders().join('/')) changed = true;
    return changed;
  }
}

function typeOf(stats: fs.Stats | undefined): NodeType {
  if (!stats) return 'missing';
  if (stats.isFile()) return 'file';
  if (stats.isDirectory()) return 'directory';
  return stats.isSymbolicLink() ? 'link' : 'special';
}

function readBytes(path: string, size: number): Uint8Array {
  // Non-blocking, in case the file has turned into a pipe since it was looked at.
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const target = size > buffer.length ? Buffer.allocUnsafe(size) : buffer;
    if (size <= 1_048_576) buffer = target;
    let length = 0;
    for (let count = 1; count > 0 && length < size; length += count) {
      count = fs.readSync(descriptor, target, length, size - length, null);
    }
    return target.subarray(0, length);
  } finally {
    fs.closeSync(descriptor);
  }
}

function attempt<T>(read: () => Read<T>): Read<T> {
  try {
    return read();
  } catch (error) {
    const fault: FileFault =
      errorCode(error) === 'ENOENT' ? { code: 'missing' } : { code: 'unreadable', cause: causeOf(error) };
    return { fault };
  }
}
