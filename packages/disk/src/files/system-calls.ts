// The file system calls that differ between platforms.
import fs from 'node:fs';
import { resolve } from 'node:path';
import { normalizePath, parentOf } from '@skillscope/core';
import { errorCode, IS_WINDOWS } from './system-paths.ts';

/** The pauses add up to about two seconds. */
const RETRY_PAUSES_MS = [10, 20, 50, 100, 200, 400, 600, 600];
const BUSY_CODES = new Set(['EPERM', 'EBUSY', 'EACCES']);

/**
 * Windows refuses a rename while any program, such as a virus scanner, has the file open. That program may also write
 * it, so `check` runs before every attempt and can throw.
 */
export function rename(from: string, to: string, check?: () => void): void {
  for (let attempt = 0; ; attempt++) {
    check?.();
    try {
      return void fs.renameSync(from, to);
    } catch (error) {
      const pause = RETRY_PAUSES_MS[attempt];
      if (!IS_WINDOWS || pause === undefined || !BUSY_CODES.has(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}

/** On Windows the target is normalised, because the system stores it in another form than it was given. */
export function readLink(link: string): string {
  const target = fs.readlinkSync(link);
  return IS_WINDOWS ? normalizePath(target, 'win32') : target;
}

/** Makes a link at `path` of the same kind as the link `like`. */
export function createLink(target: string, path: string, like: string): void {
  if (!IS_WINDOWS) return void fs.symlinkSync(target, path);
  // After a move the old link may dangle. In a copy the new target may not exist yet.
  const existing = [like, resolve(parentOf(like), target)].find((candidate) => fs.existsSync(candidate));
  fs.symlinkSync(target, path, windowsLinkType(target, existing === undefined || fs.statSync(existing).isDirectory()));
}

/** Windows allows a relative link only in Developer Mode, and gets a junction otherwise. */
export function createFolderLink(target: string, path: string): void {
  try {
    fs.symlinkSync(target, path, 'dir');
  } catch (error) {
    if (!IS_WINDOWS || errorCode(error) !== 'EPERM') throw error;
    fs.symlinkSync(resolve(parentOf(path), target), path, 'junction');
  }
}

/** Windows cannot rename over a link to a folder, so there the old link is moved aside first. */
export function replaceLink(newLink: string, link: string): void {
  if (!IS_WINDOWS) return void rename(newLink, link);
  const aside = `${newLink}-old`;
  rename(link, aside);
  try {
    rename(newLink, link);
  } catch (error) {
    rename(aside, link);
    throw error;
  }
  fs.unlinkSync(aside);
}

/** Only a junction can be made without Developer Mode, and it can only hold the full path of a folder on a drive. */
export function windowsLinkType(target: string, isFolder: boolean): fs.symlink.Type {
  if (!isFolder) return 'file';
  return /^[A-Z]:\//.test(target) ? 'junction' : 'dir';
}
