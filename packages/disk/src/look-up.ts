import {
  findUnread,
  type Inventory,
  readArchive,
  readingAhead,
  type SearchResult,
  type Skill,
  type Snapshot,
} from '@skillscope/core';
import { FileCache } from './files/file-cache.ts';

/** Searches everywhere for skills that Claude Code does not read. Nothing that it opens is kept or watched. */
export function searchEverywhere(snapshot: Snapshot, dataDir: string, open = new FileCache().open): SearchResult {
  const result = findUnread(open, snapshot, 'full');
  for (const { id, name, path } of readArchive(open, dataDir)) {
    const cause = { code: 'archived', id } as const;
    const unknown = { declaredName: undefined, prefix: undefined };
    result.found.push({ ...unknown, name, kind: 'skill', file: path, scope: 'personal', cause, isMistake: false });
  }
  result.places.push(`${dataDir}/archive`);
  return result;
}

/**
 * The same search, for a caller that has other work. Most of its time goes into the folders of the skills themselves, so
 * `forEach` reads those first, and may pause between skills.
 */
export async function searchWithPauses(
  { skills, snapshot }: Inventory,
  dataDir: string,
  forEach: (skills: Skill[], work: (skill: Skill) => void) => Promise<unknown>,
): Promise<SearchResult> {
  const { open } = new FileCache();
  await forEach(skills, readingAhead(open, snapshot));
  return searchEverywhere(snapshot, dataDir, open);
}
