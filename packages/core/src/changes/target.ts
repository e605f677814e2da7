import { MAX_SETTINGS_BYTES } from '../claude-code.ts';
import { baseName, isWithin, relativeInside } from '../files/paths.ts';
import { Refusal } from '../refusal.ts';
import { type LayerFile, writtenFileOf } from '../settings/layers.ts';
import type { WritableLayer } from '../settings/states.ts';
import type { Machine, Snapshot } from '../snapshot/snapshot.ts';
import { LAYER_LABELS } from '../wording/labels.ts';
import type { Intent, KeyEdit, Section, SetKeys } from './change.ts';

/** Local, as in Claude Code's own menu, unless there is no project to be local to. */
export const defaultLayer = (project: string | null, { home }: Machine): WritableLayer =>
  project === null || project === home ? 'user' : 'local';

/** The settings file that an intent writes, once it is known to be safe to write. */
export function targetOf(snapshot: Snapshot, { layer, confirmedPath }: Intent): LayerFile {
  const target = writtenFileOf(snapshot.layers, layer);
  if (!target) {
    throw new Refusal(
      `"${LAYER_LABELS[layer]}" needs a project. Open one, or save for "${LAYER_LABELS.user}" (the user layer).`,
    );
  }
  if (isOffLimits(snapshot, target.real)) {
    throw new Refusal(`${target.real} belongs to Claude Code or to your organisation, so Skillscope never writes it.`);
  }
  if (target.fault) throw refusalOfVoided(target.file, target.fault);
  if (layer !== 'user' && leavesProject(snapshot, target) && confirmedPath !== target.real) {
    throw new Refusal(`${target.file} leads out of the project through a link, to ${target.real}.`, target.real);
  }
  return target;
}

const isOffLimits = ({ readOnlyPaths, layers }: Snapshot, real: string): boolean =>
  baseName(real) === '.claude.json' ||
  readOnlyPaths.some((path) => isWithin(path, real)) ||
  layers.some((other) => other.layer === 'managed' && other.real === real);

function leavesProject({ project, repository, machine }: Snapshot, { file, real }: LayerFile): boolean {
  // A dotfiles repository at home does not make the whole home directory a part of each project in it.
  const checkouts = [repository?.root, repository?.mainCheckout].filter(
    (root) => root && !isWithin(root, machine.home),
  );
  return real !== file && ![project, ...checkouts].some((root) => root && isWithin(root, real));
}

export function refusalOfVoided(file: string, { cause, line }: { cause: string; line?: number }): Refusal {
  const reason = line ? `, because of line ${line}` : '';
  return new Refusal(`Claude Code ignores all of ${file}${reason}: ${cause}. Nothing was written; fix the file first.`);
}

export function setKeys(snapshot: Snapshot, target: LayerFile, section: Section, wanted: KeyEdit[]): SetKeys[] {
  const edits = wanted.filter(({ from, to }) => from !== to);
  if (edits.length === 0) return [];
  const gitExclude = gitExcludeOf(snapshot, target);
  const guards = { maxBytes: MAX_SETTINGS_BYTES, ...(gitExclude && { gitExclude }) };
  return [{ type: 'set-keys', file: target.real, section, edits, ...guards }];
}

/** Names the one real file, since git does not follow links, and undoing one file must not expose another. */
function gitExcludeOf({ repository }: Snapshot, { layer, file, real, gitIgnored }: LayerFile): SetKeys['gitExclude'] {
  if (layer !== 'local' || !repository?.excludeFile || (gitIgnored && real === file)) return undefined;
  const relative = relativeInside(repository.root, real) ?? relativeInside(repository.mainCheckout, real);
  const literal = relative?.replace(/[\\*?[\]]/g, '\\$&').replace(/[\r\n]/g, '?');
  return literal ? { file: repository.excludeFile, pattern: `/${literal}` } : undefined;
}
