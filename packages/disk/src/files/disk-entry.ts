import path from 'node:path';
import {
  type Entry,
  type EntryType,
  type FileFault,
  type Format,
  joinPath,
  normalizePath,
  type Read,
} from '@skillscope/core';
import type { FileNode } from './disk-node.ts';
import { IS_WINDOWS } from './system-paths.ts';

const MAX_LINK_HOPS = 40;

export type RootOf = (root: string) => FileNode;

/** A node and its ancestors. The node's own parent cannot be used, because a preview may have replaced it. */
interface Place {
  node: FileNode;
  above: Place | undefined;
}

/** The `Entry` for a path. It resolves symlinks itself, so that each hop is cached and can be watched. */
class DiskEntry implements Entry {
  readonly path: string;
  readonly name: string;
  readonly real: string;
  readonly isLink: boolean;
  readonly type: EntryType;
  readonly fault: FileFault | undefined;
  private readonly target: Place;
  private readonly rootOf: RootOf;
  private readonly found: Place;
  private readonly rest: string;

  /** `rest` is the part of the path past a node that is not a folder. */
  constructor(rootOf: RootOf, entryPath: string, name: string, found: Place, rest = '') {
    this.rootOf = rootOf;
    this.path = entryPath;
    this.name = name;
    this.isLink = found.node.type === 'link' && !rest;
    this.target = found.node.type === 'link' ? follow(rootOf, found, { hops: 0 }) : found;
    const { node } = this.target;
    this.real = node.path + rest;
    this.fault = faultOf(found.node, node);
    this.type = this.fault ? 'broken' : rest ? 'missing' : (node.type as EntryType);
    this.found = found;
    this.rest = rest;
  }

  get linkTarget(): string | undefined {
    return this.isLink ? this.found.node.detail : undefined;
  }

  get size(): number {
    return this.type === 'file' ? this.target.node.size : 0;
  }

  get isExecutable(): boolean {
    return this.type === 'file' && this.target.node.isExecutable;
  }

  child(name: string): DiskEntry {
    const slash = IS_WINDOWS ? name.search(/[/\\]/) : name.indexOf('/');
    if (slash >= 0) return this.child(name.slice(0, slash)).child(name.slice(slash + 1));
    if (name === '' || name === '.') return this;
    const childPath = joinPath(this.path, name);
    if (this.type !== 'directory')
      return new DiskEntry(this.rootOf, childPath, name, this.found, `${this.rest}/${name}`);
    return new DiskEntry(this.rootOf, childPath, name, step(this.target, name));
  }

  list(fileNames?: RegExp): Read<Entry[]> {
    if (this.type !== 'directory') return { fault: this.mismatch() };
    const { node } = this.target;
    const { value: names, fault } = node.list();
    if (fault) return { fault };
    const wanted = fileNames ? names.filter((name) => fileNames.test(name) || node.mayLeadToFolder(name)) : names;
    return { value: wanted.map((name) => this.child(name)) };
  }

  subfolders(): Entry[] {
    return this.type === 'directory' ? this.target.node.subfolders().map((name) => this.child(name)) : [];
  }

  get subfoldersFault(): FileFault | undefined {
    return this.type === 'directory' ? this.target.node.subfoldersFault : undefined;
  }

  read<T>(format: Format<T>): Read<T> {
    return this.type === 'file' ? this.target.node.read(format) : { fault: this.mismatch() };
  }

  private mismatch(): FileFault {
    if (this.type === 'missing' || this.type === 'broken') return this.fault ?? { code: 'missing' };
    return { code: 'wrong-type', found: this.type };
  }
}

/** Splits a path into its root, if it has one, and the names after it. */
export function splitPath(given: string, isWindows = IS_WINDOWS): { root: string; names: string[] } {
  const written = isWindows ? normalizePath(given, 'win32') : given;
  const { root } = (isWindows ? path.win32 : path.posix).parse(written);
  return { root, names: written.slice(root.length).split('/') };
}

export function openPath(rootOf: RootOf, given: string): Entry {
  const { root, names } = splitPath(given);
  return new DiskEntry(rootOf, root, '', topOf(rootOf, root)).child(names.join('/'));
}

const topOf = (rootOf: RootOf, root: string): Place => ({ node: rootOf(root), above: undefined });

function step(folder: Place, name: string): Place {
  if (name === '' || name === '.') return folder;
  if (name === '..') return folder.above ?? folder;
  const node = folder.node.child(name);
  // Every spelling leads to one node, so a file has one real path.
  return { node: node.storedName ? folder.node.child(node.storedName) : node, above: folder };
}

const rootAbove = (place: Place): Place => (place.above ? rootAbove(place.above) : place);

/** On Windows, a target that starts with one slash stays on the link's own drive. */
function startOf(rootOf: RootOf, link: Place, root: string): Place {
  if (root === '') return step(link, '..');
  return root === '/' ? rootAbove(link) : topOf(rootOf, root);
}

/** Resolves a symlink. The result is a missing node if the link dangles, and still a link if there is a cycle. */
function follow(rootOf: RootOf, link: Place, budget: { hops: number }): Place {
  if (++budget.hops > MAX_LINK_HOPS) return link;
  const { root, names } = splitPath(link.node.detail);
  let place = startOf(rootOf, link, root);
  for (const name of names) {
    if (place.node.type !== 'directory' && place.node.type !== 'file') break;
    place = step(place, name);
    if (place.node.type === 'link') place = follow(rootOf, place, budget);
  }
  return place;
}

function faultOf(found: FileNode, target: FileNode): FileFault | undefined {
  if (target.type === 'unreadable') return { code: 'unreadable', cause: target.detail };
  if (target.type === 'link') return { code: 'link-cycle' };
  if (target.type === 'missing' && found.type === 'link') return { code: 'dangling-link', target: found.detail };
  return undefined;
}
