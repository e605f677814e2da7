// What an update does with one skill.
import { pathKey } from '../../../base/path-spelling.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { IntentOf } from '../../../model/intent.ts';
import type { SourceSkill } from '../../../model/pack.ts';
import { isLeftover } from '../../../packs/installed-files.ts';
import { readPristine } from '../../../packs/pristine.ts';
import { readPacks } from '../../../packs/read-packs.ts';
import { withName } from '../../../packs/skill-name.ts';
import { readFetched } from '../../../packs/sources/fetched.ts';
import { readFrontMatter } from '../../../skill-file/front-matter.ts';
import { hashOfContents, readContents } from '../install-files.ts';
import { hashedFilesOf, treeIdToRecord } from './hashes.ts';
import { type Collision, type FolderContent, isSameFile, isSameText, mergeFolders } from './merge-folders.ts';
import {
  newVersionOf,
  type SearchedSource,
  searchedSource,
  type UpdateInputs,
  type UpdateTarget,
  updateTargetsOf,
} from './targets.ts';
import { baseOf, myVersionOf, otherVersionOf, skillTextOf } from './versions.ts';

export type UpdateOutcome =
  | 'up-to-date'
  | 'updated'
  | 'merged'
  | 'collides'
  | 'unknown-base'
  | 'kept-mine'
  | 'took-theirs'
  | 'unreadable'
  | 'unwritable'
  | 'gone';

export interface Decision {
  target: UpdateTarget;
  source: SearchedSource;
  theirs: SourceSkill | undefined;
  /** The hash to record for `theirs`. */
  hash: string;
  outcome: UpdateOutcome;
  /** For each of the target's folders. Where the user has to choose, `after` is the source's version. */
  versions: { mine: FolderContent; after: FolderContent }[];
  collisions: Collision[];
  /** Why it is `unreadable` or `unwritable`. */
  fault?: string;
}

export function decideUpdates(inputs: UpdateInputs, { skills }: IntentOf<'update-pack'>): Decision[] {
  const { open, inventory, dataDir } = inputs;
  const all = readPacks(open, inventory).packs.flatMap((pack) => updateTargetsOf(inputs, pack));
  const targets = new Map(all.map((target) => [target.key, target]));
  const sources = new Map<string, SearchedSource>();
  return [...new Map(skills.map((one) => [one.key, one])).values()].map(({ key, fetched, choice }) => {
    const target = targets.get(key);
    if (!target)
      throw new Refusal('Your packs have changed since their sources were fetched. Check for updates again.');
    const source = sources.get(fetched) ?? searchedSource(open, readFetched(open, dataDir, fetched));
    sources.set(fetched, source);
    return withChoice(decideUpdate(inputs, target, source), choice);
  });
}

export function decideUpdate(inputs: UpdateInputs, target: UpdateTarget, source: SearchedSource): Decision {
  const theirs = newVersionOf(inputs.open, target, source);
  const untouched = { target, source, theirs, hash: '', versions: [], collisions: [] };
  if (!theirs) return { ...untouched, outcome: 'gone' };
  try {
    const contentHash = hashOfContents(inputs.createHash, hashedFilesOf(theirs.folder));
    const hashes = [contentHash, source.fetched.treeIds?.[theirs.skillPath]];
    const isSameVersion = target.entry.hash !== undefined && hashes.includes(target.entry.hash);
    const hash = treeIdToRecord(target.lockFile, source.fetched, theirs) ?? contentHash;
    return { ...untouched, hash, ...compare(inputs, { target, source }, theirs, isSameVersion) };
  } catch (error) {
    if (error instanceof Refusal) return { ...untouched, outcome: 'unreadable', fault: error.reason };
    throw error;
  }
}

function withChoice(decision: Decision, choice: 'mine' | 'theirs' | undefined): Decision {
  if (!choice || !needsChoice(decision.outcome)) return decision;
  return { ...decision, outcome: choice === 'mine' ? 'kept-mine' : 'took-theirs' };
}

export const needsChoice = (outcome: UpdateOutcome): boolean => outcome === 'collides' || outcome === 'unknown-base';

function compare(
  inputs: UpdateInputs,
  { target, source }: Pick<Decision, 'target' | 'source'>,
  skill: SourceSkill,
  isSameVersion: boolean,
): Pick<Decision, 'outcome' | 'versions' | 'collisions'> {
  const { entry, folders } = target;
  const theirs = withName(readContents(skill.files), entry.name);
  // A kept copy also shows a change of mode, which a content hash does not.
  const recorded = isSameVersion
    ? (readPristine(inputs.open, inputs.dataDir, entry.hash ?? '') ?? theirs)
    : baseOf(inputs, target, skill, source.fetched.id);
  const found = otherVersionOf(inputs, target) ?? recorded;
  const base = found && withName(found, entry.name);
  const hasMoved = entry.skillPath !== undefined && entry.skillPath !== skill.skillPath;
  if (isSameVersion && base && areEqual(base, theirs))
    return { outcome: hasMoved ? 'updated' : 'up-to-date', versions: [], collisions: [] };

  const mines = folders.map((folder) => myVersionOf(folder, [base, theirs]));
  const ifTaken = mines.map((mine) => ({ mine, after: theirs }));
  if (!base) {
    // Whatever the base was, there is nothing to merge into files that are the new version already.
    const isThere = mines.every((mine) => isUnedited(mine, theirs));
    return { outcome: isThere ? 'updated' : 'unknown-base', versions: isThere ? [] : ifTaken, collisions: [] };
  }

  const keyOf = (path: string): string => pathKey(path, inputs.inventory.snapshot.machine.platform);
  const merges = mines.map((mine) => ({ mine, ...mergeFolders({ base, mine, theirs }, keyOf) }));
  const collisions = merges
    .map(({ mine, files, collisions }) => (collisions.length > 0 ? collisions : brokenByMerge(mine, theirs, files)))
    .find(({ length }) => length > 0);
  if (collisions) return { outcome: 'collides', versions: ifTaken, collisions };
  // A change of mode alone may have been applied before.
  if (isSameVersion && !hasMoved && merges.every(({ mine, files }) => areEqual(mine, files)))
    return { outcome: 'up-to-date', versions: [], collisions: [] };
  const outcome = merges.every(({ files }) => isUnedited(files, theirs)) ? 'updated' : 'merged';
  return { outcome, versions: merges.map(({ mine, files }) => ({ mine, after: files })), collisions: [] };
}

/** Edits to different lines can still collide in front matter, as when both sides add the same field. */
function brokenByMerge(mine: FolderContent, theirs: FolderContent, merged: FolderContent): Collision[] {
  const isSound = (files: FolderContent): boolean => {
    const { block = '', error } = readFrontMatter(skillTextOf(files));
    const keys: string[] = block.match(/^[\w-]+(?=:)/gm) ?? [];
    return (!error || error.repaired) && new Set(keys).size === keys.length;
  };
  return isSound(merged) || !isSound(mine) || !isSound(theirs) ? [] : [{ path: 'SKILL.md', cause: 'front-matter' }];
}

const compareBy =
  (isSame: typeof isSameText) =>
  (one: FolderContent, other: FolderContent): boolean =>
    one.size === other.size &&
    [...one].every(([path, file]) => {
      const twin = other.get(path);
      return twin !== undefined && isSame(file, twin);
    });

const areEqual = compareBy(isSameFile);

const isUnedited = (files: FolderContent, theirs: FolderContent): boolean =>
  compareBy(isSameText)(new Map([...files].filter(([path]) => theirs.has(path) || !isLeftover(path))), theirs);
