// Claude Code saves the user's settings under a lock: an empty folder named after the file, or after the link to it.
// It takes none for a project's settings. e2e/conformance/settings-lock.js checks this.
import fs from 'node:fs';
import { isWithin, parentOf, Refusal } from '@skillscope/core';
import { openUncached } from '../files/file-cache.ts';
import { errorCode } from '../files/system-paths.ts';
import type { WriteContext } from './lock.ts';
import { pause, removeEmptyFolders } from './safe-write.ts';
import type { PreparedStep, Step } from './steps.ts';

/** Claude Code takes over a lock of this age. */
const STALE_MS = 10_000;
/** Claude Code waits about this long for a lock, and then saves without it. */
const CLAUDE_WAITS_MS = 500;
const TIMEOUT_MS = STALE_MS + 2000;
const RETRY_MS = 5;

export class SettingsLock {
  private readonly file: string;
  private readonly path: string;

  constructor(configDir: string) {
    this.file = `${configDir}/settings.json`;
    this.path = `${this.file}.lock`;
  }

  /** Holds the lock across all the steps, if one writes the file, so that no save comes between two of them. */
  whileApplying(prepared: PreparedStep[], context: WriteContext, work: () => void): void {
    const isHeld = this.isWrittenBy(prepared.map(({ step }) => step)) && this.acquire(context);
    const stamp = isHeld ? this.modifiedAt() : undefined;
    try {
      work();
    } finally {
      if (isHeld) this.remove(stamp);
    }
  }

  whileReverting(reverts: PreparedStep[], context: WriteContext, work: () => void): void {
    this.whileApplying(reverts, context, work);
    // A revert could not remove the folder that its step created while the lock was in it.
    const folder = openUncached(parentOf(this.file)).real;
    for (const { step } of reverts)
      removeEmptyFolders(step.createdFolders.filter((created) => isWithin(created, folder)));
  }

  /** Removes the lock of a Skillscope that was killed in these steps. One that Claude Code holds goes by itself. */
  clearAfterCrash(steps: Step[]): void {
    const stamp = this.modifiedAt();
    if (stamp === undefined || !this.isWrittenBy(steps)) return;
    if (Date.now() - stamp < STALE_MS) pause(CLAUDE_WAITS_MS);
    this.remove(stamp);
  }

  private isWrittenBy(steps: Step[]): boolean {
    const { real } = openUncached(this.file);
    return steps.some((step) => 'file' in step && step.file === real);
  }

  /** Returns false where no lock can be made, as in a missing or read-only folder. Claude Code cannot make one either. */
  private acquire({ keepLock }: WriteContext): boolean {
    const start = Date.now();
    const firstStamp = this.modifiedAt();
    for (; Date.now() - start < TIMEOUT_MS; pause(RETRY_MS)) {
      try {
        fs.mkdirSync(this.path);
        return true;
      } catch (error) {
        if (errorCode(error) !== 'EEXIST') return false;
      }
      keepLock();
      const stamp = this.modifiedAt();
      if (stamp === undefined) continue;
      // A lock with a date in the future is as old as the wait for it.
      const since = stamp === firstStamp ? Math.min(stamp, start) : stamp;
      if (Date.now() - since > STALE_MS && !this.remove(stamp)) return false;
    }
    throw new Refusal(`Another program is still saving ${this.file}. Try again.`, 'not-written');
  }

  private modifiedAt(): number | undefined {
    try {
      return fs.lstatSync(this.path).mtimeMs;
    } catch {
      return undefined;
    }
  }

  /** Leaves a lock that someone has taken over since `stamp`. Returns false if the lock cannot be removed. */
  private remove(stamp: number | undefined): boolean {
    try {
      if (this.modifiedAt() === stamp) fs.rmdirSync(this.path);
      return true;
    } catch (error) {
      return errorCode(error) === 'ENOENT';
    }
  }
}
