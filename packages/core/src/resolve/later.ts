import ignore from 'ignore';
import { relativeInside } from '../files/paths.ts';
import { groupBy } from '../group-by.ts';
import type { Scenario } from '../snapshot/snapshot.ts';
import { guardedSecondNames, isGated } from './at-start.ts';
import { builtInCommand, type Copy, isFromAddedDir, isLoaded, rivalOf, shadow } from './copy.ts';
import type { Sources } from './load.ts';
import { addPrefix, sayNested, sayScoped } from './prefix.ts';
import type { Rival } from './reasons.ts';

/** A copy that is announced to Claude once it has read the file in play with the index `step`. */
export interface Arrival {
  copy: Copy;
  step: number;
  /** For a nested skill under its bare name, the step at which a clash renames it and it is announced again. */
  until?: number;
}

const NEVER = Number.POSITIVE_INFINITY;

/** The copies that join as the files in play are read, in turn. Those that still wait are marked `later`. */
export function arrivalsOf(sources: Sources, atStart: Copy[], { project, filesInPlay }: Scenario): Arrival[] {
  const gated = [...sources.skills, ...sources.synced].filter((copy) => isLoaded(copy) && isGated(copy));
  const nested = sources.nested.filter(isLoaded);
  if (gated.length + nested.length === 0) return [];

  const files = filesInPlay.flatMap((file) => (project === null ? [] : (relativeInside(project, file) ?? [])));
  const holders = new Map<string, Rival>();
  for (const name of [...sources.commandNames, ...sources.commandAliases]) holders.set(name, builtInCommand(name));
  for (const { skill, shortName } of atStart) if (shortName) holders.set(shortName, rivalOf(skill));
  for (const { skill } of atStart.toReversed()) holders.set(skill.name, rivalOf(skill));

  const byPaths = joinByPaths(gated, files, holders);
  const secondNames = guardedSecondNames(nested.some(isFromAddedDir) ? sources.skills : []);
  const heldFrom = (copy: Copy): number =>
    holders.has(copy.bareName) || (isFromAddedDir(copy) && secondNames.has(copy.bareName))
      ? 0
      : (byPaths.get(copy.bareName)?.step ?? NEVER);
  return [...joinByDirectory(nested, files, heldFrom), ...byPaths.values()];
}

function firstStep(files: string[], matches: (file: string) => unknown): number {
  const step = files.findIndex(matches);
  return step < 0 ? NEVER : step;
}

/** A gated skill never displaces what was there at the start, and of two gated ones the last read wins. */
function joinByPaths(gated: Copy[], files: string[], holders: Map<string, Rival>): Map<string, Arrival> {
  const lastOfName = new Map(gated.map((copy) => [copy.skill.name, copy]));
  const joined = new Map<string, Arrival>();
  for (const copy of gated) {
    const { skill, head } = copy;
    const last = lastOfName.get(skill.name) ?? copy;
    const rival = holders.get(skill.name) ?? (last === copy ? undefined : rivalOf(last.skill));
    const step = rival || files.length === 0 ? NEVER : firstStep(files, matcherOf(head.paths));
    skill.reasons.unshift({ code: step === NEVER ? 'waits-for-paths' : 'joined-by-paths', paths: head.paths });
    if (rival) shadow(copy, rival);
    else if (step === NEVER) skill.status = 'later';
    else joined.set(skill.name, { copy, step });
  }
  return joined;
}

function matcherOf(patterns: string[]): (file: string) => boolean {
  const matcher = ignore({ allowRelativePaths: true }).add(patterns);
  return (file) => matcher.ignores(file);
}

/** A nested skill is prefixed from the moment that anything else has its name, another nested skill included. */
function joinByDirectory(nested: Copy[], files: string[], heldFrom: (copy: Copy) => number): Arrival[] {
  const candidates = nested.map((copy) => {
    const directory = copy.file?.origin.label ?? '';
    return { copy, directory, step: firstStep(files, (file) => relativeInside(directory, file)) };
  });
  const joined = candidates.filter(({ step }) => step !== NEVER).sort((left, right) => left.step - right.step);
  const namesakes = groupBy(joined, ({ copy }) => copy.bareName);

  return candidates.flatMap(({ copy, directory, step }): Arrival[] => {
    const { skill, bareName } = copy;
    const held = heldFrom(copy);
    skill.reasons.unshift({ code: step === NEVER ? 'waits-for-directory' : 'joined-by-directory', directory });
    if (step === NEVER) {
      skill.status = 'later';
      describe(copy, held !== NEVER, held !== NEVER);
      return [];
    }
    const clash = Math.min(held, namesakes.get(bareName)?.[1]?.step ?? NEVER);
    if (clash <= step || clash === NEVER) return [{ copy: describe(copy, clash <= step, held <= step), step }];
    const early = describe({ ...copy, skill: { ...skill, reasons: [...skill.reasons] } }, false, false);
    return [
      { copy: early, step, until: clash },
      { copy: describe(copy, true, held === clash), step: clash },
    ];
  });
}

function describe(copy: Copy, isPrefixed: boolean, hasUnscopedRival: boolean): Copy {
  if (isPrefixed) addPrefix(copy);
  if (hasUnscopedRival) sayScoped(copy);
  else sayNested(copy);
  return copy;
}
