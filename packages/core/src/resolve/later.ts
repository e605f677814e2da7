import ignore from 'ignore';
import { relativeInside } from '../files/paths.ts';
import type { Scenario } from '../snapshot/snapshot.ts';
import { isGated } from './at-start.ts';
import { builtInCommand, type Copy, isLoaded, rivalOf, shadow } from './copy.ts';
import type { Sources } from './load.ts';
import { addPrefix, sayNested, sayScoped } from './prefix.ts';
import type { Rival } from './reasons.ts';

/** The copies that join once the files in play are read. Those that still wait are marked `later`. */
export function copiesJoining(sources: Sources, atStart: Copy[], { project, filesInPlay }: Scenario): Copy[] {
  const gated = [...sources.skills, ...sources.synced].filter((copy) => isLoaded(copy) && isGated(copy));
  const nested = sources.nested.filter(isLoaded);
  if (gated.length + nested.length === 0) return [];

  const files = filesInPlay.flatMap((file) => (project === null ? [] : (relativeInside(project, file) ?? [])));
  const holders = new Map<string, Rival>([...sources.commandNames].map((name) => [name, builtInCommand(name)]));
  for (const { skill } of atStart.toReversed()) holders.set(skill.name, rivalOf(skill));

  const byPaths = joinByPaths(gated, files, holders);
  const aliases = sources.builtIns.filter(isLoaded).map(({ shortName }) => shortName);
  const isHeld = (name: string): boolean => holders.has(name) || byPaths.has(name) || aliases.includes(name);
  return [...joinByDirectory(nested, files, isHeld), ...byPaths.values()];
}

/** A gated skill never displaces what was there at the start, and of two gated ones the last read wins. */
function joinByPaths(gated: Copy[], files: string[], holders: Map<string, Rival>): Map<string, Copy> {
  const lastOfName = new Map(gated.map((copy) => [copy.skill.name, copy]));
  const joined = new Map<string, Copy>();
  for (const copy of gated) {
    const { skill, head } = copy;
    const last = lastOfName.get(skill.name) ?? copy;
    const rival = holders.get(skill.name) ?? (last === copy ? undefined : rivalOf(last.skill));
    const matches = files.length > 0 && files.some(matcherOf(head.paths));
    skill.reasons.unshift({ code: matches && !rival ? 'joined-by-paths' : 'waits-for-paths', paths: head.paths });
    if (rival) shadow(copy, rival);
    else if (matches) joined.set(skill.name, copy);
    else skill.status = 'later';
  }
  return joined;
}

function matcherOf(patterns: string[]): (file: string) => boolean {
  const matcher = ignore({ allowRelativePaths: true }).add(patterns);
  return (file) => matcher.ignores(file);
}

function joinByDirectory(nested: Copy[], files: string[], isHeld: (name: string) => boolean): Copy[] {
  const directoryOf = (copy: Copy): string => copy.file?.origin.label ?? '';
  const joined = new Set(nested.filter((copy) => files.some((file) => relativeInside(directoryOf(copy), file))));
  const copiesOfName = new Map<string, number>();
  for (const { bareName } of joined) copiesOfName.set(bareName, (copiesOfName.get(bareName) ?? 0) + 1);

  for (const copy of nested) {
    const joins = joined.has(copy);
    const held = isHeld(copy.bareName);
    copy.skill.reasons.unshift({
      code: joins ? 'joined-by-directory' : 'waits-for-directory',
      directory: directoryOf(copy),
    });
    if (!joins) copy.skill.status = 'later';
    if (held || (joins && copiesOfName.get(copy.bareName) !== 1)) addPrefix(copy);
    if (held) sayScoped(copy);
    else sayNested(copy);
  }
  return [...joined];
}
