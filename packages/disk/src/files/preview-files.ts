import type { Entry, FileContents, Move } from '@skillscope/core';
import { openPath, splitPath } from './disk-entry.ts';
import type { FileCache } from './file-cache.ts';
import { PreviewNode } from './preview-node.ts';

/** The files on disk, or a preview of them. */
export type Files = Pick<FileCache | PreviewFiles, 'open' | 'rootOf'>;

/** The files as they would be after a change, in memory. A preview is a snapshot taken through one of these. */
export class PreviewFiles {
  private readonly files: Files;
  private readonly roots = new Map<string, PreviewNode>();

  constructor(files: Files) {
    this.files = files;
  }

  readonly rootOf = (root: string): PreviewNode => {
    const node = this.roots.get(root) ?? new PreviewNode(root, this.files.rootOf(root));
    this.roots.set(root, node);
    return node;
  };

  readonly open = (path: string): Entry => openPath(this.rootOf, path);

  write(file: string, bytes: Uint8Array): void {
    this.at(file, (folder, name) => folder.put(name, folder.child(name), { type: 'file', bytes }));
  }

  install(path: string, contents: FileContents): void {
    const top = this.at(path, (folder, name) => folder.put(name, undefined, { type: 'directory' }));
    for (const [inside, content] of contents) {
      const names = inside.split('/');
      folderBelow(top, names.slice(0, -1)).put(names.at(-1) ?? '', undefined, { type: 'file', ...content });
    }
  }

  link(path: string, target: string): void {
    this.at(path, (folder, name) => folder.put(name, undefined, { type: 'link', detail: target }));
  }

  remove(path: string): void {
    this.at(path, (folder, name) => folder.put(name, undefined));
  }

  private copy(from: string, to: string): void {
    const source = this.at(from, (folder, name) => folder.child(name));
    // Each side gets a node of its own, so that a later edit of one does not show in the other.
    for (const path of [from, to]) this.at(path, (folder, name) => folder.put(name, source));
  }

  move({ type, from, to, relinks }: Move): void {
    this.copy(from, to);
    if (type === 'move' && from !== to) this.remove(from);
    for (const link of relinks) this.link(link.path ? `${to}/${link.path}` : to, link.to);
  }

  /** `path` is real, so no link is followed. */
  protected nodeAt(path: string): PreviewNode {
    const { root, names } = splitPath(path);
    return names.filter(Boolean).reduce((folder, name) => folder.editable(name), this.rootOf(root));
  }

  /** `path` is real, so no link is followed. Folders on the way are made as needed. */
  private at<T>(path: string, use: (folder: PreviewNode, name: string) => T): T {
    const { root, names } = splitPath(path);
    return use(folderBelow(this.rootOf(root), names.slice(0, -1)), names.at(-1) ?? '');
  }
}

const folderBelow = (top: PreviewNode, names: string[]): PreviewNode =>
  names.reduce((folder, name) => {
    const next = folder.editable(name);
    return next.type === 'directory' ? next : folder.put(name, undefined, { type: 'directory' });
  }, top);
