// The installed skills that an update is about, and their new versions in a source.
import type { Entry, Open } from '../../../base/entry.ts';
import type { Skill } from '../../../model/inventory.ts';
import type { Fetched, SourceSkill } from '../../../model/pack.ts';
import { folderNameOf } from '../../../packs/lock-files.ts';
import { lockedByFile, placesOf } from '../../../packs/lock-packs.ts';
import type { Locked, Pack, PackSkill } from '../../../packs/pack.ts';
import { searchSource, skillAt } from '../../../packs/sources/find-skills.ts';
import type { Planner } from '../../planner.ts';
import { nameInSource } from '../new-entry.ts';

export type UpdateInputs = Omit<Planner, 'confirmedPath'>;

/** A lock entry whose skill is installed. */
export interface UpdateTarget extends Locked {
  /** Names the entry in an intent. */
  key: string;
  pack: string;
  skill: Skill & { file: string };
  /** Claude Code's folder first, then the one that other agents share, if that is a copy of its own. */
  folders: [Entry, ...Entry[]];
}

/** `gh skill` can write a lock entry too. It rewrites front matter, so only it can update such a skill. */
export const isFromGh = ({ locked, ghTree }: PackSkill): boolean =>
  ghTree !== undefined && ghTree === locked?.entry.hash;

export function updateTargetsOf({ open, inventory: { snapshot } }: UpdateInputs, pack: Pack): UpdateTarget[] {
  const targets = new Map<string, UpdateTarget>();
  for (const member of pack.skills) {
    const { skill, locked } = member;
    if (!locked || isFromGh(member) || skill.file === null || skill.plugin !== null) continue;
    const key = `${locked.lockFile.file}#${locked.entry.name}`;
    const { own, shared } = placesOf(snapshot, locked);
    const installed = lockedByFile(open, snapshot, [locked]);
    const places = [own, shared].map(open).filter((folder) => installed.has(folder.child('SKILL.md').real));
    const [folder, ...copies] = new Map(places.toReversed().map((place) => [place.real, place])).values();
    if (folder && !targets.has(key)) {
      const folders = [folder, ...copies].reverse() as UpdateTarget['folders'];
      targets.set(key, { ...locked, key, pack: pack.name, skill: { ...skill, file: skill.file }, folders });
    }
  }
  return [...targets.values()];
}

export interface SearchedSource {
  fetched: Fetched;
  skills: SourceSkill[];
  /** Also finds a skill that lies where the source offers none. */
  named(name: string): SourceSkill | undefined;
}

export function searchedSource(open: Open, fetched: Fetched): SearchedSource {
  const { skills, passedOver } = searchSource(open, fetched);
  let others: SourceSkill[] | undefined;
  const otherSkills = (): SourceSkill[] => {
    others ??= passedOver.flatMap(({ path }) => skillAt(open, fetched, path) ?? []);
    return others;
  };
  function named(name: string): SourceSkill | undefined {
    const hasName = ({ folderName }: SourceSkill): boolean => folderName === folderNameOf(name);
    return skills.find(hasName) ?? otherSkills().find(hasName);
  }
  return { fetched, skills, named };
}

/** The skill may have moved in its source, and may have been renamed there or here. Undefined if it is gone. */
export function newVersionOf(open: Open, { entry }: Locked, source: SearchedSource): SourceSkill | undefined {
  const { fetched, skills, named } = source;
  const { skillPath } = entry;
  const name = nameInSource(entry);
  const atPath = skillPath && (skills.find((one) => one.skillPath === skillPath) ?? skillAt(open, fetched, skillPath));
  return atPath && atPath.name === name ? atPath : (named(name) ?? (atPath || undefined));
}
