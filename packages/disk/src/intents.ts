// Plans the change for an intent on the workspace's inventory, then previews it or passes it to the writer.

import {
  type Change,
  type ChangeEntry,
  type Intent,
  type Inventory,
  nameEffects,
  type Open,
  type Operation,
  type OperationView,
  type Preview,
  pathsOf,
  plan,
  previewChange,
  Refusal,
  usersPathsOf,
  viewOf,
  withCurrentGuards,
} from '@skillscope/core';
import { previewFilesOf } from './changes/preview-files-of.ts';
import { hashOf } from './changes/safe-write.ts';
import type { FileCache } from './files/file-cache.ts';
import { openUncached } from './files/file-cache.ts';
import { pruneKept } from './packs/prune-kept.ts';
import { type Request, scenarioOf } from './request.ts';
import type { Workspace } from './workspace.ts';
import { plannerFor, writerOf } from './writing.ts';

/** A change that was asked for. `id` is null when nothing was written. */
export interface Outcome extends Pick<Change, 'summary' | 'notes' | 'reload'> {
  id: number | null;
  operations: OperationView[];
}

type FingerprintedPreview = Preview & { fingerprint: string };

interface ChangeOptions {
  /** The fingerprint of the preview that the user agreed to. If the change would now differ, it is refused. */
  previewed?: string | undefined;
  /** The previewed change itself, which spares planning it again unless the files have changed since. */
  planned?: Change | undefined;
  /** Supplies the inventory to plan on, for a caller that caches one. `isStale` asks for a fresh one. */
  current?: (isStale: boolean) => Inventory;
}

/** Returns the change that `intent` would make. Throws any refusal that applying it would raise before writing. */
export const previewOperations = (workspace: Workspace, request: Request, intent: Intent): Outcome =>
  outcomeOf(checkedPlan(workspace, workspace.inventory(request), intent), null);

/** Like `previewOperations`, but also computes the effects of the change. */
export function previewIntent(
  workspace: Workspace,
  request: Request,
  intent: Intent,
  inventory = workspace.inventory(request),
): FingerprintedPreview {
  return lookAhead(workspace, request, intent, inventory).preview;
}

/** A preview, with the change and the files and inventory that would result. */
export function lookAhead(
  workspace: Workspace,
  request: Request,
  intent: Intent,
  inventory: Inventory,
): { preview: FingerprintedPreview; change: Change; after: Inventory; openAfter: Open } {
  const { files } = workspace;
  const change = checkedPlan(workspace, inventory, intent);
  const preview = previewFilesOf(files, change.operations);
  const after = workspace.inventory(request, preview.open);
  const inputs = { scenario: scenarioOf(files.open, request), after, openBefore: files.open, openAfter: preview.open };
  const shown = previewChange(plannerFor(workspace, inventory), change, inputs);
  const fingerprint = fingerprintOf(workspace, change, inventory, after);
  return { preview: { ...shown, fingerprint }, change, after, openAfter: preview.open };
}

export async function applyIntent(
  workspace: Workspace,
  request: Request,
  intent: Intent,
  { previewed, planned: previewedChange, current = keptInventory(workspace, request) }: ChangeOptions = {},
): Promise<Outcome> {
  const { files } = workspace;
  // Load the inventory before taking the lock, because the lock blocks other processes and can expire.
  current(false);
  let attempts = 0;
  const { change, id } = await writerOf(workspace).apply(workspace.realProject(request.project), () => {
    const known = current(false);
    const inventory = hasChanged(files, known, intent) ? current(true) : known;
    if (previewedChange && attempts++ === 0 && inventory === known) return previewedChange;
    const planned = plan(plannerFor(workspace, inventory), intent);
    if (previewed === undefined) return planned;
    const after = workspace.inventory(request, previewFilesOf(files, planned.operations).open);
    if (fingerprintOf(workspace, planned, inventory, after) === previewed) return planned;
    throw new Refusal('Your files have changed since that preview. Look at it again.', 'not-written');
  });
  noteWritten(files, change.operations);
  if (change.operations.some(({ type }) => type === 'install' || type === 'edit-lock')) pruneKept(workspace);
  return outcomeOf(change, id);
}

export async function undoChange(
  workspace: Workspace,
  project: string | null,
  id: number | undefined,
  dryRun = false,
): Promise<ChangeEntry> {
  const entry = await writerOf(workspace).undo(workspace.realProject(project), id, dryRun);
  noteWritten(workspace.files, entry.operations);
  return entry;
}

export async function redoChange(
  workspace: Workspace,
  project: string | null,
  id: number | undefined,
  dryRun = false,
): Promise<ChangeEntry> {
  const { machine, files } = workspace;
  const entry = await writerOf(workspace).redo(workspace.realProject(project), id, dryRun, (operation) =>
    withCurrentGuards(openUncached, machine, operation),
  );
  noteWritten(files, entry.operations);
  return entry;
}

function checkedPlan(workspace: Workspace, inventory: Inventory, intent: Intent): Change {
  const change = plan(plannerFor(workspace, inventory), intent);
  writerOf(workspace).assertWritable(change);
  return change;
}

function keptInventory(workspace: Workspace, request: Request): (isStale: boolean) => Inventory {
  let kept: Inventory | undefined;
  return (isStale) => {
    if (isStale || !kept) kept = workspace.inventory(request);
    return kept;
  };
}

/** Checks the disk, since a watcher may not have reported a save yet. A toggle depends only on the settings files. */
function hasChanged(files: FileCache, { snapshot }: Inventory, { type }: Intent): boolean {
  if (type !== 'set-state' && type !== 'set-plugin') return files.recheck();
  // `some` would stop at the first change and leave the later layers stale.
  return snapshot.layers.filter(({ file }) => files.recheckPath(file)).length > 0;
}

/** Each path has its whole folder listed again, so past this many one look at everything is quicker. */
const MAX_PATHS_RECHECKED = 20;

function noteWritten(files: FileCache, operations: (Operation | OperationView)[]): void {
  if (operations.length > MAX_PATHS_RECHECKED || operations.some(({ type }) => type === 'move' || type === 'copy'))
    files.recheck();
  else for (const path of operations.flatMap(pathsOf)) files.recheckPath(path);
}

export const outcomeOf = ({ summary, operations, notes, reload }: Change, id: number | null): Outcome => ({
  id,
  summary,
  operations: operations.map(viewOf),
  notes,
  reload,
});

/** Covers what the preview shows. Skillscope's own records are left out, since they may hold the time. */
function fingerprintOf({ dataDir }: Workspace, { operations }: Change, before: Inventory, after: Inventory): string {
  const shown = operations.map(viewOf).filter((operation) => usersPathsOf(operation, dataDir).length > 0);
  const installed = operations.flatMap((operation) => (operation.type === 'install' ? operation.hash : []));
  return hashOf(JSON.stringify([shown, installed, nameEffects(before, after, [])]));
}
