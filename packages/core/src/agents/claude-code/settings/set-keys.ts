import type { KeyEdit } from '../../../base/edit-json.ts';
import type { Open } from '../../../base/entry.ts';
import { gitIgnoreOf } from '../../../base/git-ignore.ts';
import { baseName, parentOf, relativeInside } from '../../../base/paths.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Repository } from '../../../base/repository.ts';
import { findRepository } from '../../../base/repository.ts';
import type { Section, SetKeys } from '../../../model/change.ts';
import type { Machine } from '../../../model/machine.ts';
import { LAYER_LABELS, type WritableLayer } from '../../../model/states.ts';
import { MAX_SETTINGS_BYTES } from '../version.ts';
import { type LayerFile, writtenFileOf } from './layers.ts';

interface SettingsFiles {
  layers: LayerFile[];
  repository: Repository | undefined;
}

export function layerFileOf({ layers }: SettingsFiles, layer: WritableLayer): LayerFile {
  const target = writtenFileOf(layers, layer);
  if (!target) {
    throw new Refusal(
      `"${LAYER_LABELS[layer]}" needs a project. Open one, or save for "${LAYER_LABELS.user}" (the user layer).`,
    );
  }
  return target;
}

export function invalidSettingsError(file: string, { cause, line }: { cause: string; line?: number }): Refusal {
  const reason = line ? `, because of line ${line}` : '';
  return new Refusal(`Claude Code ignores all of ${file}${reason}: ${cause}. Fix the file first.`, 'not-written');
}

export function setKeys(files: SettingsFiles, target: LayerFile, section: Section, wanted: KeyEdit[]): SetKeys[] {
  const edits = wanted.filter(({ from, to }) => from !== to);
  if (edits.length === 0) return [];
  const gitExclude = target.layer === 'local' && gitExcludeOf(files.repository, target.real);
  const guards = { maxBytes: MAX_SETTINGS_BYTES, ...(gitExclude && { gitExclude }) };
  return [{ type: 'set-keys', file: target.real, section, edits, ...guards }];
}

/**
 * The pattern matches only this file, so that undoing one change cannot expose another file to git. It uses the real
 * path because git does not follow links.
 */
export function gitExcludeOf(repository: Repository | undefined, real: string): SetKeys['gitExclude'] {
  if (!repository?.excludeFile) return undefined;
  const relative = relativeInside(repository.root, real) ?? relativeInside(repository.mainCheckout, real);
  const literal = relative?.replace(/[\\*?[\]]/g, '\\$&').replace(/[\r\n]/g, '?');
  return literal ? { file: repository.excludeFile, pattern: `/${literal}` } : undefined;
}

/** For a write that is made again from the history, whose file may have been removed since. */
export function withCurrentGuards(open: Open, machine: Machine, operation: SetKeys): SetKeys {
  const { file } = operation;
  const repository = baseName(file) === 'settings.local.json' ? findRepository(open, parentOf(file)) : undefined;
  const gitExclude = !gitIgnoreOf(open, machine, repository)(file) && gitExcludeOf(repository, file);
  return { ...operation, maxBytes: MAX_SETTINGS_BYTES, ...(gitExclude && { gitExclude }) };
}
