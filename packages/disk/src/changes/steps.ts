import {
  directoryOf,
  type Operation,
  type OperationView,
  pathAndParents,
  type Refusal,
  type SetKeys,
  viewOf,
} from '@skillscope/core';
import { type EditLockStep, prepareEditLock, prepareEditLockRevert, redoOfEditLock } from './edit-lock.ts';
import { cannotRedo, cannotUndo } from './faults.ts';
import { type InstallStep, prepareInstall, prepareInstallRevert, redoOfInstall } from './install.ts';
import { type LinkStep, prepareLink, prepareLinkRevert, redoOfLink } from './link.ts';
import type { WriteContext } from './lock.ts';
import { isLostLink, linksOf, type MoveStep, prepareMove, prepareMoveRevert, redoOfMove } from './move.ts';
import { PlannedFiles } from './planned-files.ts';
import {
  prepareSetKeys,
  prepareSetKeysRevert,
  redoOfSetKeys,
  type SetKeysStep,
  takeOverFileCleanup,
} from './set-keys.ts';
import {
  prepareSetSwitches,
  prepareSetSwitchesRevert,
  redoOfSetSwitches,
  type SetSwitchesStep,
} from './set-switches.ts';
import { removeStaged } from './staging.ts';
import { removeTemporaries } from './temporaries.ts';
import { prepareWriteText, prepareWriteTextRevert, redoOfWriteText, type WriteTextStep } from './write-text.ts';

/** An operation with all that is needed to take it back, and to make it again. */
export type Step = SetKeysStep | SetSwitchesStep | WriteTextStep | MoveStep | InstallStep | LinkStep | EditLockStep;

/** Such a step fills a free path in one go, so the files alone tell whether it was made. */
export const isCreation = (step: Step | undefined): step is InstallStep | LinkStep =>
  step?.type === 'install' || step?.type === 'link';

/** A write that is checked and worked out but not made, so that it can be recorded first. */
export interface PreparedStep {
  step: Step;
  /** Leaves nothing behind if it fails. */
  perform(): void;
}

function prepareStep(operation: Operation, files: PlannedFiles, context: WriteContext): PreparedStep {
  if (operation.type === 'set-keys') return prepareSetKeys(operation, files);
  if (operation.type === 'set-switches') return prepareSetSwitches(operation, files);
  if (operation.type === 'write-text') return prepareWriteText(operation, files, context);
  if (operation.type === 'install') return prepareInstall(operation, files, context);
  if (operation.type === 'link') return prepareLink(operation, files);
  if (operation.type === 'edit-lock') return prepareEditLock(operation, files, context);
  return prepareMove(operation, files, context);
}

/** Checks each operation against the result of those before it. */
export function prepareSteps(operations: Operation[], context: WriteContext): PreparedStep[] {
  const files = new PlannedFiles();
  return operations.map((operation) => prepareStep(operation, files, context));
}

/** Checks that every step can be taken back before any is. The reverts are in the order of the steps. */
export function prepareUndo(steps: Step[], context: WriteContext): PreparedStep[] {
  const files = new PlannedFiles();
  return steps
    .toReversed()
    .map((step) => {
      if (step.type === 'move' && !isLostLink(step, files)) assertProjectIsThere(step.from, files, cannotUndo);
      return prepareRevert(step, files, context, false);
    })
    .reverse();
}

/** `withGuards` adds to a write of settings what depends on the files as they are now. */
export function prepareRedo(
  steps: Step[],
  context: WriteContext,
  withGuards: (operation: SetKeys) => SetKeys,
): PreparedStep[] {
  const files = new PlannedFiles();
  const operationOf = (step: Step): Operation => {
    if (step.type === 'set-keys') return withGuards(redoOfSetKeys(step, files));
    if (step.type === 'set-switches') return redoOfSetSwitches(step, files);
    if (step.type === 'install') return redoOfInstall(step, files, context);
    if (step.type === 'link') return redoOfLink(step, files);
    if (step.type === 'edit-lock') return redoOfEditLock(step, files);
    return step.type === 'write-text' ? redoOfWriteText(step, files, context) : redoOfMove(step, files);
  };
  return steps.flatMap((step) => {
    if (step.type === 'move' && isLostLink(step, files)) return [];
    assertProjectIsThere(destinationOf(step), files, cannotRedo);
    if (isArchiveSlotTaken(step, files))
      throw cannotRedo('a later archiving has taken its place in the archive. Archive the skill anew instead');
    return prepareStep(operationOf(step), files, context);
  });
}

/** Undoing an archiving frees its number in the archive, which the next archiving then gets. */
const isArchiveSlotTaken = (step: Step, files: PlannedFiles): boolean =>
  step.type === 'write-text' &&
  step.hashBefore === null &&
  /\/archive\/\d+\/about\.json$/.test(step.file) &&
  files.exists(step.file);

/** For steps that may be half done. Each is checked only when its turn comes. */
export const rollbacksOf = (steps: Step[], context: WriteContext): PreparedStep[] =>
  steps.map((step) => ({ step, perform: () => rollBack(step, context) }));

/** Takes back whatever part of a step was done before a failure or a crash. */
function rollBack(step: Step, context: WriteContext): void {
  if ('relinks' in step)
    for (const path of [step.from, step.to, ...linksOf(step).map((link) => link.path)]) removeStaged(path, context);
  else if (step.type === 'install') removeStaged(step.file, context);
  else removeTemporaries(step.file);
  if ('exclusion' in step && step.exclusion) removeTemporaries(step.exclusion.file);
  prepareRevert(step, new PlannedFiles(), context, true).perform();
}

function prepareRevert(step: Step, files: PlannedFiles, context: WriteContext, mayBeUnfinished: boolean): PreparedStep {
  if (step.type === 'set-keys') return { step, perform: prepareSetKeysRevert(step, files) };
  if (step.type === 'set-switches') return prepareSetSwitchesRevert(step, files);
  if (step.type === 'write-text') return prepareWriteTextRevert(step, files, context);
  if (step.type === 'install') return prepareInstallRevert(step, files, context, mayBeUnfinished);
  if (step.type === 'link') return prepareLinkRevert(step, files);
  if (step.type === 'edit-lock') return prepareEditLockRevert(step, files);
  return prepareMoveRevert(step, files, context, mayBeUnfinished);
}

/** What an undone step created stays while a later step needs it. That step then takes over the clearing up. */
export function takeOverCleanup(undone: Step[]): (later: Step) => Step {
  const created = new Set(undone.flatMap(({ createdFolders }) => createdFolders));
  const settingsSteps = undone.filter((step) => 'createdSection' in step);
  const lockFiles = undone.flatMap((step) => (step.type === 'edit-lock' && step.createdFile ? step.file : []));
  return (later) => {
    const folders = pathAndParents(destinationOf(later)).filter((folder) => created.has(folder));
    const heir = { ...later, createdFolders: [...new Set([...later.createdFolders, ...folders])] };
    if (heir.type === 'edit-lock' && lockFiles.includes(heir.file)) return { ...heir, createdFile: true };
    return 'createdSection' in heir ? settingsSteps.reduce(takeOverFileCleanup, heir) : heir;
  };
}

const destinationOf = (step: Step): string => ('file' in step ? step.file : step.to);

/** A project that has moved must not be made anew, as an empty folder with one skill or one setting in it. */
function assertProjectIsThere(path: string, files: PlannedFiles, refusal: (why: string) => Refusal): void {
  const project = directoryOf(path);
  if (project !== undefined && files.open(project).type === 'missing') throw refusal(`${project} has moved or is gone`);
}

export function viewOfStep(step: Step): OperationView {
  if ('view' in step) return step.view;
  if (step.type === 'link' || step.type === 'edit-lock' || step.type === 'set-switches') return viewOf(step);
  if (step.type === 'set-keys') return { type: step.type, file: step.file, section: step.section, edits: step.edits };
  return { type: step.type, from: step.from, to: step.to, relinks: step.relinks };
}
