import { PREFIXED_WHEN_ADDED, REFUSED_WHEN_ADDED } from '../claude-code.ts';
import { groupBy } from '../group-by.ts';
import { type Copy, isGated, isLoaded, refuse } from './copy.ts';
import type { Sources } from './load.ts';
import { addPrefix, sayNested, sayScoped } from './prefix.ts';

const isAdded = (copy: Copy): boolean => copy.skill.scope === 'added' && isLoaded(copy);

/** What comes from an added directory gives way to plugins and to the second names of other sources, shown or not. */
export function guardOf({ skills, plugins }: Sources): (name: string) => boolean {
  const holders = [...skills, ...plugins].filter((copy) => isLoaded(copy) && !isGated(copy) && !isAdded(copy));
  const secondNames = holders.flatMap(({ skill, secondClaim }) =>
    secondClaim === skill.name ? [] : (secondClaim ?? []),
  );
  const pluginNames = plugins.filter(isLoaded).map(({ skill }) => skill.name);
  const guarded = new Set(
    [...PREFIXED_WHEN_ADDED, ...REFUSED_WHEN_ADDED, ...secondNames, ...pluginNames].map((name) => name.toLowerCase()),
  );
  return (name) => guarded.has(name.toLowerCase());
}

/** Renames the copies from added directories that clash with others, and returns them. */
export function prefixAdded(sources: Sources): Set<Copy> {
  const { skills, commands, plugins } = sources;
  const clashing = new Set<Copy>();
  if (!skills.some(isAdded) && !commands.some(isAdded)) return clashing;

  const isGuarded = guardOf(sources);
  const present = [...skills, ...commands, ...plugins].filter((copy) => isLoaded(copy) && !isGated(copy));
  const identities = new Set<string>();
  for (const copy of present) {
    const { bareName, secondClaim = '', skill } = copy;
    const isTaken = isGuarded(bareName) || (skill.kind === 'skill' && identities.has(bareName));
    if (isAdded(copy) && (isTaken || isGuarded(secondClaim))) {
      giveWay(copy, isTaken);
      clashing.add(copy);
    } else identities.add(bareName);
  }

  const byName = groupBy(present, ({ skill }) => skill.name);
  for (const copy of clashing) {
    const isShared = copy.skill.name !== copy.bareName && (byName.get(copy.skill.name)?.length ?? 0) > 1;
    if (isShared) refuse(copy, { code: 'ambiguous-prefix' });
  }
  return clashing;
}

/** `isTaken` tells a clash of its own name from one of its second name. A name with a colon takes no prefix. */
export function giveWay(copy: Copy, isTaken: boolean): void {
  if (copy.bareName.includes(':')) {
    refuse(copy, { code: 'colon-in-name' });
    return;
  }
  if (!isTaken && copy.secondClaim?.includes(':')) copy.secondClaim = undefined;
  else addPrefix(copy, isTaken ? undefined : copy.secondClaim);
  if (isTaken) sayScoped(copy);
  else sayNested(copy);
}
