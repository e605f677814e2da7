import { type Format, joinPath, type Read } from '@skillscope/core';
import type { FileNode } from './disk-node.ts';

type Content = Pick<FileNode, 'type'> & { detail?: string; bytes?: Uint8Array; isExecutable?: boolean };

/** A node as it would be after a change. It overlays its changes on `base`, which may be at another path. */
export class PreviewNode implements FileNode {
  readonly path: string;
  readonly type: FileNode['type'];
  readonly detail: string;
  readonly storedName: string | undefined;
  readonly isExecutable: boolean;
  readonly size: number;
  private readonly base: FileNode | undefined;
  /** What the change writes here. */
  readonly bytes: Uint8Array | undefined;
  private readonly replaced = new Map<string, PreviewNode>();

  constructor(path: string, base: FileNode | undefined, content?: Content) {
    this.path = path;
    this.base = base;
    this.type = content?.type ?? base?.type ?? 'missing';
    this.detail = content?.detail ?? base?.detail ?? '';
    this.storedName = base?.storedName;
    this.isExecutable = content?.isExecutable ?? base?.isExecutable ?? false;
    this.bytes = content?.bytes ?? (base instanceof PreviewNode ? base.bytes : undefined);
    this.size = this.bytes?.length ?? base?.size ?? 0;
  }

  /** Where this node is on the disk today. Undefined if the change creates it. */
  get diskPath(): string | undefined {
    return this.base instanceof PreviewNode ? this.base.diskPath : this.base?.path;
  }

  child(name: string): FileNode {
    // If this node has not moved, return the cache's own child to reuse what it has already read.
    return this.replaced.get(name) ?? (this.base?.path === this.path ? this.base.child(name) : this.editable(name));
  }

  /** The child as a node that can be changed. */
  editable(name: string): PreviewNode {
    return (
      this.replaced.get(name) ?? this.put(name, this.base?.type === 'directory' ? this.base.child(name) : undefined)
    );
  }

  put(name: string, base: FileNode | undefined, content?: Content): PreviewNode {
    const node = new PreviewNode(joinPath(this.path, name), base, content);
    this.replaced.set(name, node);
    return node;
  }

  list(): Read<string[]> {
    const listed = this.base?.list() ?? { value: [] };
    return listed.fault ? listed : { value: this.withReplaced(listed.value, ({ type }) => type !== 'missing') };
  }

  mayLeadToFolder(name: string): boolean {
    return this.replaced.has(name) || Boolean(this.base?.mayLeadToFolder(name));
  }

  subfolders(): string[] {
    return this.withReplaced(this.base?.subfolders() ?? [], ({ type }) => type === 'directory');
  }

  get subfoldersFault(): FileNode['subfoldersFault'] {
    return this.base?.subfoldersFault;
  }

  read<T>(format: Format<T>): Read<T> {
    const { bytes } = this;
    if (!bytes) return this.base?.read(format) ?? { fault: { code: 'missing' } };
    const { maxBytes } = format;
    return bytes.length > maxBytes
      ? { fault: { code: 'too-large', bytes: bytes.length, maxBytes } }
      : { value: format.parse(bytes) };
  }

  private withReplaced(names: string[], counts: (node: PreviewNode) => boolean): string[] {
    const added = [...this.replaced].filter(([, node]) => counts(node)).map(([name]) => name);
    return [...names.filter((name) => !this.replaced.has(name)), ...added].sort();
  }
}
