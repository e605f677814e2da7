import { count } from '../../base/format.ts';
import { Refusal } from '../../base/refusal.ts';

const MIB = 1_048_576;

/** They hold for a download, for what it unpacks to, and for the skills of a folder. */
export const SOURCE_LIMITS = { bytes: 256 * MIB, files: 50_000 };

export const tooManyBytes = (): Refusal =>
  new Refusal(`The source is larger than the limit of ${SOURCE_LIMITS.bytes / MIB} MiB.`);

export const tooManyFiles = (): Refusal =>
  new Refusal(`The source has more than the limit of ${count(SOURCE_LIMITS.files)} files and folders.`);
