import { nameList } from '../../base/format.ts';
import { parentOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { findRepository } from '../../base/repository.ts';
import type { Change, Note } from '../../model/change.ts';
import { isChangeable, type Skill } from '../../model/inventory.ts';
import { findConflicts } from '../../reports/conflicts.ts';
import { locationOf } from '../guard.ts';
import { installedOf } from '../packs/installed.ts';
import type { Planner } from '../planner.ts';
import { planArchive } from './archive.ts';
import { verdictsOn } from './compare.ts';
import { itemPathOf } from './content.ts';
import { linksInto } from './links.ts';
import { moveWarnings } from './move.ts';
import { namesOwnPlace } from './own-paths.ts';

const appliesEverywhere = ({ scope }: Skill): boolean => scope === 'personal' || scope === 'enterprise';

/** Archives identical duplicates. It keeps at least one copy, and any copy that a repository or a link depends on. */
export function planClearDuplicates(planner: Planner): Change {
  const { inventory, open } = planner;
  const byId = new Map(inventory.skills.map((skill) => [skill.id, skill]));
  const isRemovable = (skill: Skill & { file: string }): boolean => {
    const place = locationOf(open, itemPathOf(inventory, skill.file));
    return (
      isChangeable(skill) &&
      !findRepository(open, parentOf(place)) &&
      !findRepository(open, place) &&
      linksInto(planner, place).length === 0 &&
      // Other agents use the files behind a pack's link.
      !installedOf(planner, skill)?.link &&
      // The copy that stays has the same text, so it would name a folder that is gone.
      !namesOwnPlace(planner, skill, open(place)) &&
      moveWarnings(planner, skill).length === 0
    );
  };

  const surplus: Skill[] = [];
  const [stuck, unread, executable, lost]: [string[], string[], string[], string[]] = [[], [], [], []];
  for (const conflict of findConflicts(inventory)) {
    if (conflict.kind !== 'shadowed') continue;
    const verdicts = verdictsOn(open, inventory, conflict);
    if (verdicts.size === 0 || verdicts.has('differs') || verdicts.has('left-only') || verdicts.has('right-only'))
      continue;
    if (verdicts.has('unread') || verdicts.has('executable')) {
      (verdicts.has('unread') ? unread : executable).push(conflict.name);
      continue;
    }
    // A prefixed copy, or one that loads later, cannot replace the others.
    const copies = conflict.holders
      .flatMap(({ id }) => byId.get(id ?? '') ?? [])
      .filter(
        (skill): skill is Skill & { file: string } =>
          skill.file !== null && skill.name === conflict.name && skill.status !== 'later' && skill.scope !== 'added',
      );
    const removable = copies.filter(isRemovable);
    const leaving = removable.length === copies.length ? removable.slice(1) : removable;
    surplus.push(...leaving);
    if (copies.length - leaving.length > 1) stuck.push(conflict.name);
    if (leaving.some(appliesEverywhere) && !copies.some((copy) => appliesEverywhere(copy) && !leaving.includes(copy)))
      lost.push(conflict.name);
  }

  const obstacles = [
    stuck.length > 0 &&
      `Copies of ${nameList(stuck)} stay: they are read-only, in a repository, shared with other agents, the target of a link or a path, or hold more than the skill.`,
    executable.length > 0 && `Copies of ${nameList(executable)} stay: a file is executable in only one of them.`,
    unread.length > 0 && `Copies of ${nameList(unread)} stay: some of their files could not be read and compared.`,
  ].flatMap((text) => text || []);
  if (surplus.length === 0) throw new Refusal(obstacles.join(' ') || 'No name has identical copies.');
  const loss = `Your other projects lose ${nameList(lost)}: the personal copy goes, and only this project's stays.`;
  const notes: Note[] = [...obstacles, ...(lost.length > 0 ? [loss] : [])].map((text) => ({ text }));
  const change = planArchive(planner, { ids: surplus.map(({ id }) => id) });
  // The names stay, with the same content, so nothing that refers to them is affected.
  return {
    ...change,
    summary: `Archive identical copies of ${nameList([...new Set(surplus.map(({ name }) => name))])}`,
    notes,
    removedNames: [],
  };
}
