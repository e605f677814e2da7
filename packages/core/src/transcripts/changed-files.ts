import { parentOf } from '../files/paths.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

/** Whether a file or folder was written, moved or relinked after a listing was sent. False for one that is absent. */
export type ChangedSince = (path: string) => boolean;

/** The settings files that were saved since, and those of the project that may have been removed. */
export function changedSettings({ layers }: Snapshot, changedSince: ChangedSince): string[] {
  // Claude Code writes into the user's own folder all the time, so that folder's age tells nothing.
  return layers
    .filter(({ file, layer, exists }) =>
      exists ? changedSince(file) : layer !== 'user' && changedSince(parentOf(file)),
    )
    .map(({ file }) => file);
}
