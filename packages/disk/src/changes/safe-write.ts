import { createHash, randomBytes } from 'node:crypto';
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

export const temporaryBeside = (file: string): string =>
  `${parentOf(file)}/${temporaryPrefix(file)}${randomBytes(4).toString('hex')}`;

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex');

export function readIfPresent(file: string): Buffer | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Refusal(`${file} is not a plain file, so Skillscope leaves it alone.`);
  return stats && fs.readFileSync(file);
}

/** `path` was real when the change was planned. */
function assertStillReal(path: string): void {
  const { real } = new FileCache().open(path);
  if (real !== path) throw new Refusal(`${path} leads through a link, to ${real}. Nothing was written.`);
}

export const assertNoLinkAbove = (path: string): void => assertStillReal(parentOf(path));

/** Refuses a file that a rename would harm. */
export function assertReplaceable(file: string): void {
  assertStillReal(file);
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
  const temporary = temporaryBeside(file);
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
    if (name.startsWith(temporaryPrefix(file))) removeTree(`${folder}/${name}`);
  }
}

/** Only for Skillscope's own temporaries. A read-only folder inside one has to be opened up first. */
export function removeTree(path: string): void {
  if (fs.lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    fs.chmodSync(path, 0o700);
    for (const name of fs.readdirSync(path)) removeTree(`${path}/${name}`);
  }
  fs.rmSync(path, { recursive: true, force: true });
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
