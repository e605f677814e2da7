import fs from 'node:fs';
import { Refusal } from '@skillscope/core';
import { causeOf, errorCode } from '../files/system-paths.ts';

const STALE_MS = 5000;

export const STILL_WRITING = 'Another Skillscope process is still writing. Try again.';

/** Runs `work` while no other Skillscope process of this user writes. A killed holder's lock expires by itself. */
export async function withLock<T>(dataDir: string, work: () => T): Promise<T> {
  // Loaded here, since it patches `fs` and commands that only read should not pay for that.
  const { lock } = (await import('proper-lockfile')).default;
  let release: () => Promise<void>;
  try {
    fs.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    release = await lock(dataDir, {
      lockfilePath: `${dataDir}/write.lock`,
      stale: STALE_MS,
      retries: { retries: 200, minTimeout: 10, maxTimeout: 100, randomize: true },
      // A lost lock loses no change: the pending record keeps others out, and each write checks its file first.
      onCompromised: () => undefined,
    });
  } catch (error) {
    if (errorCode(error) === 'ELOCKED') throw new Refusal(STILL_WRITING);
    throw new Refusal(`Cannot keep the history in ${dataDir}: ${causeOf(error)}. Nothing was written.`);
  }
  try {
    return work();
  } finally {
    await release().catch(() => undefined);
  }
}
