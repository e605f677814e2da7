import { BUILT_IN_COMMANDS } from '../claude-code.ts';
import { prefixAdded } from './added.ts';
import { type Copy, isGated, isLoaded } from './copy.ts';
import type { Sources } from './load.ts';
import { isInSyncedSpace } from './name-faults.ts';

/** The copies that Claude Code has when it starts, in order of precedence, which is the listing's order too. */
export function copiesAtStart(sources: Sources): Copy[] {
  const { skills, commands, plugins, synced, builtIns } = sources;
  const clashing = prefixAdded(sources);

  const own = [...skills.filter((copy) => !isGated(copy)), ...commands];
  const others = [
    ...own.filter((copy) => !clashing.has(copy)),
    ...plugins.filter(({ skill }) => !isInSyncedSpace(skill.name)),
    ...builtIns,
  ].filter(isLoaded);
  // Clashing copies go before the first entry that is named like a built-in command, even if it is the user's own.
  const place = clashing.size > 0 ? others.findIndex(({ skill }) => BUILT_IN_COMMANDS.includes(skill.name)) : -1;
  const end = place < 0 ? others.length : place;
  return [
    ...others.slice(0, end),
    ...own.filter((copy) => clashing.has(copy)),
    ...others.slice(end),
    ...plugins.filter(({ skill }) => isInSyncedSpace(skill.name)),
    ...synced.filter((copy) => !isGated(copy)),
  ].filter(isLoaded);
}
