import { BUILT_IN_COMMANDS } from '../claude-code.ts';
import { groupBy } from '../group-by.ts';
import { type Copy, isLoaded, refuse } from './copy.ts';
import type { Sources } from './load.ts';
import { isInSyncedSpace } from './name-faults.ts';
import { addPrefix, sayScoped } from './prefix.ts';

export const isGated = ({ skill, head }: Copy): boolean =>
  head.paths.length > 0 && skill.kind === 'skill' && skill.scope !== 'plugin';

/** The copies that Claude Code has when it starts, in order of precedence, which is the listing's order too. */
export function copiesAtStart({ skills, commands, plugins, synced, builtIns }: Sources): Copy[] {
  const prefixed = prefixAdded(skills, commands);
  const ungated = [...skills.filter((copy) => !isGated(copy)), ...commands];
  const unprefixed = [
    ...ungated.filter((copy) => !prefixed.has(copy)),
    ...plugins.filter((copy) => !isInSyncedSpace(copy.skill.name)),
    ...builtIns,
  ].filter(isLoaded);
  // Prefixed skills go before the first entry that is named like a built-in command, even if it is the user's own.
  const place = prefixed.size > 0 ? unprefixed.findIndex(({ skill }) => BUILT_IN_COMMANDS.includes(skill.name)) : -1;
  const end = place < 0 ? unprefixed.length : place;
  return [
    ...unprefixed.slice(0, end),
    ...ungated.filter((copy) => prefixed.has(copy)),
    ...unprefixed.slice(end),
    ...plugins.filter((copy) => isInSyncedSpace(copy.skill.name)),
    ...synced.filter((copy) => !isGated(copy)),
  ].filter(isLoaded);
}

/** The second names that what comes from an added directory has to give way to. */
export const guardedSecondNames = (skills: Copy[]): Set<string | undefined> =>
  new Set(
    skills
      .filter((copy) => isLoaded(copy) && !isGated(copy) && copy.skill.scope !== 'added')
      .map(({ bareName, secondClaim }) => (secondClaim === bareName ? undefined : secondClaim)),
  );

/** An added directory's skill is prefixed when an earlier skill has its name; so is a command, for a second name. */
function prefixAdded(skills: Copy[], commands: Copy[]): Set<Copy> {
  const isAdded = (copy: Copy): boolean => copy.skill.scope === 'added' && isLoaded(copy);
  if (!skills.some(isAdded) && !commands.some(isAdded)) return new Set();

  const secondNames = guardedSecondNames(skills);
  const identities = new Set<string>();
  const clashing: Copy[] = [];
  for (const copy of skills.filter(isLoaded)) {
    if (isAdded(copy) && (identities.has(copy.bareName) || secondNames.has(copy.bareName))) clashing.push(copy);
    else if (!isGated(copy)) identities.add(copy.bareName);
  }
  clashing.push(...commands.filter((copy) => isAdded(copy) && secondNames.has(copy.bareName)));

  for (const copy of clashing) {
    if (copy.bareName.includes(':')) refuse(copy, { code: 'colon-in-name' });
    else {
      addPrefix(copy);
      sayScoped(copy);
    }
  }
  for (const copies of groupBy(clashing.filter(isLoaded), ({ skill }) => skill.name).values()) {
    if (copies.length > 1) for (const copy of copies) refuse(copy, { code: 'ambiguous-prefix' });
  }
  return new Set(clashing);
}
