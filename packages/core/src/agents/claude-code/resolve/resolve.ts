import type { Scenario } from '../../../model/machine.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { assignNames } from './assign-names.ts';
import type { Inventory } from './inventory.ts';
import { buildListing } from './listing.ts';
import { loadCopies } from './load.ts';
import { orderCopies } from './order.ts';
import { joinSeededPlugins } from './seeded-plugins.ts';
import { applyStates } from './states.ts';
import { noteSurprises } from './surprises.ts';

/** Works out which skills Claude Code would load and list. Each stage adds reasons to the skills that it affects. */
export function resolve(snapshot: Snapshot, scenario: Scenario): Inventory {
  const sources = loadCopies(snapshot);
  noteSurprises(sources, snapshot);
  const ordered = joinSeededPlugins(orderCopies(sources, scenario), snapshot, scenario);
  const skills = applyStates(ordered, snapshot);
  const names = assignNames(ordered, sources, snapshot.settings);
  const listing = buildListing(ordered, snapshot.settings, scenario);
  return { snapshot, skills, listing, ...names };
}
