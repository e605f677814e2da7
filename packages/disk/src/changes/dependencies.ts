import { groupBy, pathAndParents } from '@skillscope/core';
import { isCreation, type Step } from './steps.ts';
import { changedLinesOf, holdsFacts, type WriteTextStep } from './write-text.ts';

/**
 * Returns a test of whether a later step builds on any of `earlier`, so that it has to be taken back first. Steps are
 * looked up by path, since each of two changes can have thousands.
 */
export function buildsOnAny(earlier: Step[], dataDir: string): (later: Step) => boolean {
  const byPath = (pathsOf: (step: Step) => string[]): ((path: string) => Step[]) => {
    const pairs = earlier.flatMap((step) => pathsOf(step).map((path) => ({ path, step })));
    const groups = groupBy(pairs, ({ path }) => path);
    return (path) => groups.get(path)?.map(({ step }) => step) ?? [];
  };
  const writtenAt = byPath(writtenPaths);
  const writtenWithin = byPath((step) => writtenPaths(step).flatMap(pathAndParents));
  return (later) =>
    writtenPaths(later)
      .flatMap((path) => [...writtenWithin(path), ...pathAndParents(path).flatMap(writtenAt)])
      .some((step) => buildsOn(later, step, dataDir));
}

/** For two steps of which one writes at or below a path of the other. */
function buildsOn(later: Step, earlier: Step, dataDir: string): boolean {
  if ('relinks' in later || 'relinks' in earlier || isCreation(later) || isCreation(earlier)) return true;
  if (later.file !== earlier.file) return false;
  if (later.type === 'write-text') return earlier.type === 'write-text' && touchSameLines(later, earlier, dataDir);
  if (earlier.type === 'write-text' || sectionOf(later) !== sectionOf(earlier)) return false;
  const keys = new Set(earlier.edits.map(({ key }) => key));
  return later.edits.some(({ key }) => keys.has(key));
}

const sectionOf = (step: Step): string => (step.type === 'set-keys' ? step.section : step.type);

function writtenPaths(step: Step): string[] {
  if ('file' in step) return [step.file];
  return step.type === 'move' ? [step.from, step.to] : [step.to];
}

function touchSameLines(later: WriteTextStep, earlier: WriteTextStep, dataDir: string): boolean {
  const isWholeFile = ({ hashBefore, hashAfter }: WriteTextStep): boolean => hashBefore === null || hashAfter === null;
  if (
    !holdsFacts(earlier, dataDir) &&
    (isWholeFile(earlier) || isWholeFile(later) || later.hashAfter === earlier.hashBefore)
  )
    return true;

  const [first, second] = [changedLinesOf(earlier), changedLinesOf(later)];
  const [added, removed] = [new Set(first.added), new Set(first.removed)];
  return second.removed.some((line) => added.has(line)) || second.added.some((line) => removed.has(line));
}
