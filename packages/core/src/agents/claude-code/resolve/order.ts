import type { Scenario } from '../../../model/machine.ts';
import { BUILT_IN_COMMANDS } from '../version.ts';
import { prefixAdded } from './added.ts';
import { type Copy, isLoaded, waitsForPaths } from './copy.ts';
import { findLaterCopies } from './later.ts';
import type { LaterCopy } from './later-names.ts';
import type { Sources } from './load.ts';
import { isInSyncedNamespace, refuseForbiddenName } from './name-faults.ts';

/** The copies, grouped by when Claude Code loads them. */
export interface OrderedCopies {
  /** Every copy, loaded or not, in order of precedence. */
  all: Copy[];
  atStart: Copy[];
  /** The copies that took part in name clashes at startup and were then refused for having a forbidden name. */
  refused: Copy[];
  laterCopies: LaterCopy[];
}

export function orderCopies(sources: Sources, scenario: Scenario): OrderedCopies {
  const { skills, nested, commands, plugins, synced, builtIns } = sources;
  const candidates = copiesAtStart(sources);
  const laterCopies = findLaterCopies(sources, candidates, scenario);
  for (const copy of candidates) refuseForbiddenName(copy);
  const renamed = laterCopies.flatMap(({ copy, replaces, until }) => (replaces && until === undefined ? copy : []));
  return {
    all: [...skills, ...nested, ...commands, ...renamed, ...plugins, ...builtIns, ...synced],
    atStart: candidates.filter(isLoaded),
    refused: candidates.filter((copy) => !isLoaded(copy)),
    laterCopies,
  };
}

/** The copies that Claude Code has when it starts, in order of precedence, which is the listing's order too. */
function copiesAtStart(sources: Sources): Copy[] {
  const { skills, commands, plugins, synced, builtIns } = sources;
  const clashing = prefixAdded(sources);

  const own = [...skills.filter((copy) => !waitsForPaths(copy)), ...commands];
  const others = [
    ...own.filter((copy) => !clashing.has(copy)),
    ...plugins.filter(({ skill }) => !isInSyncedNamespace(skill.name)),
    ...builtIns,
  ].filter(isLoaded);
  const end = clashing.size > 0 ? insertionIndex(others) : others.length;
  return [
    ...others.slice(0, end),
    ...own.filter((copy) => clashing.has(copy)),
    ...others.slice(end),
    ...plugins.filter(({ skill }) => isInSyncedNamespace(skill.name)),
    ...synced.filter((copy) => !waitsForPaths(copy)),
  ].filter(isLoaded);
}

/** Clashing and later copies go before the first entry that is named like a built-in command, even the user's own. */
export function insertionIndex(copies: Copy[]): number {
  const place = copies.findIndex(({ skill }) => BUILT_IN_COMMANDS.includes(skill.name));
  return place < 0 ? copies.length : place;
}
