import type { LayerFile } from '../../agents/claude-code/settings/layers.ts';
import { invalidSettingsError, layerFileOf } from '../../agents/claude-code/settings/set-keys.ts';
import { gitIgnoreOf } from '../../base/git-ignore.ts';
import type { Note, Operation } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import type { Machine } from '../../model/machine.ts';
import { LAYER_LABELS, type WritableLayer } from '../../model/states.ts';
import { assertMayWrite } from '../guard.ts';
import type { Planner } from '../planner.ts';

/** Defaults to the local layer, like Claude Code's own menu, or to the user layer outside a project. */
export const defaultLayer = (project: string | null, { home }: Machine): WritableLayer =>
  project === null || project === home ? 'user' : 'local';

/** Returns the settings file that an intent writes. Throws if the file is not safe to write. */
export const targetOf = (planner: Planner, layer: WritableLayer): LayerFile =>
  writableLayer(planner, layerFileOf(planner.inventory.snapshot, layer));

export function writableLayer(planner: Planner, target: LayerFile): LayerFile {
  const { file, real, layer, fault } = target;
  // An invalid file is refused below, so the user is not asked to confirm its link first.
  assertMayWrite(planner, { path: file, real, isPersonal: layer === 'user' || fault !== undefined });
  if (fault) throw invalidSettingsError(file, fault);
  return target;
}

/** Rereads git's ignore files: another process's undo may have removed the exclude line before a watcher reports it. */
export function withoutNeedlessExclude({ open, inventory }: Planner, operation: Operation): Operation {
  if (!('gitExclude' in operation)) return operation;
  const { machine, repository } = inventory.snapshot;
  const { gitExclude: _, ...plain } = operation;
  return gitIgnoreOf(open, machine, repository)(operation.file) ? plain : operation;
}

export function outrankedNote(subject: string, higher: LayerFile, intent: IntentOf<'set-state' | 'set-plugin'>): Note {
  const label = LAYER_LABELS[higher.layer];
  const text = `"${label}" also sets ${subject} and ranks higher, so nothing changes here.`;
  if (higher.layer === 'managed' || higher.layer === 'added') return { text };
  return {
    text,
    offer: { label: `Save for "${label}" too`, intent: { ...intent, layer: higher.layer, confirmedPath: undefined } },
  };
}

export const policyNote = (subject: string, policy: LayerFile): Note => ({
  text: `Your organisation sets ${subject} in ${policy.file}, which outranks your settings. Ask its administrator.`,
});
