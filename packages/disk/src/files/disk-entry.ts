import path from 'node:path';
import {
  type Entry,
  type EntryType,
  type FileFault,
  type Format,
  joinPath,
  parentOf,
  type Read,
} from '@skillscope/core';
import type { FileNode } from './disk-node.ts';

const MAX_LINK_HOPS = 40;

export type RootOf = (root: string) => FileNode;

/** A path as the rules see it. It follows links itself, so that each hop is remembered and can be watched. */
class DiskEntry implements Entry {
  readonly path: string;
  readonly name: string;
  readonly real: string;
  readonly isLink: boolean;
  readonly type: EntryType;
  readonly fault: FileFault | undefined;
  private readonly node: FileNode;
  private readonly rootOf: RootOf;
  private readonly found: FileNode;
  private readonly rest: string;

  /** `rest` is the part of the path past a node that is not a folder. */
  constructor(rootOf: RootOf, entryPath: string, name: string, found: FileNode, rest = '') {
    this.rootOf = rootOf;
    this.path = entryPath;
    this.name = name;
    this.isLink = found.type === 'link' && !rest;
    this.node = found.type === 'link' ? follow(rootOf, found, { hops: 0 }) : found;
    this.real = this.node.path + rest;
    this.fault = faultOf(found, this.node);
    this.type = this.fault ? 'broken' : rest ? 'missing' : (this.node.type as EntryType);
    this.found = found;
    this.rest = rest;
  }

  get linkTarget(): string | undefined {
    return this.isLink ? this.found.detail : undefined;
  }

  child(name: string): DiskEntry {
    const slash = name.indexOf('/');
    if (slash >= 0) return this.child(name.slice(0, slash)).child(name.slice(slash + 1));
    if (name === '' || name === '.') return this;
    const childPath = joinPath(this.path, name);
    if (this.type !== 'directory')
      return new DiskEntry(this.rootOf, childPath, name, this.found, `${this.rest}/${name}`);
    return new DiskEntry(this.rootOf, childPath, name, step(this.rootOf, this.node, name));
  }

  list(): Read<Entry[]> {
    if (this.type !== 'directory') return { fault: this.mismatch() };
    const names = this.node.list();
    return names.fault ? names : { value: names.value.map((name) => this.child(name)) };
  }

  subfolders(): Entry[] {
    return this.type === 'directory' ? this.node.subfolders().map((name) => this.child(name)) : [];
  }

  read<T>(format: Format<T>): Read<T> {
    return this.type === 'file' ? this.node.read(format) : { fault: this.mismatch() };
  }

  private mismatch(): FileFault {
    if (this.type === 'missing' || this.type === 'broken') return this.fault ?? { code: 'missing' };
    return { code: 'wrong-type', found: this.type };
  }
}

/** Splits a path into its root, if it has one, and the names after it. */
export function splitPath(given: string, platform: path.PlatformPath = path): { root: string; names: string[] } {
  const { root } = platform.parse(given);
  const slashed = (text: string): string => text.split(platform.sep).join('/');
  return { root: slashed(root), names: slashed(given.slice(root.length)).split('/') };
}

export function openPath(rootOf: RootOf, given: string): Entry {
  const { root, names } = splitPath(given);
  return new DiskEntry(rootOf, root, '', rootOf(root)).child(names.join('/'));
}

/** From the root down, since in a draft a node's parent may have been replaced. */
function parentNode(rootOf: RootOf, node: FileNode): FileNode {
  const { root, names } = splitPath(parentOf(node.path));
  return names.filter(Boolean).reduce((folder, name) => folder.child(name), rootOf(root));
}

function step(rootOf: RootOf, folder: FileNode, name: string): FileNode {
  if (name === '' || name === '.') return folder;
  return name === '..' ? parentNode(rootOf, folder) : folder.child(name);
}

/** The node that a link leads to: a missing one if it dangles, and still a link if it goes round in a circle. */
function follow(rootOf: RootOf, link: FileNode, budget: { hops: number }): FileNode {
  if (++budget.hops > MAX_LINK_HOPS) return link;
  const { root, names } = splitPath(link.detail);
  let node = root ? rootOf(root) : parentNode(rootOf, link);
  for (const name of names) {
    if (node.type !== 'directory' && node.type !== 'file') break;
    node = step(rootOf, node, name);
    if (node.type === 'link') node = follow(rootOf, node, budget);
  }
  return node;
}

function faultOf(found: FileNode, target: FileNode): FileFault | undefined {
  if (target.type === 'unreadable') return { code: 'unreadable', cause: target.detail };
  if (target.type === 'link') return { code: 'link-cycle' };
  if (target.type === 'missing' && found.type === 'link') return { code: 'dangling-link', target: found.detail };
  return undefined;
}
