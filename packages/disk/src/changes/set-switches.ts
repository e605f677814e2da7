import {
  applySplices,
  editSwitches,
  invertSplices,
  type SetSwitches,
  type Splice,
  switchesIn,
  tidySwitches,
} from '@skillscope/core';
import { cannotRedo, cannotUndo } from './faults.ts';
import { prepareExclusion } from './git-exclude.ts';
import type { PlannedFiles } from './planned-files.ts';
import { ChangedMeanwhile, hashOf, removeFile, replaceFile } from './safe-write.ts';
import { readSettingsText, removeCreatedExtras, type SettingsStep, writeSettings } from './set-keys.ts';
import type { PreparedStep } from './steps.ts';
import { assertReplaceable } from './writable.ts';

export interface SetSwitchesStep extends SetSwitches, SettingsStep {
  /** While the file still has `hashAfter`, undoing these, the last first, restores its exact bytes. */
  rounds: Splice[][];
}

function changedKey(operation: SetSwitches, text: string): string | undefined {
  const entries = switchesIn(operation, text);
  return operation.edits.find(({ key, from }) => entries.get(key) !== from)?.key;
}

export function prepareSetSwitches(operation: SetSwitches, files: PlannedFiles): PreparedStep & { content: Buffer } {
  const { file, edits, gitExclude } = operation;
  assertReplaceable(files, file);
  const { bytes, text, encode } = readSettingsText(file, files);
  if (changedKey(operation, text) !== undefined) throw new ChangedMeanwhile(file);

  const { text: after, rounds } = editSwitches(operation, text, edits, 'to');
  const content = encode(after);
  const createdFolders = files.missingFolders(file);
  files.write(file, content);
  const exclusion = !bytes && gitExclude ? prepareExclusion(files, gitExclude) : undefined;
  const step: SetSwitchesStep = {
    ...operation,
    rounds,
    hashAfter: hashOf(after),
    createdSection: switchesIn(operation, text).size === 0 && tidySwitches(operation, text) === text,
    createdFile: !bytes,
    createdFolders,
    ...(exclusion && { exclusion }),
  };
  return { step, content, perform: () => writeSettings(step, bytes, content) };
}

/** Works out how to take a step back, keeping what others did since. Refuses, before any write, where it cannot. */
export function prepareSetSwitchesRevert(step: SetSwitchesStep, files: PlannedFiles): PreparedStep {
  const { file, rounds, hashAfter, createdFile, createdSection } = step;
  assertReplaceable(files, file);
  const { bytes, text, encode } = readSettingsText(file, files);
  const reverted =
    hashOf(text) === hashAfter ? rounds.map(invertSplices).reduceRight(applySplices, text) : revertEdits(step, text);
  const before = createdSection && reverted !== text ? tidySwitches(step, reverted) : reverted;
  const isGone = !bytes || (createdFile && before !== text && /^\s*(\{\s*\}\s*)?$/.test(before));
  files.store(file, isGone ? undefined : encode(before));
  if (isGone) files.removeEmptyFolders(step.createdFolders);
  return {
    step,
    perform() {
      if (isGone) {
        if (bytes) removeFile(file, bytes);
        removeCreatedExtras(step);
      } else if (before !== text) replaceFile(file, bytes, encode(before));
    },
  };
}

function revertEdits(step: SetSwitchesStep, text: string): string {
  const entries = switchesIn(step, text);
  const keys = [...entries.keys()];
  const applied = step.edits.filter(
    ({ key, from, wasBefore }) =>
      entries.get(key) !== from || (wasBefore !== undefined && keys.indexOf(wasBefore) < keys.indexOf(key)),
  );
  const overwritten = applied.find(({ key, to }) => entries.get(key) !== to);
  if (overwritten) throw cannotUndo(`${overwritten.key} in ${step.file} has been changed again since`);
  if (applied.length > 0 && text === '') throw cannotUndo(`${step.file} has been emptied or removed since`);
  return editSwitches(step, text, applied, 'from').text;
}

export function redoOfSetSwitches(step: SetSwitchesStep, files: PlannedFiles): SetSwitches {
  const { type, agent, file, edits, gitExclude, project } = step;
  if (project && files.open(project).type === 'missing') throw cannotRedo(`${project} has moved or is gone`);
  const changed = changedKey(step, readSettingsText(file, files).text);
  if (changed !== undefined) throw cannotRedo(`${changed} in ${file} has been changed since`);
  return { type, agent, file, edits, ...(project && { project }), ...(gitExclude && { gitExclude }) };
}
