import fs from 'node:fs';
import { parentOf } from '@skillscope/core';
import { missingFolders, readIfPresent, removeEmptyFolders, removeFile, replaceFile } from './safe-write.ts';

/** A line added to a repository's own ignore file, which is not itself under version control. */
export interface Exclusion {
  file: string;
  appended: string;
  createdFile: boolean;
  createdFolders: string[];
}

export function prepareExclusion({ file, pattern }: { file: string; pattern: string }): Exclusion {
  const before = readIfPresent(file);
  const needsLineEnd = before !== undefined && before.length > 0 && before.at(-1) !== 0x0a;
  const appended = `${needsLineEnd ? '\n' : ''}${pattern}\n`;
  return { file, appended, createdFile: before === undefined, createdFolders: missingFolders(file) };
}

export function addExclusion({ file, appended }: Exclusion): void {
  const before = readIfPresent(file);
  fs.mkdirSync(parentOf(file), { recursive: true });
  replaceFile(file, before, Buffer.concat([before ?? Buffer.alloc(0), Buffer.from(appended)]));
}

export function removeExclusion({ file, appended, createdFile, createdFolders }: Exclusion): void {
  const before = readIfPresent(file);
  if (before?.includes(appended)) {
    const start = before.lastIndexOf(appended);
    const rest = before.subarray(start + appended.length);
    // Lines that were added since still need the line end that came with ours.
    const end = rest.length > 0 && appended.startsWith('\n') ? start + 1 : start;
    const after = Buffer.concat([before.subarray(0, end), rest]);
    if (createdFile && after.length === 0) removeFile(file, before);
    else replaceFile(file, before, after);
  }
  removeEmptyFolders(createdFolders);
}
