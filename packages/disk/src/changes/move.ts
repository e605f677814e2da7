import fs from 'node:fs';
import { lineage, type Move, parentOf, Refusal } from '@skillscope/core';
import { assertNoLinkAbove, ChangedMeanwhile, missingFolders, removeEmptyFolders } from './safe-write.ts';
import { copyTree, digestOf, discardTree, isThere, moveTree, retarget } from './trees.ts';

export interface MoveStep extends Move {
  createdFolders: string[];
  /** For a copy: undo removes it only while it still has this digest. */
  digest?: string;
}

export const linksOf = ({ relinks }: Move, top: string): string[] =>
  relinks.map(({ path }) => (path ? `${top}/${path}` : top));

export function prepareMove(operation: Move): { step: MoveStep; perform(): void } {
  const { type, from, to, relinks } = operation;
  if (!isThere(from) || isThere(to)) throw new ChangedMeanwhile(from);
  if (type === 'move') assertMovable(from);
  assertFolderWritable(to);
  const digest = type === 'copy' && digestOf(from, new Map(relinks.map((link) => [link.path, link.to])));
  const step = { ...operation, createdFolders: missingFolders(to), ...(digest && { digest }) };
  return {
    step,
    perform() {
      let hasArrived = false;
      try {
        fs.mkdirSync(parentOf(to), { recursive: true });
        (type === 'copy' ? copyTree : moveTree)(from, to);
        hasArrived = true;
        relink(step, 'forwards');
      } catch (error) {
        if (hasArrived) prepareMoveRevert(step, true)();
        removeEmptyFolders(step.createdFolders);
        throw error;
      }
    },
  };
}

/** A step that `mayBeUnfinished`, as after a crash, is taken back from whatever point it had reached. */
export function prepareMoveRevert(step: MoveStep, mayBeUnfinished: boolean): () => void {
  const { type, from, to, createdFolders } = step;
  const refuse = (why: string): never => {
    throw new Refusal(`Cannot undo: ${why}. Nothing was touched.`);
  };
  if (!isThere(to)) {
    if (!mayBeUnfinished || (type === 'move' && !isThere(from))) refuse(`${to} has been moved or removed since`);
    return () => removeEmptyFolders(createdFolders);
  }

  assertMovable(to);
  const isSurplus = type === 'copy' || isThere(from);
  const original = new Map(step.relinks.map((link) => [link.path, link.from]));
  const equalsOriginal = (): boolean =>
    mayBeUnfinished && isThere(from) && digestOf(to, original) === digestOf(from, original);
  if (isSurplus && !(type === 'copy' && digestOf(to) === step.digest) && !equalsOriginal()) {
    refuse(type === 'copy' ? `the copy ${to} has been changed since` : `something else is at ${from} now`);
  }
  if (!isSurplus) assertFolderWritable(from);

  return () => {
    if (isSurplus) discardTree(to);
    else {
      relink(step, 'backwards');
      fs.mkdirSync(parentOf(from), { recursive: true });
      moveTree(to, from);
    }
    removeEmptyFolders(createdFolders);
  };
}

function relink(step: Move, direction: 'forwards' | 'backwards'): void {
  const links = linksOf(step, step.to);
  for (const [index, { from, to }] of step.relinks.entries()) {
    retarget(links[index] as string, ...((direction === 'forwards' ? [from, to] : [to, from]) as [string, string]));
  }
}

function assertMovable(path: string): void {
  assertFolderWritable(path);
  const stats = fs.lstatSync(path);
  if (stats.isDirectory() && !(stats.mode & 0o200)) throw new Refusal(`${path} is read-only. Nothing was changed.`);
}

/** By its mode, which root's rights would otherwise override. */
function assertFolderWritable(path: string): void {
  assertNoLinkAbove(path);
  const folder = lineage(parentOf(path)).find((candidate) => fs.existsSync(candidate)) ?? path;
  if (!(fs.statSync(folder).mode & 0o200)) throw new Refusal(`${folder} is read-only. Nothing was changed.`);
}
