// Decides what an `add` does with each skill of its source.
import { parentOf, resolvePath } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { IntentOf } from '../../model/intent.ts';
import type { Fetched, OfferedSkill, SourceSkill } from '../../model/pack.ts';
import { folderNameOf, type LockEntry, type LockFile } from '../../packs/lock-files.ts';
import { provenanceOfEntry } from '../../packs/lock-packs.ts';
import { sourceKey } from '../../packs/source-names.ts';
import type { Planner } from '../planner.ts';
import { nameInSource } from './new-entry.ts';
import { assertGoodPackName, type SkillFolders } from './skill-places.ts';

interface Situation {
  fetched: Fetched;
  skills: SourceSkill[];
  lock: LockFile;
  folders: SkillFolders;
}

const MAX_NAMES_SHOWN = 30;

export function chooseSkills(
  { open }: Planner,
  { fetched: { source }, skills, lock, folders }: Situation,
  { skills: asked, renames = [], replaces = [] }: IntentOf<'add-pack'>,
): (OfferedSkill & { skill: SourceSkill })[] {
  const all = skills.map(({ folderName }) => folderName);
  const known = (typed: string): string => {
    if (all.includes(folderNameOf(typed))) return folderNameOf(typed);
    const more = all.length > MAX_NAMES_SHOWN ? ' and more' : '';
    throw new Refusal(
      `The source has no skill called ${typed}. It has ${all.slice(0, MAX_NAMES_SHOWN).join(', ')}${more}.`,
    );
  };
  const chosen = new Set(asked?.map(known) ?? all);
  const replacing = new Set(replaces.map(known));
  const newNames = new Map(renames.map(({ from, to }) => [known(from), to]));
  for (const name of newNames.values()) assertGoodPackName(name);

  const key = sourceKey(source.kind === 'git' ? source.url : source.path);
  const isFromHere = (entry: LockEntry): boolean =>
    sourceKey(provenanceOfEntry({ lockFile: lock, entry }).source) === key;
  const byFolder = new Map(lock.entries.map((entry) => [folderNameOf(entry.name), entry]));
  const bySourceName = new Map(
    lock.entries.filter(isFromHere).map((entry) => [folderNameOf(nameInSource(entry)), entry]),
  );
  const claimed = new Set<string>();

  return skills.map((skill) => {
    const { folderName: name, description, leftOut } = skill;
    const earlier = bySourceName.get(name);
    const installAs = newNames.get(name) ?? (earlier ? folderNameOf(earlier.name) : name);
    if (chosen.has(name) && claimed.has(installAs)) throw new Refusal(`Two skills would be called ${installAs}.`);
    if (chosen.has(name)) claimed.add(installAs);

    const { shared } = folders.placesOf(installAs);
    const awaitsFolder = (place: string): boolean => {
      const { type, linkTarget = '' } = open(place);
      return type === 'broken' && resolvePath(parentOf(place), linkTarget) === shared;
    };
    const occupant = folders.occupantsOf(installAs).findLast((place) => !awaitsFolder(place));
    const entry = byFolder.get(installAs);
    const isOwnEntry = entry !== undefined && entry === earlier;
    // A teammate's entry holds its name even before `sync` has installed it.
    const takenBy = occupant ?? (entry && !isOwnEntry && lock.scope === 'project' ? lock.file : null);
    const ifTaken = replacing.has(name) ? 'replace' : isOwnEntry ? 'installed' : 'taken';
    const outcome = !chosen.has(name) ? 'not-chosen' : takenBy === null ? 'install' : ifTaken;
    return {
      skill,
      name,
      description,
      installAs,
      outcome,
      takenBy,
      isInstalled: isOwnEntry && takenBy !== null,
      leftOut,
    };
  });
}
