import { isDeepStrictEqual } from 'node:util';
import {
  type EditLock,
  editLockText,
  emptyLockText,
  entriesInLockText,
  isEmptyLockText,
  Refusal,
} from '@skillscope/core';
import { cannotRedo, cannotUndo } from './faults.ts';
import { createFoldersAbove } from './flush.ts';
import type { PlannedFiles } from './planned-files.ts';
import { ChangedMeanwhile, removeEmptyFolders, removeFile, replaceFile } from './safe-write.ts';
import type { PreparedStep } from './steps.ts';
import { assertReplaceable } from './writable.ts';

export interface EditLockStep extends EditLock {
  /** The names as they stood before, so that undo puts a removed entry back in its place. */
  order: string[];
  createdFile: boolean;
  createdFolders: string[];
}

interface LockText {
  bytes: Buffer | undefined;
  text: string;
  entries: Map<string, unknown>;
}

function readLock({ file, scope }: EditLock, files: PlannedFiles): LockText {
  const bytes = files.read(file);
  const text = bytes?.toString() ?? emptyLockText(scope);
  const entries = entriesInLockText(text);
  if (!entries || (bytes && !bytes.equals(Buffer.from(text))))
    throw new Refusal(`${file} is not a valid lock file in UTF-8. Fix it first.`, 'not-written');
  return { bytes, text, entries };
}

const changedEdit = ({ edits }: EditLock, { entries }: LockText): EditLock['edits'][number] | undefined =>
  edits.find(({ key, from }) => !isDeepStrictEqual(entries.get(key), from));

export function prepareEditLock(operation: EditLock, files: PlannedFiles): PreparedStep & { content: Buffer } {
  const { file, scope, edits } = operation;
  assertReplaceable(files, file);
  const lock = readLock(operation, files);
  if (changedEdit(operation, lock)) throw new ChangedMeanwhile(file);

  // The `skills` CLI sorts a project's entries, so that they merge well in git.
  const content = Buffer.from(editLockText(lock.text, edits, (names) => (scope === 'project' ? names.sort() : names)));
  const createdFolders = files.missingFolders(file);
  files.write(file, content);
  return {
    step: { ...operation, order: [...lock.entries.keys()], createdFile: !lock.bytes, createdFolders },
    content,
    perform() {
      try {
        createFoldersAbove(file);
        replaceFile(file, lock.bytes, content);
      } catch (error) {
        removeEmptyFolders(createdFolders);
        throw error;
      }
    },
  };
}

export function prepareEditLockRevert(step: EditLockStep, files: PlannedFiles): PreparedStep {
  const { file, scope, edits, order, createdFile, createdFolders } = step;
  assertReplaceable(files, file);
  const { bytes, text, entries } = readLock(step, files);
  const applied = edits.filter(({ key, from }) => !isDeepStrictEqual(entries.get(key), from));
  const overwritten = applied.find(({ key, to }) => !isDeepStrictEqual(entries.get(key), to));
  if (overwritten) throw cannotUndo(`${overwritten.key} in ${file} has been changed again since`);

  const former = new Set(order);
  const arrange = (names: string[]): string[] => {
    const newer = names.filter((name) => !former.has(name) && entries.has(name));
    const hasOthers = newer.some((name) => !edits.some(({ key }) => key === name));
    return scope === 'project' && hasOthers ? names.sort() : [...order, ...newer];
  };
  const reversed = applied.map(({ key, from }) => ({ key, to: from }));
  const before = applied.length > 0 ? editLockText(text, reversed, arrange) : text;
  const isGone = (createdFile || !bytes) && isEmptyLockText(before);
  files.store(file, isGone ? undefined : Buffer.from(before));
  files.removeEmptyFolders(createdFolders);
  return {
    step,
    perform() {
      if (isGone) {
        if (bytes) removeFile(file, bytes);
        removeEmptyFolders(createdFolders);
      } else if (before !== text) {
        createFoldersAbove(file);
        replaceFile(file, bytes, Buffer.from(before));
      }
    },
  };
}

export function redoOfEditLock(step: EditLockStep, files: PlannedFiles): EditLock {
  const { type, file, scope, edits } = step;
  const changed = changedEdit(step, readLock(step, files));
  if (changed) throw cannotRedo(`${changed.key} in ${file} has been changed since`);
  return { type, file, scope, edits };
}
