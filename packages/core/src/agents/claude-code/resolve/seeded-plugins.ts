import type { Scenario } from '../../../model/machine.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { type Copy, isLoaded } from './copy.ts';
import { firstPathsRead } from './later.ts';
import { type LaterCopy, NEVER } from './later-names.ts';
import { loadCopies } from './load.ts';
import { refuseForbiddenName } from './name-faults.ts';
import type { OrderedCopies } from './order.ts';

/**
 * The first start registers a seed's marketplaces after it has loaded plugins. Claude Code loads plugins again when a
 * read finds a nested skills folder or matches `paths`, or after it uninstalls one, and the seed's plugins join then.
 */
export function joinSeededPlugins(ordered: OrderedCopies, snapshot: Snapshot, scenario: Scenario): OrderedCopies {
  if (!snapshot.onceSeeded) return ordered;
  const { plugins, reloadRead = NEVER } = snapshot.onceSeeded;
  const sources = loadCopies({ ...snapshot, plugins });
  const readIndex = Math.min(reloadRead, firstPathsRead(sources, scenario));
  if (readIndex === NEVER) return ordered;

  const namesAtStart = new Set(ordered.atStart.map(({ skill }) => skill.name));
  const candidates = sources.plugins.filter((copy) => isLoaded(copy) && !namesAtStart.has(copy.skill.name));
  for (const copy of candidates) refuseForbiddenName(copy);
  const joining = candidates.filter(isLoaded);
  const ids = new Set(joining.map(({ skill }) => skill.id));
  const asLater = (copy: Copy): LaterCopy => ({ copy, readIndex });
  return {
    ...ordered,
    all: [...ordered.all.filter(({ skill }) => !ids.has(skill.id)), ...joining],
    laterCopies: [...ordered.laterCopies, ...joining.map(asLater)].sort(
      (left, right) => left.readIndex - right.readIndex,
    ),
  };
}
