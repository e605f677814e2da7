import fs from 'node:fs';
import { errorCode } from '../files/system-paths.ts';

/** Linux file system types that accept a watch and then stay silent about other machines' writes. */
const SILENT_FILE_SYSTEMS = new Map([
  [0x01021997, 'a Windows drive or a shared folder'],
  [0x53464846, 'a Windows drive'],
  [0x6969, 'a network drive'],
  [0xff534d42, 'a network drive'],
  [0xfe534d42, 'a network drive'],
]);

/** Why changes under `path` would go unnoticed, if they would. */
export function silentDisk(path: string): string | undefined {
  if (process.platform !== 'linux' || !fs.existsSync(path)) return undefined;
  const kind = SILENT_FILE_SYSTEMS.get(fs.statfsSync(path).type);
  return kind && `${path} is on ${kind}, which does not report changes`;
}

export function watchFailure(error: unknown): string {
  const code = errorCode(error);
  return code === 'ENOSPC' || code === 'EMFILE'
    ? 'the system has no file watches left'
    : `watching failed (${code ?? error})`;
}
