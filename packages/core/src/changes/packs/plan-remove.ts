import { plural } from '../../base/format.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Change } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import { placesOf } from '../../packs/lock-packs.ts';
import type { Locked } from '../../packs/pack.ts';
import { packCalled } from '../../packs/pack-names.ts';
import { readPacks } from '../../packs/read-packs.ts';
import { assertMayChangeFolder, locationOf } from '../guard.ts';
import { changeableSkill, PICKED_UP, type Planner } from '../planner.ts';
import { archiveItems, type Item, itemAt, itemOfSkill } from '../skills/archive.ts';
import { removeEntries } from './installed.ts';

/** Archives a pack's skills with their links, and takes its entries out of the lock files. */
export function planRemovePack(planner: Planner, { pack: typed }: IntentOf<'remove-pack'>): Change {
  const { open, inventory } = planner;
  const pack = packCalled(readPacks(open, inventory), typed);
  if (pack.kind === 'plugin') throw new Refusal(`${pack.name} is a plugin, which only Claude Code can remove.`);

  const own = pack.skills.filter(({ skill }) => skill.scope !== 'plugin');
  const items = own.map(({ skill }) => itemOfSkill(planner, changeableSkill(inventory, skill.id)));
  const entries = [...new Set<Locked>([...pack.skills.flatMap(({ locked }) => locked ?? []), ...pack.missing])];
  const places = new Set(items.map(({ path }) => path));
  // Other agents can have files that Claude Code has no link to, or has a copy of.
  const shared = entries.flatMap((locked): Item[] => {
    const path = placesOf(inventory.snapshot, locked).shared;
    const place = locationOf(open, path);
    if (places.has(place) || open(path).type !== 'directory') return [];
    assertMayChangeFolder(planner, path, locked.lockFile.scope === 'personal');
    return [itemAt(planner, place, locked.lockFile.scope, 'unlinkedFolder' in locked ? locked : undefined)];
  });
  const { operations, notes } = archiveItems(planner, [...items, ...shared]);
  if (pack.root !== undefined && !places.has(pack.root))
    notes.push({ text: `The clone at ${pack.root} stays, and git is not told.` });
  return {
    summary: `Remove the pack ${pack.name}${own.length > 0 ? `, and archive its ${plural(own.length, 'skill')}` : ''}`,
    operations: [...operations, ...removeEntries(planner, entries)],
    notes,
    reload: PICKED_UP,
    removedNames: own.map(({ skill: { name } }) => ({ name })),
  };
}
