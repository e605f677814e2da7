import fs from 'node:fs';
import { baseName, cannotRead, parentOf, Refusal } from '@skillscope/core';
import { FileCache } from '../files/file-cache.ts';
import { PreviewFiles } from '../files/preview-files.ts';
import { readIfPresent } from './safe-write.ts';

/**
 * The disk as the steps prepared so far would leave it. Each step is checked against this, so that a whole change is
 * known to work before any of it is written. Paths are real, and no link is followed.
 */
export class PlannedFiles extends PreviewFiles {
  private readonly namesOnDisk = new Map<string, Set<string>>();

  constructor() {
    super(new FileCache());
  }

  /** By its exact name, although a case-insensitive disk also opens other spellings. */
  exists(path: string): boolean {
    const { type, diskPath } = this.nodeAt(path);
    if (type === 'missing' || diskPath !== path || !this.statsOf(path)) return type !== 'missing';

    const folder = parentOf(path);
    if (!this.namesOnDisk.has(folder)) this.namesOnDisk.set(folder, new Set(fs.readdirSync(folder)));
    return this.namesOnDisk.get(folder)?.has(baseName(path)) === true;
  }

  /** Undefined for what is missing, and for what the change itself creates. */
  statsOf(path: string): fs.Stats | undefined {
    const diskPath = this.diskPathOf(path);
    return diskPath === undefined ? undefined : fs.lstatSync(diskPath, { throwIfNoEntry: false });
  }

  diskPathOf(path: string): string | undefined {
    const { type, diskPath } = this.nodeAt(path);
    return type === 'missing' ? undefined : diskPath;
  }

  linkTargetOf(path: string): string | undefined {
    const { type, detail } = this.nodeAt(path);
    return type === 'link' ? detail : undefined;
  }

  namesIn(folder: string): string[] {
    const { value, fault } = this.nodeAt(folder).list();
    if (fault) throw new Refusal(cannotRead(folder, fault), 'not-written');
    return value;
  }

  read(file: string): Buffer | undefined {
    const { bytes, diskPath } = this.nodeAt(file);
    if (bytes) return Buffer.from(bytes);
    return diskPath === undefined ? undefined : readIfPresent(diskPath);
  }

  /** The folders that writing `path` would create, innermost first. */
  missingFolders(path: string): string[] {
    const folder = parentOf(path);
    return folder !== path && this.nodeAt(folder).type === 'missing' ? [folder, ...this.missingFolders(folder)] : [];
  }

  /** Undefined removes the file. */
  store(file: string, bytes: Buffer | undefined): void {
    if (bytes) this.write(file, bytes);
    else if (this.exists(file)) this.remove(file);
  }

  removeEmptyFolders(folders: string[]): void {
    for (const folder of folders)
      if (this.nodeAt(folder).type === 'directory' && this.namesIn(folder).length === 0) this.remove(folder);
  }
}
