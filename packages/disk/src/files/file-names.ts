import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { baseName, parentOf } from '@skillscope/core';

export interface Listed {
  name: string;
  isFolder: boolean;
  isFile: boolean;
}

/**
 * Lists a folder. Node turns bytes that are not UTF-8 into U+FFFD, which makes a name that does not exist and that two
 * files can share. Such a name is escaped instead, as in `caf\xE9`.
 */
export function listNames(folder: string): Listed[] {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  if (!entries.some(({ name }) => name.includes('\uFFFD')))
    return entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory(), isFile: entry.isFile() }));
  return fs
    .readdirSync(folder, { withFileTypes: true, encoding: 'buffer' })
    .map((entry) => ({ name: nameOf(Buffer.from(entry.name)), isFolder: entry.isDirectory(), isFile: entry.isFile() }));
}

/** Whether the path ends in a name that `listNames` escaped. */
export function hasEscapedName(path: string): boolean {
  if (!path.includes('\\x') || !fs.existsSync(parentOf(path))) return false;
  const names = fs.readdirSync(parentOf(path), { encoding: 'buffer' });
  return names.some((bytes) => !isUtf8(bytes) && nameOf(bytes) === baseName(path));
}

const escapeByte = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16).toUpperCase()}`;

const nameOf = (bytes: Buffer): string =>
  isUtf8(bytes) ? bytes.toString() : bytes.toString('latin1').replace(/[\x80-\xff]/g, escapeByte);
