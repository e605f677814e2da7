import { type Copy, isLoaded, refuse } from './copy.ts';
import type { Sources } from './load.ts';
import { addPrefix, sayScoped } from './prefix.ts';

export const isGated = ({ skill, head }: Copy): boolean =>
  head.paths.length > 0 && skill.kind === 'skill' && skill.scope !== 'plugin';

/** The copies that Claude Code has when it starts, in order of precedence, which is the listing's order too. */
export function copiesAtStart({ skills, commands, plugins, synced, builtIns }: Sources): Copy[] {
  const prefixed = prefixAddedSkills(skills.filter(isLoaded));
  const ungated = skills.filter((copy) => !isGated(copy));
  return [
    ...ungated.filter((copy) => !prefixed.has(copy)),
    ...commands,
    ...plugins,
    ...builtIns.filter(({ builtIn }) => !builtIn?.competes),
    ...ungated.filter((copy) => prefixed.has(copy)),
    ...builtIns.filter(({ builtIn }) => builtIn?.competes),
    ...synced.filter((copy) => !isGated(copy)),
  ].filter(isLoaded);
}

/** An added directory's skill is prefixed when an earlier skill answers to its name. */
function prefixAddedSkills(skills: Copy[]): Set<Copy> {
  const prefixed = new Set<Copy>();
  if (!skills.some(({ skill }) => skill.scope === 'added')) return prefixed;

  const taken = new Set<string>();
  const byPrefixedName = new Map<string, Copy[]>();
  for (const copy of skills) {
    if (copy.skill.scope === 'added' && taken.has(copy.bareName)) {
      addPrefix(copy);
      sayScoped(copy);
      prefixed.add(copy);
      byPrefixedName.set(copy.skill.name, [...(byPrefixedName.get(copy.skill.name) ?? []), copy]);
    } else if (!isGated(copy)) {
      taken.add(copy.bareName).add(copy.secondClaim ?? copy.bareName);
    }
  }
  for (const copies of byPrefixedName.values()) {
    if (copies.length > 1) for (const copy of copies) refuse(copy, { code: 'ambiguous-prefix' });
  }
  return prefixed;
}
