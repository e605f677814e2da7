import ignore from 'ignore';
import { compareNames, groupBy } from '../../../base/collections.ts';
import { mask } from '../../../base/mask.ts';
import { relativeInside } from '../../../base/paths.ts';
import type { Scenario } from '../../../model/machine.ts';
import type { SkillRef } from '../../../model/reasons.ts';
import { addedBareNames, pluginSecondNames, reservedNameTest, secondNameOf } from './added.ts';
import { builtInCommand, type Copy, isFromAddedDir, isLoaded, refOf, refuse, shadow, waitsForPaths } from './copy.ts';
import {
  displaceAdded,
  isPresent,
  type LaterCopy,
  type NameTest,
  NEVER,
  nameLaterCopies,
  rescopeAdded,
} from './later-names.ts';
import type { Sources } from './load.ts';
import { refuseForbiddenName } from './name-faults.ts';

const copiesWithPaths = ({ skills, synced }: Sources): Copy[] =>
  [...skills, ...synced].filter((copy) => isLoaded(copy) && waitsForPaths(copy));

const filesInProject = ({ project, touchedFiles }: Scenario): string[] =>
  touchedFiles.flatMap((file) => (project === null ? [] : (relativeInside(project, file) ?? [])));

/** Index of the first read that matches a skill's `paths`, even if a clash then keeps that skill out. */
export function firstPathsRead(sources: Sources, scenario: Scenario): number {
  const matched = loadByPaths(copiesWithPaths(sources), filesInProject(scenario), new Map());
  return matched.reduce((first, { readIndex }) => Math.min(first, readIndex), NEVER);
}

/** Returns the copies that load as Claude reads the touched files, in order. The rest get the status `later`. */
export function findLaterCopies(sources: Sources, atStart: Copy[], scenario: Scenario): LaterCopy[] {
  const withPaths = copiesWithPaths(sources);
  const nested = sources.nested.filter(isLoaded);
  if (withPaths.length + nested.length === 0) return [];

  const files = filesInProject(scenario);
  const ownerByName = new Map<string, SkillRef>();
  for (const name of [...sources.commandNames, ...sources.commandAliases]) ownerByName.set(name, builtInCommand(name));
  const ofAdded = addedBareNames(atStart);
  for (const { skill, shortName } of atStart)
    if (shortName && !(skill.scope === 'plugin' && ofAdded.has(shortName))) ownerByName.set(shortName, refOf(skill));
  for (const { skill } of atStart.toReversed()) ownerByName.set(skill.name, refOf(skill));

  // A name that an added skill has only by its prefix does not keep a skill with `paths` out.
  const unprefixedOwners = new Map(ownerByName);
  for (const { skill, bareName } of atStart)
    if (skill.scope === 'added' && skill.name !== bareName) unprefixedOwners.delete(skill.name);
  const byPaths = loadByPaths(withPaths, files, unprefixedOwners);
  const unscoped = byPaths.filter(({ copy }) => !isFromAddedDir(copy));
  const scoped = oncePerFile(
    refuseColons([...loadByDirectory(nested, files), ...byPaths.filter(({ copy }) => isFromAddedDir(copy))]),
  );
  const readIndexByName = new Map(unscoped.map(({ copy, readIndex }) => [copy.skill.name, readIndex]));
  const hasJoined: NameTest = (name, at) => (readIndexByName.get(name) ?? NEVER) <= at;
  const isReserved = reservationTest(sources, unscoped, scoped);
  const reads = [...files.keys()];
  const displaced = unscoped.some(({ readIndex }) => readIndex !== NEVER)
    ? displaceAdded(atStart, reads, isReserved)
    : [];
  const isDisplaced: NameTest = (name, at) =>
    displaced.some((prefixed) => prefixed.copy.bareName === name && isPresent(prefixed, at));
  const isFreed: NameTest = (name, at) => ownerByName.get(name)?.scope === 'added' && isDisplaced(name, at);
  const prefixedAtStart = new Set(
    [...sources.skills, ...sources.commands]
      .filter(({ skill, bareName }) => skill.name !== bareName)
      .map(({ bareName }) => bareName),
  );
  const named = nameLaterCopies(scoped, reads, {
    isTaken: (name, at) => (ownerByName.has(name) && !isFreed(name, at)) || hasJoined(name, at),
    isReserved,
    isPrefixed: (name, at) => prefixedAtStart.has(name) || isDisplaced(name, at),
  }).concat(displaced);
  for (const { copy } of [...named, ...unscoped]) refuseForbiddenName(copy);
  const takenByPlugins = pluginSecondNames(sources);
  const nestedByName = groupBy(
    named.filter(({ copy }) => copy.skill.scope === 'nested' && isLoaded(copy)),
    ({ copy }) => copy.skill.name,
  );
  for (const { copy, readIndex } of named) {
    const { name, scope } = copy.skill;
    const followsNested =
      scope === 'added' && readIndex !== NEVER && nestedByName.get(name)?.some((other) => other.readIndex <= readIndex);
    // A nested directory can have the same label as an added directory. In that case both skills are listed.
    const isTaken = ownerByName.has(name) && (scope === 'added' || ownerByName.get(name)?.scope !== 'added');
    if (isLoaded(copy) && name !== copy.bareName && (isTaken || followsNested || takenByPlugins.has(name)))
      refuse(copy, { code: 'ambiguous-prefix' });
  }
  const rescoped = rescopeAdded(atStart, reads, (name, at) => hasJoined(name, at) || isReserved(name, at));
  return [...named, ...rescoped, ...unscoped]
    .filter(({ copy, readIndex }) => readIndex !== NEVER && isLoaded(copy))
    .sort((left, right) => left.readIndex - right.readIndex || compareNames(left.copy.bareName, right.copy.bareName));
}

/** Refuses nested and --add-dir skills whose names contain a colon, as these look prefixed. Returns the others. */
function refuseColons(laterCopies: LaterCopy[]): LaterCopy[] {
  for (const { copy } of laterCopies) if (copy.bareName.includes(':')) refuse(copy, { code: 'colon-in-name' });
  return laterCopies.filter(({ copy }) => isLoaded(copy));
}

/** `reservedNameTest` scans all skills and is rarely needed, so it is built on first use. */
function reservationTest(sources: Sources, unscoped: LaterCopy[], scoped: LaterCopy[]): NameTest {
  let isReservedAtStart: ((name: string) => boolean) | undefined;
  const scopedByName = groupBy(scoped, ({ copy }) => copy.bareName);
  // Unlike at startup, the second name of a project skill does not take a name from an --add-dir skill. Nor does that
  // of a skill whose name a nested skill has by then.
  const reserving = unscoped.filter(({ copy }) => copy.skill.scope !== 'project');
  const bySecondName = groupBy(reserving, ({ copy }) => secondNameOf(copy)?.toLowerCase());
  const reserves = (joining: LaterCopy, at: number): boolean =>
    isPresent(joining, at) && !scopedByName.get(joining.copy.bareName)?.some((other) => isPresent(other, at));
  return (name, at) => {
    isReservedAtStart ??= reservedNameTest(sources);
    return isReservedAtStart(name) || (bySecondName.get(name.toLowerCase()) ?? []).some((one) => reserves(one, at));
  };
}

function loadOnFirstMatch(copy: Copy, files: string[], matches: (file: string) => unknown): LaterCopy {
  const readIndex = files.findIndex(matches);
  if (readIndex < 0) copy.skill.status = 'later';
  return { copy, readIndex: readIndex < 0 ? NEVER : readIndex };
}

/** A skill with `paths` never replaces one loaded at startup. If two such skills share a name, the last found wins. */
function loadByPaths(withPaths: Copy[], files: string[], ownerByName: Map<string, SkillRef>): LaterCopy[] {
  const lastOfName = new Map(withPaths.map((copy) => [copy.skill.name, copy]));
  return withPaths.flatMap((copy) => {
    const { skill, head } = copy;
    const last = lastOfName.get(skill.name) ?? copy;
    const owner = isFromAddedDir(copy) ? undefined : ownerByName.get(skill.name);
    const winner = owner ?? (last === copy ? undefined : refOf(last.skill));
    const result = loadOnFirstMatch(copy, winner ? [] : files, (file) => matchesAny(head.paths, file));
    skill.reasons.unshift({
      code: result.readIndex === NEVER ? 'waits-for-paths' : 'joined-by-paths',
      paths: head.isMasked ? head.paths.map(mask) : head.paths,
    });
    if (winner) shadow(copy, winner);
    return winner ? [] : result;
  });
}

const matchesAny = (patterns: string[], file: string): boolean =>
  ignore({ allowRelativePaths: true }).add(patterns).ignores(file);

function loadByDirectory(nested: Copy[], files: string[]): LaterCopy[] {
  return nested.map((copy) => {
    const directory = copy.file?.origin.label ?? '';
    const result = loadOnFirstMatch(copy, files, (file) => relativeInside(directory, file));
    const code = result.readIndex === NEVER ? 'waits-for-directory' : 'joined-by-directory';
    copy.skill.reasons.unshift({ code, directory });
    return result;
  });
}

/** A `paths` skill in an added directory inside the project can also load as a nested skill. The earlier load wins. */
function oncePerFile(laterCopies: LaterCopy[]): LaterCopy[] {
  const earliest = new Map<string | null, LaterCopy>();
  for (const next of laterCopies) {
    const { file } = next.copy.skill;
    if (next.readIndex < (earliest.get(file)?.readIndex ?? NEVER)) earliest.set(file, next);
  }
  return laterCopies.filter(({ copy }) => {
    const first = earliest.get(copy.skill.file)?.copy ?? copy;
    if (first !== copy) refuse(copy, { code: 'same-file', as: refOf(first.skill) });
    return first === copy;
  });
}
