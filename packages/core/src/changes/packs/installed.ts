// A skill that a lock file names. Its folder, its link and its entry must stay in step, or an installer brings it back.
import { groupBy } from '../../base/collections.ts';
import type { Open } from '../../base/entry.ts';
import { baseName, parentOf, relativePath } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Change, EditLock, Operation } from '../../model/change.ts';
import type { Skill } from '../../model/inventory.ts';
import { folderNameOf } from '../../packs/lock-files.ts';
import { lockedByFile, lockFilesOf, placesOf } from '../../packs/lock-packs.ts';
import type { Locked } from '../../packs/pack.ts';
import { assertMayChangeFolder, locationOf } from '../guard.ts';
import type { Planner } from '../planner.ts';
import { itemPathOf } from '../skills/content.ts';
import { assertFree } from '../skills/destination.ts';
import { planRelocation } from '../skills/move.ts';
import type { Relocation } from '../skills/own-paths.ts';
import { editLock, usableLockFile } from './lock-entries.ts';
import { movedEntry, renamedEntry } from './new-entry.ts';
import { assertGoodPackName, skillFoldersOf } from './skill-places.ts';

export interface Installed extends Locked {
  /** Where its files are. */
  folder: string;
  /** The link by which Claude Code finds them, unless they are a plain copy. */
  link: string | undefined;
}

// Each plan has its own `open`, so this caches one reading per plan.
const readings = new WeakMap<Open, Map<string, Locked>>();

export function installedOf(planner: Planner, skill: Skill & { file: string }): Installed | undefined {
  const { open, inventory } = planner;
  const { snapshot } = inventory;
  const byPlace =
    readings.get(open) ??
    new Map(
      lockFilesOf(open, snapshot)
        .flatMap((lockFile) => lockFile.entries.map((entry) => ({ lockFile, entry })))
        .map((locked) => [locationOf(open, placesOf(snapshot, locked).own), locked]),
    );
  readings.set(open, byPlace);

  const own = locationOf(open, itemPathOf(inventory, skill.file));
  const locked = byPlace.get(own);
  if (!locked || !lockedByFile(open, snapshot, [locked]).has(open(skill.file).real)) return undefined;
  const path = placesOf(snapshot, locked).shared;
  const shared = locationOf(open, path);
  if (shared === own || !open(own).isLink || open(own).real !== open(shared).real)
    return { ...locked, folder: own, link: undefined };
  assertMayChangeFolder(planner, path, locked.lockFile.scope === 'personal');
  return { ...locked, folder: shared, link: own };
}

export const removeEntries = (planner: Planner, entries: Locked[]): EditLock[] =>
  [...groupBy(entries, ({ lockFile }) => lockFile.file).values()].flatMap((group) =>
    editLock(planner, group[0].lockFile, new Map(group.map(({ entry }) => [entry.name, undefined]))),
  );

/** Like `planRelocation` for a rename or a move to the other scope. It takes along the files, the link and the entry. */
export function relocateInstalled(
  planner: Planner,
  installed: Installed,
  relocation: Relocation,
): Pick<Change, 'operations' | 'notes'> {
  const { lockFile, entry, folder, link } = installed;
  const { open, now } = planner;
  const name = baseName(relocation.to);
  const isRename = relocation.scope === undefined;
  if (isRename) assertGoodPackName(name);
  const lock = isRename ? lockFile : usableLockFile(planner, relocation.scope === 'personal' ? 'personal' : 'project');
  const key = isRename ? name : entry.name;
  assertEntryFree(lock, key, entry);
  const entries = isRename
    ? editLock(
        planner,
        lock,
        new Map([
          [entry.name, undefined],
          [key, renamedEntry(entry, name)],
        ]),
      )
    : [
        ...removeEntries(planner, [installed]),
        ...editLock(planner, lock, new Map([[key, movedEntry(lockFile, lock, now, entry.stored)]])),
      ];
  if (link === undefined) {
    const { operations, notes } = planRelocation(planner, relocation);
    return { operations: [...operations, ...entries], notes };
  }

  const places = skillFoldersOf(planner, lock).placesOf(name);
  const to = assertFree(planner, places.shared, true, folder);
  const { operations, notes } = planRelocation(planner, {
    ...relocation,
    item: open(folder),
    to,
    link: { from: link, to: places.own },
  });
  const moveLink = (operation: Operation): Operation[] => {
    if (operation.type !== 'move' || operation.from !== operation.to) return [operation];
    if (operation.from === link) {
      // Where Claude Code reads the shared folder itself, the link has no use any more.
      if (places.own === to) return [{ ...operation, to: `${planner.dataDir}/packs/links/${now}`, relinks: [] }];
      const relinks = operation.relinks.map((old) => ({ ...old, to: relativePath(parentOf(places.own), to) }));
      return [{ ...operation, to: places.own, relinks: relinks.filter((one) => one.from !== one.to) }];
    }
    // The links of other agents take the new name too, by which the `skills` CLI finds them.
    const renamed = `${parentOf(operation.from)}/${name}`;
    const follows = baseName(operation.from) === baseName(folder) && open(renamed).type === 'missing';
    return [follows ? { ...operation, to: renamed } : operation];
  };
  return { operations: [...operations.flatMap(moveLink), ...entries], notes };
}

function assertEntryFree({ file, entries }: Locked['lockFile'], name: string, self: Locked['entry']): void {
  if (entries.some((other) => other !== self && folderNameOf(other.name) === folderNameOf(name)))
    throw new Refusal(`${file} already has an entry for ${name}. Remove that pack first, or choose another name.`);
}
