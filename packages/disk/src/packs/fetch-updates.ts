// Fetches all that an update needs, before the write lock is taken.

import {
  type Decision,
  decideUpdate,
  type FileContents,
  fetchedFolderOf,
  type IntentOf,
  type Pack,
  type Progress,
  pristineFile,
  Refusal,
  type SkippedPack,
  searchedSource,
  sourcesToUpdate,
  type UpdateReport,
  updateReport,
} from '@skillscope/core';
import { keepPristine } from '../changes/install.ts';
import type { Request } from '../request.ts';
import type { Workspace } from '../workspace.ts';
import { plannerFor } from '../writing.ts';
import { fetchSource } from './fetch-source.ts';
import { findInHistory, type LostVersion } from './find-in-history.ts';

interface UpdateOptions {
  /** As the user typed it. Without it, every pack is fetched. */
  pack?: string | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface FetchedUpdates {
  /** For `updateReport`, the preview and the writer. The user's choices go into its `skills`. */
  intent: IntentOf<'update-pack'>;
  /** Only `claude plugin` updates these. */
  plugins: Pack[];
  skipped: SkippedPack[];
}

/** A source that fails is reported in `skipped`, and does not stop the others. It writes only to the cache. */
export async function fetchUpdates(
  workspace: Workspace,
  request: Request,
  { pack: typed, signal, onProgress }: UpdateOptions = {},
): Promise<FetchedUpdates> {
  const inputs = plannerFor(workspace, workspace.inventory(request));
  const { sources, plugins, skipped } = sourcesToUpdate(inputs, typed);
  const options = { signal, onProgress, project: request.project };
  const skills: FetchedUpdates['intent']['skills'] = [];

  for (const { pack, source, targets } of sources) {
    try {
      const fetched = await fetchSource(workspace, source, options);
      // The cache of files must be newer than the fetch.
      const current = plannerFor(workspace, inputs.inventory);
      const searched = searchedSource(current.open, fetched);
      const decisions = targets.map((target) => decideUpdate(current, target, searched));
      const keep = (hash: string, files: FileContents): void =>
        keepPristine(pristineFile(`${fetchedFolderOf(workspace.dataDir)}/${fetched.id}`, hash), files);
      const wanted = decisions.filter(({ outcome }) => outcome === 'unknown-base').flatMap(lostVersionOf);
      if (wanted.length > 0)
        await findInHistory(workspace, source, wanted, keep, options).catch((error) => {
          if (signal?.aborted || !(error instanceof Refusal)) throw error;
          skipped.push({ name: pack, text: `Its history was not searched. ${error.reason}`, tone: 'warn' });
        });
      skills.push(...targets.map(({ key }) => ({ key, fetched: fetched.id })));
    } catch (error) {
      if (signal?.aborted || !(error instanceof Refusal)) throw error;
      skipped.push({ name: pack, text: error.reason, tone: 'bad' });
    }
  }
  return { intent: { type: 'update-pack', skills }, plugins, skipped };
}

function lostVersionOf({ target, theirs }: Decision): LostVersion[] {
  const { hash = '', skillPath = theirs?.skillPath, commit } = target.entry;
  return /^[\da-f]{40,64}$/.test(hash) && skillPath ? [{ hash, skillPath, commit }] : [];
}

/** What an intent from `fetchUpdates` would do to each skill. It fetches nothing. */
export const reportUpdates = (workspace: Workspace, request: Request, intent: FetchedUpdates['intent']): UpdateReport =>
  updateReport(plannerFor(workspace, workspace.inventory(request)), intent);
