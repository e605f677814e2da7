import { type IntentOf, Refusal, sourcesToSync } from '@skillscope/core';
import type { Request } from '../request.ts';
import type { Workspace } from '../workspace.ts';
import { plannerFor } from '../writing.ts';
import { fetchSource } from './fetch-source.ts';

/** Fetches what the lock files name and the disk lacks. A source that fails does not stop the rest. */
export async function fetchMissing(
  workspace: Workspace,
  request: Request,
  options: Parameters<typeof fetchSource>[2] = {},
): Promise<IntentOf<'sync-packs'>> {
  const sources: IntentOf<'sync-packs'>['sources'] = [];
  for (const { key, source, commit } of sourcesToSync(plannerFor(workspace, workspace.inventory(request)))) {
    try {
      const { id } = await fetchSource(workspace, source, { ...options, commit, project: request.project });
      sources.push({ key, fetched: id });
    } catch (error) {
      if (!(error instanceof Refusal) || options.signal?.aborted) throw error;
      sources.push({ key, failure: error.reason });
    }
  }
  return { type: 'sync-packs', sources };
}
