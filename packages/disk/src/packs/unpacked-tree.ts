// Writes what a repository or a zip file holds into an empty folder, and nothing outside it.
import fs from 'node:fs';
import {
  faultOfPath,
  isWithin,
  LEAVES_SKILL,
  type LeftOut,
  parentOf,
  SOURCE_LIMITS,
  TakenPaths,
  tooManyBytes,
  tooManyFiles,
} from '@skillscope/core';
import { FileCache } from '../files/file-cache.ts';
import { causeOf } from '../files/system-paths.ts';

export interface PackedFile {
  path: string;
  kind: 'file' | 'executable' | 'link';
  size: number;
}

export class UnpackedTree {
  readonly leftOut: LeftOut[] = [];
  /** See `Fetched`. */
  readonly treeIds: Record<string, string> = {};
  bytes = 0;
  private readonly root: string;
  private readonly folders = new Set<string>();
  private readonly links = new Map<string, string>();

  constructor(root: string) {
    this.root = root;
    fs.mkdirSync(root);
  }

  /** The files that may be written. It refuses a source past the limits before any is. */
  admit<File extends PackedFile>(files: File[]): File[] {
    if (files.reduce((sum, { size }) => sum + size, 0) > SOURCE_LIMITS.bytes) throw tooManyBytes();
    const taken = new TakenPaths();
    return files.filter(({ path }) => {
      const because = faultOfPath(path, process.platform) ?? taken.take(path);
      if (taken.size > SOURCE_LIMITS.files) throw tooManyFiles();
      if (because) this.leftOut.push({ path, because });
      return !because;
    });
  }

  write({ path, kind }: PackedFile, bytes: Buffer): void {
    const folder = parentOf(`${this.root}/${path}`);
    if (!this.folders.has(folder)) fs.mkdirSync(folder, { recursive: true });
    this.folders.add(folder);
    this.bytes += bytes.length;
    if (kind === 'link') this.links.set(path, bytes.toString());
    else fs.writeFileSync(`${this.root}/${path}`, bytes, { flag: 'wx', mode: kind === 'executable' ? 0o755 : 0o644 });
  }

  /** Links come last, so that nothing is written through one. Those that lead out are not kept for anyone to follow. */
  makeLinks(): void {
    const made: string[] = [];
    for (const [path, target] of this.links) {
      try {
        if (/^([/\\]|[a-z]:)/i.test(target)) this.leftOut.push({ path, because: LEAVES_SKILL });
        else {
          fs.symlinkSync(target, `${this.root}/${path}`);
          made.push(path);
        }
      } catch (error) {
        this.leftOut.push({ path, because: `it is a link that cannot be made (${causeOf(error)})` });
      }
    }
    const root = new FileCache().open(this.root);
    for (const path of made.filter((link) => !isWithin(root.real, root.child(link).real))) {
      fs.unlinkSync(`${this.root}/${path}`);
      this.leftOut.push({ path, because: LEAVES_SKILL });
    }
  }
}
