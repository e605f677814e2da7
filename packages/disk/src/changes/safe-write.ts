import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { baseName, lineage, parentOf, Refusal } from '@skillscope/core';
import { FileCache } from '../files/file-cache.ts';
import { errorCode } from '../files/system-paths.ts';

/** The file was saved by something else after it was read. Planning again usually settles it. */
export class ChangedMeanwhile extends Refusal {
  constructor(file: string) {
    super(`${file} keeps changing while Skillscope writes it. Nothing was written; try again.`);
  }
}

const SAVE_PAUSE_MS = 50;

const temporaryPrefix = (file: string): string => `.${baseName(file)}.skillscope-`;

export function readIfPresent(file: string): Buffer | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Refusal(`${file} is not a plain file, so Skillscope leaves it alone.`);
  return stats && fs.readFileSync(file);
}

/** Refuses a file that a rename would harm. `file` is a real path, as it was when the change was planned. */
export function assertReplaceable(file: string): void {
  const { real } = new FileCache().open(file);
  if (real !== file) throw new Refusal(`${file} leads through a link, to ${real}. Nothing was written.`);
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  // A rename needs no permission on the file itself, and would override the user's decision to lock it.
  if (stats && !(stats.mode & 0o200)) throw new Refusal(`${file} is read-only. Nothing was written.`);
  if (stats?.isFile() && stats.nlink > 1) {
    throw new Refusal(`${file} has a hard link, which a write would break. Nothing was written; use a symbolic link.`);
  }
}

function assertUnchanged(file: string, expected: Buffer | undefined): void {
  const current = readIfPresent(file);
  if (current && expected ? !current.equals(expected) : current !== expected) throw new ChangedMeanwhile(file);
}

/**
 * Replaces a real file through a temporary one, keeping its mode and owner, provided that it still holds
 * `expected`. The libraries for this offer no place for that check just before the rename.
 */
export function replaceFile(file: string, expected: Buffer | undefined, content: Buffer, newMode = 0o666): void {
  const stats = expected && fs.statSync(file, { throwIfNoEntry: false });
  const temporary = `${parentOf(file)}/${temporaryPrefix(file)}${randomBytes(4).toString('hex')}`;
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx', mode: stats ? 0o600 : newMode, flush: true });
    if (stats) {
      const { uid, gid } = fs.statSync(temporary);
      if (uid !== stats.uid || gid !== stats.gid) fs.chownSync(temporary, stats.uid, stats.gid);
      fs.chmodSync(temporary, stats.mode);
    }
    // A program that saves in place empties the file first. Give it time to show that it is still at work.
    if (expected?.length === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SAVE_PAUSE_MS);
    assertUnchanged(file, expected);
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

export function removeFile(file: string, expected: Buffer): void {
  assertUnchanged(file, expected);
  fs.rmSync(file);
}

/** Clears what a killed process left beside `file`. */
export function removeTemporaries(file: string): void {
  const folder = parentOf(file);
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    if (name.startsWith(temporaryPrefix(file))) fs.rmSync(`${folder}/${name}`);
  }
}

/** The folders that writing `file` would create, innermost first. */
export const missingFolders = (file: string): string[] =>
  lineage(parentOf(file)).filter((folder) => !fs.existsSync(folder));

export function removeEmptyFolders(folders: string[]): void {
  for (const folder of folders) {
    try {
      fs.rmdirSync(folder);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') return;
    }
  }
}
