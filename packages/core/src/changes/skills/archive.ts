import type { Open } from '../../base/entry.ts';
import { nameList } from '../../base/format.ts';
import { JSON_FILE, recordOf, textsIn } from '../../base/json.ts';
import { mayHoldSecrets } from '../../base/mask.ts';
import { baseName, parentOf, pathAndParents } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { TEXT_FILE } from '../../base/text.ts';
import type { Change, Note } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import { describeCopy, type Skill } from '../../model/inventory.ts';
import type { Scope } from '../../model/scopes.ts';
import type { Locked } from '../../packs/pack.ts';
import { readHead } from '../../skill-file/skill-head.ts';
import { archivedEntryOf, readArchivedEntry, restoreEntry } from '../packs/archived-entry.ts';
import { installedOf, removeEntries } from '../packs/installed.ts';
import { changeableSkill, PICKED_UP, type Planner } from '../planner.ts';
import { exactText, writeText } from '../write-text.ts';
import { archiveLinks, claimLinks, linkWarnings, restoreLinks } from './archive-links.ts';
import type { Link } from './links.ts';
import { movableItem, moveWarnings } from './move.ts';
import { rewriteOwnPaths } from './own-paths.ts';
import { relinksFor, restorePlace } from './restore-place.ts';

const FORMAT = 1;

/** One archived skill: `archive/<id>/about.json`, with the skill itself in `archive/<id>/files/`. */
export interface Archived {
  id: number;
  name: string;
  scope: Scope;
  /** The original path, to which the skill is restored. */
  from: string;
  path: string;
  /** When it was archived. Earlier versions stored neither this nor the description. */
  time?: string;
  description?: string;
  /** The places of the links that led to it and were archived with it. */
  links: string[];
}

const slotsOf = (open: Open, dataDir: string): number[] =>
  (open(`${dataDir}/archive`).list().value ?? [])
    .flatMap(({ name }) => (/^\d+$/.test(name) ? Number(name) : []))
    .sort((a, b) => b - a);

/** Newest first. */
export function readArchive(open: Open, dataDir: string): Archived[] {
  return slotsOf(open, dataDir).flatMap((id) => {
    const slot = open(`${dataDir}/archive/${id}`);
    const { format, name, scope, from, time, description, links } = recordOf(
      slot.child('about.json').read(JSON_FILE).value?.value,
    );
    if (format !== FORMAT || typeof from !== 'string') return [];
    const item = slot.child(`files/${baseName(from)}`);
    return item.type === 'missing'
      ? []
      : {
          id,
          name: String(name),
          scope: scope as Scope,
          from,
          path: `${slot.real}/files/${item.name}`,
          ...(typeof time === 'string' && { time }),
          ...(typeof description === 'string' && { description }),
          links: textsIn(links),
        };
  });
}

/** A folder, file or link to archive, by its real location. */
export interface Item extends Pick<Skill, 'name' | 'scope' | 'description'> {
  path: string;
  warnings: Note[];
  /** Its lock entry, which the archive keeps for a restore. */
  locked: Locked | undefined;
}

/** Of a skill that a lock file names, the files go, and not only Claude Code's link to them. */
export function itemOfSkill(planner: Planner, skill: Skill & { file: string }): Item {
  const { path } = movableItem(planner, skill);
  const locked = installedOf(planner, skill);
  const { name, scope, description } = skill;
  return { name, scope, description, path: locked?.folder ?? path, warnings: moveWarnings(planner, skill), locked };
}

/** For what is in a skills folder, whether Claude Code loads it or not. */
export function itemAt({ open }: Planner, path: string, scope: Scope, locked: Locked | undefined): Item {
  const file = open(path).child('SKILL.md');
  const { description } = readHead((!mayHoldSecrets(file) && file.read(TEXT_FILE).value) || '');
  return { name: baseName(path), scope, description, path, warnings: [], locked };
}

export function planArchive(planner: Planner, { ids }: Pick<IntentOf<'archive'>, 'ids'>): Change {
  const skills = [...new Set(ids)].map((id) => changeableSkill(planner.inventory, id));
  const [first] = skills;
  const items = skills.map((skill) => itemOfSkill(planner, skill));
  const { operations, notes } = archiveItems(planner, items);
  return {
    summary:
      first && skills.length === 1
        ? `Archive ${describeCopy(first)} ${first.name}`
        : `Archive ${nameList(skills.map(({ name }) => name))}`,
    operations: [
      ...operations,
      ...removeEntries(
        planner,
        items.flatMap(({ locked }) => locked ?? []),
      ),
    ],
    notes,
    reload: PICKED_UP,
    removedNames: skills.map(({ name }) => ({ name })),
  };
}

/** The lock files are left to the caller, which may give the same names new entries. `leavesLinks` is for a caller that fills the same places again. */
export function archiveItems(
  planner: Planner,
  given: Item[],
  { leavesLinks = false } = {},
): Pick<Change, 'operations' | 'notes'> {
  const { open, dataDir } = planner;
  const byPath = new Map(given.map((item) => [item.path, item]));
  // What is inside another item goes with it, and so does Claude Code's link to a shared folder.
  const goesAlong = ({ path }: Item): boolean =>
    pathAndParents(parentOf(path)).some((folder) => byPath.has(folder)) ||
    (open(path).isLink && byPath.has(open(path).real) && /\/\.agents\/skills\/[^/]+$/.test(open(path).real));
  const items = [...byPath.values()].filter((item) => !goesAlong(item));
  const firstSlot = items.length > 0 ? (slotsOf(open, dataDir)[0] ?? 0) + 1 : 0;
  const leaving = new Set(items.map(({ path }) => path));
  const parts = items.map((item, index) =>
    archiveOne(planner, item, firstSlot + index, leavesLinks ? [] : claimLinks(planner, item.path, leaving)),
  );
  return { operations: parts.flatMap(({ operations }) => operations), notes: parts.flatMap(({ notes }) => notes) };
}

/** Symlinks are not rewritten, because they work again once the skill is restored. */
function archiveOne(planner: Planner, item: Item, id: number, claimed: Link[]): Pick<Change, 'operations' | 'notes'> {
  const { path, name, scope, description, warnings, locked } = item;
  const links = claimed.map(({ place }) => place);
  const slot = planner.open(`${planner.dataDir}/archive/${id}`).real;
  const about = JSON.stringify({
    format: FORMAT,
    name,
    scope,
    from: path,
    time: new Date(planner.now).toISOString(),
    description,
    ...(links.length > 0 && { links }),
    ...(locked && { lock: archivedEntryOf(locked) }),
  });
  return {
    operations: [
      ...writeText(`${slot}/about.json`, null, `${about}\n`),
      ...archiveLinks(slot, links),
      { type: 'move', from: path, to: `${slot}/files/${baseName(path)}`, relinks: [] },
    ],
    notes: [...warnings, ...linkWarnings(planner, claimed, path)],
  };
}

export function planRestore(planner: Planner, { archived: id, to: scope }: IntentOf<'restore'>): Change {
  const archived = readArchive(planner.open, planner.dataDir).find((candidate) => candidate.id === id);
  if (!archived) throw new Refusal(`The archive has no entry ${id}.`);
  const { path: to, project, notes } = restorePlace(planner, archived, scope);
  const about = planner.open(`${planner.dataDir}/archive/${id}/about.json`);
  const lock = readArchivedEntry(recordOf(about.read(JSON_FILE).value?.value).lock);
  const entry = lock && restoreEntry(planner, lock, scope);
  // A pack's skill that goes elsewhere must not also load in its old scope.
  const links = restoreLinks(planner, lock && scope ? { ...archived, links: [] } : archived, to);
  const paths =
    scope &&
    rewriteOwnPaths(planner, {
      type: 'move',
      skill: { ...archived, file: archived.from, plugin: null },
      item: planner.open(archived.path),
      formerPlace: archived.from,
      to,
      scope,
    });
  return {
    summary: `Restore ${archived.name} from the archive${scope ? ` to your ${scope} skills` : ''}`,
    operations: [
      { type: 'move', from: archived.path, to, relinks: relinksFor(planner, archived, to) },
      ...(paths?.edits ?? []),
      ...links.operations,
      ...(entry?.operations ?? []),
      ...writeText(about.real, exactText(about), null),
    ],
    notes: [...notes, ...(paths?.notes ?? []), ...links.notes, ...(entry?.notes ?? [])],
    reload: PICKED_UP,
    restored: { path: to, project },
  };
}
