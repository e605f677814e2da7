import {
  findUnread,
  type Inventory,
  type Open,
  onlyInLockFiles,
  readArchive,
  type SearchResult,
  type Snapshot,
  searchInTasks,
} from '@skillscope/core';
import { FileCache } from './files/file-cache.ts';

/** Adds the skills that only the archive or a lock file knows. */
function withRecorded(result: SearchResult, open: Open, snapshot: Snapshot, dataDir: string): SearchResult {
  for (const { id, name, path } of readArchive(open, dataDir)) {
    const cause = { code: 'archived', id } as const;
    const unknown = { declaredName: undefined, prefix: undefined };
    result.found.push({ ...unknown, name, kind: 'skill', file: path, scope: 'personal', cause, isMistake: false });
  }
  result.found = [...onlyInLockFiles(open, snapshot), ...result.found];
  result.places.push(`${dataDir}/archive`);
  return result;
}

/** Searches everywhere for skills that Claude Code does not read. Nothing that it opens is kept or watched. */
export function searchEverywhere(snapshot: Snapshot, dataDir: string): SearchResult {
  const { open } = new FileCache();
  return withRecorded(findUnread(open, snapshot, 'full'), open, snapshot, dataDir);
}

/** The same search, for a caller that has other work: `forEach` may pause between tasks. */
export async function searchWithPauses(
  { skills, snapshot }: Inventory,
  dataDir: string,
  forEach: (tasks: (() => void)[], run: (task: () => void) => void) => Promise<unknown>,
): Promise<SearchResult> {
  const { open } = new FileCache();
  const { tasks, result } = searchInTasks(open, snapshot, skills);
  await forEach(tasks, (task) => task());
  return withRecorded(result, open, snapshot, dataDir);
}
