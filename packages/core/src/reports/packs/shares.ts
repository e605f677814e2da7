import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { groupBy } from '../../base/collections.ts';
import type { Packs } from '../../packs/pack.ts';
import { OTHER_GROUPS, packNameOf } from '../../packs/pack-names.ts';
import { columnsBy } from '../listing.ts';

/** A pack, or the skills that are in none, with its part of the listing. */
export interface PackShare {
  name: string;
  isPack: boolean;
  skills: number;
  /** What it takes of the listing as sent. The shares add up to the listing's `used`. */
  columns: number;
}

/** The packs, largest first, then "Yours" and the other groups that have skills. */
export function packShares({ skills, listing }: Inventory, packs: Packs): PackShare[] {
  const columns = columnsBy(listing.entries, (skill) => packNameOf(packs, skill));
  return [...groupBy(skills, (skill) => packNameOf(packs, skill))]
    .map(([name, { length }]) => ({
      name,
      isPack: !OTHER_GROUPS.includes(name),
      skills: length,
      columns: columns.get(name) ?? 0,
    }))
    .sort((a, b) => OTHER_GROUPS.indexOf(a.name) - OTHER_GROUPS.indexOf(b.name) || b.columns - a.columns);
}
