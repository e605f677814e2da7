import { isDeepStrictEqual } from 'node:util';
import {
  credentialsIn,
  type EditLock,
  editLockText,
  emptyLockText,
  entriesInLockText,
  entryWithoutCredentials,
  isEmptyLockText,
  markCredentials,
  pristineFile,
  Refusal,
  restoreCredentials,
} from '@skillscope/core';
import { cannotRedo, cannotUndo } from './faults.ts';
import { createFoldersAbove } from './flush.ts';
import { keepPristine } from './install.ts';
import type { WriteContext } from './lock.ts';
import type { PlannedFiles } from './planned-files.ts';
import { ChangedMeanwhile, removeEmptyFolders, removeFile, replaceFile } from './safe-write.ts';
import type { PreparedStep } from './steps.ts';
import { assertReplaceable } from './writable.ts';

export interface EditLockStep extends Omit<EditLock, 'versions'> {
  /** The names as they stood before, so that undo puts a removed entry back in its place. */
  order: string[];
  createdFile: boolean;
  createdFolders: string[];
}

type Edit = EditLock['edits'][number];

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

const isSameEntry = (one: unknown, other: unknown): boolean =>
  isDeepStrictEqual(entryWithoutCredentials(one), entryWithoutCredentials(other));

/** A step's edits with the credentials that the file has now: in that entry, in the step's others, or in any. */
function editsWithCredentials({ edits }: EditLockStep, { entries }: LockText): EditLock['edits'] {
  const others = credentialsIn([...entries.values(), ...edits.map(({ key }) => entries.get(key))]);
  return edits.map((edit) =>
    mapEntries(edit, (entry) => restoreCredentials(entry, credentialsIn(entries.get(edit.key)), others)),
  );
}

const mapEntries = ({ key, from, to }: Edit, map: (entry: unknown) => unknown): Edit =>
  ({ key, ...(from !== undefined && { from: map(from) }), ...(to !== undefined && { to: map(to) }) }) as Edit;

/** Writes the edited file to `files`. */
export function editedLock(
  operation: EditLock,
  files: PlannedFiles,
): { lock: LockText; content: Buffer; createdFolders: string[] } {
  const { file, scope, edits } = operation;
  assertReplaceable(files, file);
  const lock = readLock(operation, files);
  if (edits.some(({ key, from }) => !isDeepStrictEqual(lock.entries.get(key), from))) throw new ChangedMeanwhile(file);

  // The `skills` CLI sorts a project's entries, so that they merge well in git.
  const content = Buffer.from(editLockText(lock.text, edits, (names) => (scope === 'project' ? names.sort() : names)));
  const createdFolders = files.missingFolders(file);
  files.write(file, content);
  return { lock, content, createdFolders };
}

export function prepareEditLock(operation: EditLock, files: PlannedFiles, { dataDir }: WriteContext): PreparedStep {
  const { type, file, scope, edits, versions = [] } = operation;
  const { lock, content, createdFolders } = editedLock(operation, files);
  return {
    step: {
      type,
      file,
      scope,
      edits: edits.map((edit) => mapEntries(edit, markCredentials)),
      order: [...lock.entries.keys()],
      createdFile: !lock.bytes,
      createdFolders,
    },
    perform() {
      try {
        for (const [hash, contents] of versions) keepPristine(pristineFile(dataDir, hash), contents);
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
  const { file, scope, order, createdFile, createdFolders } = step;
  assertReplaceable(files, file);
  const lock = readLock(step, files);
  const { bytes, text, entries } = lock;
  const edits = editsWithCredentials(step, lock);
  const applied = edits.filter(({ key, from }) => !isSameEntry(entries.get(key), from));
  const overwritten = applied.find(({ key, to }) => !isSameEntry(entries.get(key), to));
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
  const { type, file, scope } = step;
  const lock = readLock(step, files);
  const changed = step.edits.find(({ key, from }) => !isSameEntry(lock.entries.get(key), from));
  if (changed) throw cannotRedo(`${changed.key} in ${file} has been changed since`);
  const edits = editsWithCredentials(step, lock).map((edit) => ({ ...edit, from: lock.entries.get(edit.key) }) as Edit);
  return { type, file, scope, edits };
}
