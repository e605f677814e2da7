import { plural } from '../../base/format.ts';
import { baseName, isWithin, parentOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { findRepository } from '../../base/repository.ts';
import { entriesBelow } from '../../base/trees.ts';
import { type Change, NoEffect, type Note } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import { lockFilesOf, placesOf } from '../../packs/lock-packs.ts';
import type { Locked } from '../../packs/pack.ts';
import { assertMayChangeFolder, locationOf } from '../guard.ts';
import { linkTo } from '../packs/install-files.ts';
import { removeEntries } from '../packs/installed.ts';
import type { Planner } from '../planner.ts';
import { archiveItems, type Item, itemAt } from '../skills/archive.ts';
import { RESTART_OTHERS } from './effects.ts';
import { forecastAfter } from './forecast.ts';
import { obstacleToLinking, type Sighting, sightingsIn, sightingsOf } from './row-skill.ts';

/** Archives the other copies of a skill, and puts a link to this one in the place of each. */
export function planKeepOne(planner: Planner, { file: real }: IntentOf<'keep-one'>): Change {
  const { open } = planner;
  const before = forecastAfter(planner, []);
  const kept = sightingsOf(planner, before, real);
  const [{ name }] = kept;
  const names = new Set(kept.map((skill) => skill.name));
  const copies = new Set(sightingsIn(before).flatMap((it) => (names.has(it.name) && it.real !== real ? it.real : [])));
  if (copies.size === 0) throw new Refusal(`No agent has another copy of ${name}.`);

  const items = new Map<string, Item>();
  const staying = new Map<string, Note>();
  let change = replaceByLinks(planner, [], real);
  // An agent lists a file once, so a second way to a copy shows only when the first is gone.
  for (let forecast = before, count = -1; count < items.size; forecast = forecastAfter(planner, change.operations)) {
    count = items.size;
    const all = sightingsIn(forecast);
    const left = all.filter((skill) => copies.has(skill.real));
    for (const copy of left) {
      const path = pathToReplace(planner, copy, left);
      const obstacle = obstacleToReplacing(planner, copy, locationOf(open, path), real, all);
      if (obstacle) staying.set(copy.real, { text: `${copy.file} stays. ${obstacle}` });
      else {
        assertMayChangeFolder(planner, path, copy.scope === 'personal');
        const place = locationOf(open, path);
        items.set(
          place,
          itemAt(planner, place, copy.scope === 'project' ? 'project' : 'personal', lockedAt(planner, place)),
        );
      }
    }
    change = replaceByLinks(planner, [...items.values()], real);
  }
  if (items.size === 0) throw new NoEffect([...staying.values()]);
  return {
    summary: `Keep one copy of ${name}, and put a link to it in the place of ${plural(items.size, 'other')}`,
    operations: change.operations,
    notes: [...change.notes, ...staying.values()],
    reload: RESTART_OTHERS,
  };
}

/** A link's target is left alone, unless it lies in a skills folder itself. Then the link leads on through the new one. */
function pathToReplace({ open }: Planner, copy: Sighting, others: Sighting[]): string {
  const folder = open(parentOf(copy.file));
  const direct = others.find(({ file }) => locationOf(open, parentOf(file)) === folder.real);
  return folder.isLink && direct ? parentOf(direct.file) : folder.path;
}

function obstacleToReplacing(
  planner: Planner,
  copy: Sighting,
  place: string,
  kept: string,
  all: Sighting[],
): string | undefined {
  const { open } = planner;
  if (baseName(copy.file) !== 'SKILL.md') return obstacleToLinking(planner, copy.real) ?? 'It is a single file.';
  if (/\/\.gemini\/extensions\//.test(place)) return 'An update of its extension would overwrite the link.';
  const holds = (real: string): boolean => isWithin(place, real);
  if (/^skills?$/.test(baseName(place)) || all.some(({ real }) => real !== copy.real && holds(real)))
    return 'Its folder holds other skills too.';
  if (isWithin(parentOf(kept), place)) return 'It lies inside the copy that is kept.';
  if ([...entriesBelow(open(parentOf(kept))).values()].some(({ isLink, real }) => isLink && holds(real)))
    return 'The copy that is kept links to files in it.';
  return obstacleToLinking(planner, copy.real);
}

/** The lock entry whose files are at this place. It must go, or an update would write through the link. */
function lockedAt({ open, inventory: { snapshot } }: Planner, place: string): Locked | undefined {
  return lockFilesOf(open, snapshot)
    .flatMap((lockFile) => lockFile.entries.map((entry) => ({ lockFile, entry })))
    .find((locked) => {
      const { shared, own } = placesOf(snapshot, locked);
      return locationOf(open, open(shared).type === 'missing' ? own : shared) === place;
    });
}

function replaceByLinks(planner: Planner, items: Item[], kept: string): Pick<Change, 'operations' | 'notes'> {
  const { operations, notes } = archiveItems(planner, items, { leavesLinks: true });
  const entries = items.flatMap(({ locked }) => locked ?? []);
  const { project, machine } = planner.inventory.snapshot;
  const entersProject = ({ scope }: Item): boolean =>
    scope === 'personal' && project !== null && !isWithin(project, machine.home) && isWithin(project, kept);
  const leavesRepository = ({ path, scope }: Item): boolean => {
    const root = scope === 'project' && findRepository(planner.open, parentOf(path))?.root;
    return Boolean(root && !isWithin(root, kept));
  };
  return {
    operations: [
      ...operations,
      ...items.map(({ path }) => linkTo(parentOf(kept), path)),
      ...removeEntries(planner, entries),
    ],
    notes: [
      ...notes,
      ...items.filter(leavesRepository).map(({ path }) => ({
        text: `The link at ${path} leads out of its repository, so it will not work for your teammates.`,
      })),
      ...items.filter(entersProject).map(({ path }) => ({
        text: `The link at ${path} leads into this project, so the skill then depends on its folder and its branch.`,
      })),
      ...entries.map(({ entry, lockFile }) => ({
        text: `${entry.name} leaves ${lockFile.file}, since its files go to the archive. Its pack no longer updates it.`,
      })),
    ],
  };
}
