import { groupBy } from '../../../base/collections.ts';
import { PREFIXED_WHEN_ADDED, REFUSED_WHEN_ADDED } from '../version.ts';
import { type Copy, isLoaded, refuse, waitsForPaths } from './copy.ts';
import type { Sources } from './load.ts';
import { addPrefix, appendNestedNote, appendScopedNote } from './prefix.ts';

const isAdded = (copy: Copy): boolean => copy.skill.scope === 'added' && isLoaded(copy);

export const secondNameOf = ({ skill, declaredName }: Copy): string | undefined =>
  declaredName === skill.name ? undefined : declaredName;

/**
 * Returns a test for the names that skills and commands from added directories cannot keep. These include plugin skill
 * names and the second names of skills from other sources, even second names that the listing does not show.
 */
export function reservedNameTest({ skills, plugins }: Sources): (name: string) => boolean {
  const otherCopies = [...skills, ...plugins].filter(
    (copy) => isLoaded(copy) && !waitsForPaths(copy) && !isAdded(copy),
  );
  const secondNames = otherCopies.flatMap((copy) => secondNameOf(copy) ?? []);
  const pluginNames = plugins.filter(isLoaded).map(({ skill }) => skill.name);
  const reserved = new Set(
    [...PREFIXED_WHEN_ADDED, ...REFUSED_WHEN_ADDED, ...secondNames, ...pluginNames].map((name) => name.toLowerCase()),
  );
  return (name) => reserved.has(name.toLowerCase());
}

/** Renames the copies from added directories that clash with others, and returns them. */
export function prefixAdded(sources: Sources): Set<Copy> {
  const { skills, commands, plugins, builtIns, commandNames, commandAliases } = sources;
  const clashing = new Set<Copy>();
  if (!skills.some(isAdded) && !commands.some(isAdded)) return clashing;

  const isReserved = reservedNameTest(sources);
  const present = [...skills, ...commands, ...plugins].filter((copy) => isLoaded(copy) && !waitsForPaths(copy));
  const identities = new Set<string>();
  const isTaken = ({ bareName, skill }: Copy): boolean =>
    isReserved(bareName) || (skill.kind === 'skill' && identities.has(bareName));
  for (const copy of present) {
    if (isAdded(copy) && (isTaken(copy) || isReserved(copy.declaredName ?? ''))) clashing.add(copy);
    else if (copy.skill.kind === 'skill') identities.add(copy.bareName);
  }
  const takenNames = new Set([
    ...present.flatMap((copy) => (clashing.has(copy) ? [] : copy.skill.name)),
    ...builtIns.filter(isLoaded).flatMap(({ skill, shortName }) => [skill.name, shortName]),
    ...commandNames,
    ...commandAliases,
  ]);
  for (const copy of clashing) resolveClash(copy, isReserved(copy.bareName) || takenNames.has(copy.bareName));

  const copiesByName = groupBy(present, ({ skill }) => skill.name);
  const takenByPlugins = pluginSecondNames(sources);
  for (const copy of clashing) {
    const { name } = copy.skill;
    if (name === copy.bareName) continue;
    const isShared = copiesByName.get(name)?.some((other) => other !== copy && !sharesProjectDirectory(copy, other));
    if (isShared || takenByPlugins.has(name)) refuse(copy, { code: 'ambiguous-prefix' });
  }
  return clashing;
}

/** A plugin's skill gets none of these as its short name, even if the added skill has it only under a prefix. */
export const addedBareNames = (atStart: Copy[]): Set<string> =>
  new Set(atStart.filter(isAdded).map(({ bareName }) => bareName));

/** Returns the second names of plugin skills. A copy whose prefixed name equals one of them does not load. */
export const pluginSecondNames = ({ plugins }: Sources): Set<string | undefined> =>
  new Set(plugins.filter(isLoaded).map(({ declaredName }) => declaredName));

/** A skill and a command from one added directory inside the project may share a prefixed name. The skill wins. */
const sharesProjectDirectory = ({ file, bareName }: Copy, other: Copy): boolean =>
  bareName === other.bareName &&
  file?.origin.isInProject === true &&
  file.origin.directory === other.file?.origin.directory;

/**
 * `isTaken` is true if the name clashes, and false if only the second name does. A name that contains a colon cannot be
 * prefixed.
 */
function resolveClash(copy: Copy, isTaken: boolean): void {
  if (copy.bareName.includes(':')) {
    refuse(copy, { code: 'colon-in-name' });
    return;
  }
  if (!isTaken && copy.declaredName?.includes(':')) copy.declaredName = undefined;
  else addPrefix(copy, isTaken ? undefined : copy.declaredName);
  if (isTaken) appendScopedNote(copy);
  else appendNestedNote(copy);
}
