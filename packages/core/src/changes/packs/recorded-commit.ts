import { groupBy } from '../../base/collections.ts';
import { hasNothingStaged, trackedFiles } from '../../base/git-index.ts';
import { pathAndParents } from '../../base/paths.ts';
import { findRepository } from '../../base/repository.ts';
import type { Fetched, SourceSkill } from '../../model/pack.ts';
import { isBlob } from '../../packs/git-ids.ts';
import type { Planner } from '../planner.ts';
import { readContents } from './install-files.ts';

type Files = Pick<Planner, 'open' | 'createHash'>;
type Tracked = Map<string, [path: string, id: string][]>;

// Each plan reads its own `Fetched`, so this caches one reading per plan.
const readings = new WeakMap<Fetched, Tracked>();

/** The committed files below each folder, with paths that start with a slash. */
function trackedByFolder({ open }: Files, fetched: Fetched): Tracked {
  const repository = findRepository(open, fetched.root);
  const tracked = repository && hasNothingStaged(open, repository) ? [...trackedFiles(open, repository)] : [];
  const pairs = tracked.flatMap((file) => pathAndParents(`/${file[0]}`).map((folder) => ({ folder, file })));
  return new Map(
    [...groupBy(pairs, ({ folder }) => folder)].map(([folder, all]) => [folder, all.map(({ file }) => file)]),
  );
}

/** The commit for a skill's lock entry. A folder is read as it is, so it has one only if that holds these very files. */
export function commitToRecord(files: Files, fetched: Fetched, skill: SourceSkill): string | undefined {
  const { source, commit } = fetched;
  if (source.kind !== 'folder' || commit === null) return commit ?? undefined;
  const byFolder = readings.get(fetched) ?? trackedByFolder(files, fetched);
  readings.set(fetched, byFolder);

  const prefix = skill.skillPath.slice(0, -'SKILL.md'.length);
  const tracked = new Map(
    byFolder.get(`/${prefix.slice(0, -1)}`)?.map(([path, id]) => [path.slice(prefix.length), id]),
  );
  const isCommitted = [...readContents(skill.files)].every(([path, { bytes }]) =>
    isBlob(files.createHash, bytes, tracked.get(path) ?? ''),
  );
  const isWhole = [...tracked.keys()].every(
    (path) => skill.files.has(path) || skill.folder.child(path).type !== 'missing',
  );
  return isCommitted && isWhole ? commit : undefined;
}
