import type { Open } from '../../base/entry.ts';
import { nameList, plural } from '../../base/format.ts';
import { parentOf, resolvePath } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Change, Operation } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import type { Fetched, OfferedSkill, Source, SourceSkill } from '../../model/pack.ts';
import { folderNameOf, type LockEntry, type LockFile } from '../../packs/lock-files.ts';
import { placesOf } from '../../packs/lock-packs.ts';
import type { Locked } from '../../packs/pack.ts';
import { readFetched } from '../../packs/sources/fetched.ts';
import { skillAt, skillsIn } from '../../packs/sources/find-skills.ts';
import { pathOutsideProject, sourceLabel, sourceOfLockEntry } from '../../packs/sources/parse-source.ts';
import { PICKED_UP, type Planner } from '../planner.ts';
import { usualLockFiles } from './lock-entries.ts';
import { nameInSource } from './new-entry.ts';
import { installSkill, linkFor, type SkillFolders, skillFoldersOf } from './skill-places.ts';

type Files = Pick<Planner, 'open' | 'inventory'>;

/** One fetch that `sync` needs. Its intent names it by `key`. */
export interface WantedSource {
  key: string;
  source: Source;
  commit: string | undefined;
}

const holdsSkill = (open: Open, folder: string): boolean => open(folder).child('SKILL.md').type === 'file';

/** The entries for which Claude Code finds no skill, and whether the files are missing or only the link. */
function missingEntries(files: Files): (Locked & { needsFiles: boolean })[] {
  const { open, inventory } = files;
  return usualLockFiles(files).flatMap((lockFile) =>
    lockFile.entries.flatMap((entry) => {
      const { shared, own } = placesOf(inventory.snapshot, { lockFile, entry });
      return holdsSkill(open, own) ? [] : { lockFile, entry, needsFiles: !holdsSkill(open, shared) };
    }),
  );
}

function wantedFor({ lockFile, entry }: Locked): WantedSource {
  const source = sourceOfLockEntry(lockFile, entry);
  return { key: `${sourceLabel(source)} ${entry.commit ?? ''}`, source, commit: entry.commit };
}

/** What to fetch before a `sync`. An entry whose source cannot be used is left for the plan to report. */
export function sourcesToSync(files: Files): WantedSource[] {
  const wanted = missingEntries(files).flatMap((missing) =>
    missing.needsFiles
      ? attempt(
          () => [wantedFor(missing)],
          () => [],
        )
      : [],
  );
  return [...new Map(wanted.map((one) => [one.key, one])).values()];
}

function attempt<T>(work: () => T, onRefusal: (reason: string) => T): T {
  try {
    return work();
  } catch (error) {
    // A link that needs confirming stops the whole change, so that the user is asked.
    if (!(error instanceof Refusal) || error.confirmPath) throw error;
    return onRefusal(error.reason);
  }
}

function describeReading(open: Open, { file, fault, entries }: LockFile): string {
  if (fault) return `${file} was not read: ${fault}.`;
  if (open(file).type === 'missing') return `There is no ${file}.`;
  return `${file} names ${plural(entries.length, 'skill')}${entries.length > 0 ? ', and none is missing' : ''}.`;
}

export function planSyncPacks(planner: Planner, { sources }: IntentOf<'sync-packs'>): Change {
  const { open, dataDir } = planner;
  const notes = new Set<string>();
  const folders = new Map<LockFile, SkillFolders>();
  const searches = new Map<string, SourceSkill[]>();
  const claimed = new Set<string>();

  function skillOf(fetched: Fetched, entry: LockEntry): SourceSkill {
    const atPath = entry.skillPath === undefined ? undefined : skillAt(open, fetched, entry.skillPath);
    if (!atPath && !searches.has(fetched.id)) searches.set(fetched.id, skillsIn(open, fetched));
    const skill =
      atPath ?? searches.get(fetched.id)?.find(({ folderName }) => folderName === folderNameOf(nameInSource(entry)));
    if (!skill) throw new Refusal(`${sourceLabel(fetched.source)} no longer has it.`);
    return skill;
  }

  function restore({ lockFile, entry, needsFiles }: Locked & { needsFiles: boolean }): {
    operations: Operation[];
    skill?: SourceSkill;
  } {
    const name = folderNameOf(entry.name);
    const skillFolders = folders.get(lockFile) ?? skillFoldersOf(planner, lockFile);
    folders.set(lockFile, skillFolders);
    const places = skillFolders.placesOf(name);
    if (claimed.has(places.shared)) throw new Refusal('Another entry has the same folder.');
    const { linkTarget } = open(places.own);
    const hasLink = linkTarget !== undefined && resolvePath(parentOf(places.own), linkTarget) === places.shared;
    const obstacle = skillFolders.occupantsOf(name).find((place) => (place === places.shared ? needsFiles : !hasLink));
    if (obstacle) throw new Refusal(`${obstacle} is in the way, and holds no SKILL.md.`);
    claimed.add(places.shared);
    const link = hasLink ? [] : linkFor(places);
    if (!needsFiles) return { operations: link };

    const { key, source } = wantedFor({ lockFile, entry });
    const { fetched, failure = 'Its source was not fetched.' } = sources.find((one) => one.key === key) ?? {};
    if (fetched === undefined) throw new Refusal(failure);
    const files = readFetched(open, dataDir, fetched);
    const skill = skillOf(files, entry);
    // For GitHub, the `skills` CLI records the id of the folder's git tree.
    const treeId = entry.hash?.length === 40 ? files.treeIds?.[skill.skillPath] : undefined;
    const newName = skill.folderName === name ? undefined : name;
    const { operations, hash } = installSkill(planner, skill, places, newName, treeId);
    const outside = pathOutsideProject(open, lockFile, source);
    if (outside) notes.add(`${lockFile.file} takes skills from ${outside}, which is outside the project.`);
    if (entry.hash && entry.hash !== hash)
      notes.add(`${name} no longer has the hash that ${lockFile.file} records, so it is not what was installed then.`);
    return { operations: [...operations, ...link], skill };
  }

  const results = missingEntries(planner).map((missing): { operations: Operation[]; offered: OfferedSkill } => {
    const name = folderNameOf(missing.entry.name);
    const facts = { name, installAs: name, description: '', takenBy: null, isInstalled: false, leftOut: [] };
    return attempt<{ operations: Operation[]; offered: OfferedSkill }>(
      () => {
        const { operations, skill } = restore(missing);
        const found = skill && { description: skill.description, leftOut: skill.leftOut };
        return { operations, offered: { ...facts, ...found, outcome: skill ? 'install' : 'link' } };
      },
      (failure) => ({ operations: [], offered: { ...facts, outcome: 'failed', failure } }),
    );
  });
  const readings = usualLockFiles(planner).flatMap((lockFile) =>
    lockFile.fault || results.length === 0 ? { text: describeReading(open, lockFile) } : [],
  );
  const names = results.flatMap(({ offered }) => (offered.outcome === 'failed' ? [] : offered.name));
  return {
    summary: `Restore ${nameList(names) || 'nothing'} from the lock files`,
    operations: results.flatMap(({ operations }) => operations),
    notes: [...readings, ...[...notes].map((text) => ({ text }))],
    reload: PICKED_UP,
    offered: results.map(({ offered }) => offered),
  };
}
