import path from 'node:path';

/** An absolute path in the form that all of Skillscope uses: forward slashes, on Windows too. */
export const absolutePath = (given: string, from = '.', platform: path.PlatformPath = path): string =>
  platform.resolve(from, given).split(platform.sep).join('/');

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  ENOTDIR: 'a part of the path is not a folder',
  ENAMETOOLONG: 'the path is too long',
};

export const causeOf = (error: unknown): string => CAUSES[errorCode(error) ?? ''] ?? (error as Error).message;
