import { isDeepStrictEqual } from 'node:util';
import {
  applySplices,
  editSection,
  invalidSettingsError,
  invertSplices,
  type KeyEdit,
  parseSettings,
  Refusal,
  recordOf,
  removeSection,
  type SetKeys,
  type Splice,
  settingsEncoding,
} from '@skillscope/core';
import { cannotRedo, cannotUndo } from './faults.ts';
import { createFoldersAbove } from './flush.ts';
import { addExclusion, type Exclusion, prepareExclusion, removeExclusion } from './git-exclude.ts';
import { PlannedFiles } from './planned-files.ts';
import { ChangedMeanwhile, hashOf, removeEmptyFolders, removeFile, replaceFile } from './safe-write.ts';
import { assertReplaceable } from './writable.ts';

/** What the undo of a write to any agent's settings needs, besides the edits. */
export interface SettingsStep {
  file: string;
  section?: string;
  hashAfter: string;
  createdSection: boolean;
  createdFile: boolean;
  createdFolders: string[];
  exclusion?: Exclusion;
}

export interface SetKeysStep extends Omit<SetKeys, 'gitExclude' | 'maxBytes'>, Omit<SettingsStep, 'section'> {
  /** While the file still has `hashAfter`, undoing these restores its exact bytes. */
  splices: Splice[];
}

export function prepareSetKeys(
  { gitExclude, maxBytes = Infinity, ...operation }: SetKeys,
  files = new PlannedFiles(),
): {
  step: SetKeysStep;
  content: Buffer;
  perform(): void;
} {
  const { file, section, edits } = operation;
  assertReplaceable(files, file);
  const { bytes, text, encode } = readSettingsText(file, files);
  const values = valuesIn(file, text, section);
  if (edits.some(({ key, from }) => !isDeepStrictEqual(values.get(key), from))) throw new ChangedMeanwhile(file);

  const splices = splicesFor(text, section, edits);
  const after = applySplices(text, splices);
  assertHolds(file, after, section, edits);
  const content = encode(after);
  if (content.length > maxBytes) {
    throw new Refusal(`${file} would grow so large that Claude Code would ignore it.`, 'not-written');
  }

  const createdFolders = files.missingFolders(file);
  files.write(file, content);
  const exclusion = !bytes && gitExclude ? prepareExclusion(files, gitExclude) : undefined;
  const step: SetKeysStep = {
    ...operation,
    splices,
    hashAfter: hashOf(after),
    createdSection: section !== 'top-level' && section !== 'hooks' && !Object.hasOwn(objectIn(text), section),
    createdFile: !bytes,
    createdFolders,
    ...(exclusion && { exclusion }),
  };
  return { step, content, perform: () => writeSettings(step, bytes, content) };
}

export function writeSettings(step: SettingsStep, bytes: Buffer | undefined, content: Buffer): void {
  try {
    if (step.exclusion) addExclusion(step.exclusion);
    createFoldersAbove(step.file);
    replaceFile(step.file, bytes, content);
  } catch (error) {
    removeCreatedExtras(step);
    throw error;
  }
}

/** Works out how to take a step back, keeping what others did since. Refuses, before any write, where it cannot. */
export function prepareSetKeysRevert(step: SetKeysStep, files = new PlannedFiles()): () => void {
  const { file, splices, hashAfter, createdFile } = step;
  assertReplaceable(files, file);
  const { bytes, text, encode } = readSettingsText(file, files);
  const before = hashOf(text) === hashAfter ? applySplices(text, invertSplices(splices)) : revertKeys(text, step);
  const isGone = createdFile && (!bytes || before !== text) && Object.keys(objectIn(before)).length === 0;
  files.store(file, isGone ? undefined : encode(before));
  if (isGone) files.removeEmptyFolders(step.createdFolders);

  return () => {
    if (isGone) {
      if (bytes) removeFile(file, bytes);
      removeCreatedExtras(step);
    } else if (before !== text) {
      // The undo of an earlier change may have removed the file, for being empty.
      if (!bytes && step.exclusion) addExclusion(step.exclusion);
      createFoldersAbove(file);
      replaceFile(file, bytes, encode(before));
    }
  };
}

/** The operation that makes an undone step again. */
export function redoOfSetKeys({ type, file, section, edits }: SetKeysStep, files: PlannedFiles): SetKeys {
  const values = valuesIn(file, readSettingsText(file, files).text, section);
  const changed = edits.find(({ key, from }) => !isDeepStrictEqual(values.get(key), from));
  if (changed) throw cannotRedo(`${changed.key} in ${file} has been changed since`);
  return { type, file, section, edits };
}

export function removeCreatedExtras({ createdFolders, exclusion }: SettingsStep): void {
  removeEmptyFolders(createdFolders);
  if (exclusion) removeExclusion(exclusion);
}

/** Hands the file, the section and the exclude line that an undone step created to a later step that needs them. */
export function takeOverFileCleanup<Later extends SettingsStep>(later: Later, undone: SettingsStep): Later {
  if (later.file !== undone.file) return later;
  return {
    ...(undone.exclusion && { exclusion: undone.exclusion }),
    ...later,
    createdFile: later.createdFile || undone.createdFile,
    createdSection: later.createdSection || (later.section === undone.section && undone.createdSection),
  };
}

function revertKeys(text: string, { file, section, edits, createdSection, createdFile }: SetKeysStep): string {
  const values = valuesIn(file, text, section);
  const applied = edits.filter(({ key, from }) => !isDeepStrictEqual(values.get(key), from));
  const overwritten = applied.find(({ key, to }) => !isDeepStrictEqual(values.get(key), to));
  if (overwritten) throw cannotUndo(`${overwritten.key} in ${file} has been changed again since`);
  if (applied.length === 0) return text;
  if (isBlank(text) && !createdFile) throw cannotUndo(`${file} has been emptied or removed since`);

  const reversed = applied.map(({ key, from }) => ({ key, to: from }));
  const reverted = applySplices(text, splicesFor(text, section, reversed));
  assertHolds(file, reverted, section, reversed);
  const isLeftEmpty = createdSection && valuesIn(file, reverted, section).size === 0;
  return isLeftEmpty ? applySplices(reverted, removeSection(reverted, section)) : reverted;
}

export function readSettingsText(
  file: string,
  files: PlannedFiles,
): { bytes: Buffer | undefined; text: string; encode(text: string): Buffer } {
  const bytes = files.read(file);
  const encoding = bytes ? settingsEncoding(bytes) : 'utf-8';
  const text = bytes?.toString(encoding) ?? '';
  const encode = (content: string): Buffer => Buffer.from(content, encoding);
  if (bytes && !encode(text).equals(bytes)) {
    throw new Refusal(
      `${file} holds bytes that are not valid ${encoding.toUpperCase()}, which a write would alter. Save it as UTF-8 first.`,
    );
  }
  return { bytes, text, encode };
}

function valuesIn(file: string, text: string, section: SetKeys['section']): Map<string, unknown> {
  const { values, fault } = parseSettings(text);
  if (fault) throw invalidSettingsError(file, fault);
  return section === 'top-level' ? new Map(Object.entries(values.plain)) : values[section];
}

/** The last guard: Claude Code must read from the new text exactly what was meant. */
function assertHolds(file: string, text: string, section: SetKeys['section'], edits: KeyEdit[]): void {
  const values = valuesIn(file, text, section);
  const wrong = edits.find(({ key, to }) => !isDeepStrictEqual(values.get(key), to));
  if (wrong) throw new Refusal(`Claude Code would not read the key ${wrong.key} from ${file}.`, 'not-written');
}

function splicesFor(text: string, section: SetKeys['section'], edits: KeyEdit[]): Splice[] {
  if (!isBlank(text)) return editSection(text, section, edits);
  const inserted = applySplices('{}\n', editSection('{}\n', section, edits));
  return [{ offset: text.length, removed: '', inserted }];
}

const isBlank = (text: string): boolean => text.trim() === '';
const objectIn = (text: string): Record<string, unknown> => recordOf(isBlank(text) ? {} : JSON.parse(text.trim()));
