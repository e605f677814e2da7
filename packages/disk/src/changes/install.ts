import { createHash } from 'node:crypto';
import fs from 'node:fs';
import {
  type Entry,
  type FileContents,
  hashOfContents,
  type Install,
  type OperationView,
  parentOf,
  pristineFile,
  pristineParts,
  Refusal,
  readContents,
  readPristine,
  viewOf,
  walk,
} from '@skillscope/core';
import { openUncached } from '../files/file-cache.ts';
import { rename } from '../files/system-calls.ts';
import { cannotRedo, cannotUndo, writingTo } from './faults.ts';
import { isByProduct } from './fingerprints.ts';
import { createFoldersAbove } from './flush.ts';
import type { WriteContext } from './lock.ts';
import type { PlannedFiles } from './planned-files.ts';
import { ChangedMeanwhile, removeEmptyFolders } from './safe-write.ts';
import { withStaging } from './staging.ts';
import type { PreparedStep } from './steps.ts';
import { discardTree } from './trees.ts';
import { assertFolderWritable } from './writable.ts';

/** The history holds no file of the skill. Redo takes them from the pristine copy. */
export interface InstallStep extends Omit<Install, 'files'> {
  createdFolders: string[];
  view: OperationView;
}

export function prepareInstall(operation: Install, files: PlannedFiles, context: WriteContext): PreparedStep {
  const { files: contents, ...facts } = operation;
  const { file: folder, keptAs } = facts;
  if (files.exists(folder)) throw new ChangedMeanwhile(folder);
  const outside = [...contents.keys()].find((path) => /^\/|(^|[/\\])\.\.([/\\]|$)/.test(path));
  if (outside !== undefined) throw new Refusal(`${outside} would lie outside ${folder}.`, 'not-written');
  assertFolderWritable(files, folder);

  const createdFolders = files.missingFolders(folder);
  files.install(folder, contents);
  return {
    step: { ...facts, createdFolders, view: viewOf(operation) },
    perform() {
      try {
        keepPristine(pristineFile(context.dataDir, keptAs), contents);
        if (createdFolders.length > 0) createFoldersAbove(folder);
        withStaging(folder, context, (staged) => {
          writeFiles(staged, contents, context);
          rename(staged, folder, () => {
            if (fs.lstatSync(folder, { throwIfNoEntry: false })) throw new ChangedMeanwhile(folder);
          });
        });
      } catch (error) {
        removeEmptyFolders(createdFolders);
        throw error;
      }
    },
  };
}

/** These are not flushed one by one: no original goes, and the source still has them. */
function writeFiles(top: string, contents: FileContents, { keepLock }: WriteContext): void {
  const folders = new Set([top, ...[...contents.keys()].map((path) => parentOf(`${top}/${path}`))]);
  for (const folder of folders) fs.mkdirSync(folder, { recursive: true });
  for (const [path, { bytes, isExecutable }] of contents) {
    keepLock();
    fs.writeFileSync(`${top}/${path}`, bytes, { flag: 'wx', mode: isExecutable ? 0o777 : 0o666 });
  }
}

/** A copy that a crash cuts short is known by its length, and is not used. */
export function keepPristine(file: string, contents: FileContents): void {
  writingTo(file, () => {
    fs.mkdirSync(parentOf(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(file, Buffer.concat(pristineParts(contents)), { mode: 0o600 });
  });
}

/** A folder that something else has removed is no obstacle. One that `mayBeUnfinished` may be another program's. */
export function prepareInstallRevert(
  step: InstallStep,
  files: PlannedFiles,
  context: WriteContext,
  mayBeUnfinished: boolean,
): PreparedStep {
  const { file: folder, hash, createdFolders } = step;
  const isOurs = files.exists(folder) && isAsInstalled(files.open(folder), hash);
  if (isOurs) {
    assertFolderWritable(files, folder);
    files.remove(folder);
  } else if (files.exists(folder) && !mayBeUnfinished) throw cannotUndo(`${folder} has been changed since`);
  files.removeEmptyFolders(createdFolders);
  return {
    step,
    perform() {
      if (isOurs) discardTree(folder, context, (staged) => isAsInstalled(openUncached(staged), hash));
      removeEmptyFolders(createdFolders);
    },
  };
}

function isAsInstalled(folder: Entry, hash: string): boolean {
  if (folder.isLink || folder.type !== 'directory') return false;
  const found = [...walk(folder, { includesToolFolders: true })].filter(
    ({ entry }) => entry.isLink || entry.type !== 'directory',
  );
  // A source can hold a by-product too, such as a .DS_Store.
  return [found, found.filter(({ path }) => !isByProduct(path))].some(
    (visits) =>
      visits.every(({ entry }) => !entry.isLink && entry.type === 'file') &&
      hashOfContents(createHash, readContents(visits.map(({ path, entry }) => [path, entry]))) === hash,
  );
}

export function redoOfInstall(step: InstallStep, files: PlannedFiles, { dataDir }: WriteContext): Install {
  const { type, file, hash, keptAs } = step;
  if (files.exists(file)) throw cannotRedo(`something else is at ${file} now`);
  const contents = readPristine(openUncached, dataDir, keptAs);
  if (!contents || hashOfContents(createHash, contents) !== hash)
    throw cannotRedo(`the copy of ${file} that Skillscope kept is gone. Install it anew instead`);
  return { type, file, files: contents, hash, keptAs };
}
