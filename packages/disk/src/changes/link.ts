import fs from 'node:fs';
import { type CreateLink, parentOf, resolvePath } from '@skillscope/core';
import { createFolderLink } from '../files/system-calls.ts';
import { errorCode } from '../files/system-paths.ts';
import { cannotRedo, writingTo } from './faults.ts';
import { createFoldersAbove } from './flush.ts';
import type { PlannedFiles } from './planned-files.ts';
import { ChangedMeanwhile, removeEmptyFolders } from './safe-write.ts';
import type { PreparedStep } from './steps.ts';
import { assertFolderWritable } from './writable.ts';

export interface LinkStep extends CreateLink {
  createdFolders: string[];
}

export function prepareLink(operation: CreateLink, files: PlannedFiles): PreparedStep {
  const { file, target } = operation;
  if (files.exists(file)) throw new ChangedMeanwhile(file);
  assertFolderWritable(files, file);
  const createdFolders = files.missingFolders(file);
  files.link(file, target);
  return {
    step: { ...operation, createdFolders },
    perform: () =>
      writingTo(file, () => {
        try {
          if (createdFolders.length > 0) createFoldersAbove(file);
          createFolderLink(target, file);
        } catch (error) {
          removeEmptyFolders(createdFolders);
          throw errorCode(error) === 'EEXIST' ? new ChangedMeanwhile(file) : error;
        }
      }),
  };
}

/** Whatever has taken the link's place since is left alone. */
export function prepareLinkRevert(step: LinkStep, files: PlannedFiles): PreparedStep {
  const { file, target, createdFolders } = step;
  const found = files.linkTargetOf(file);
  const isOurs = found !== undefined && resolvePath(parentOf(file), found) === resolvePath(parentOf(file), target);
  if (isOurs) {
    assertFolderWritable(files, file);
    files.remove(file);
  }
  files.removeEmptyFolders(createdFolders);
  return {
    step,
    perform() {
      if (isOurs && fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink())
        writingTo(file, () => fs.unlinkSync(file));
      removeEmptyFolders(createdFolders);
    },
  };
}

export function redoOfLink({ type, file, target }: LinkStep, files: PlannedFiles): CreateLink {
  if (files.exists(file)) throw cannotRedo(`something else is at ${file} now`);
  return { type, file, target };
}
