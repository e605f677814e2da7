import { isWithin } from '../files/paths.ts';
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
  if (target.fault) throw refusalOfVoided(target.file, target.fault);
  if (snapshot.readOnlyPaths.some((path) => isWithin(path, target.real))) {
    throw new Refusal(`${target.real} belongs to Claude Code or to your organisation, so Skillscope never writes it.`);
  }
  const { project, repository } = snapshot;
  const isInside = [project, repository?.root, repository?.mainCheckout].some(
    (root) => root && isWithin(root, target.real),
  );
  if (layer !== 'user' && !isInside && confirmedPath !== target.real) {
    throw new Refusal(`${target.file} leads out of the project through a link, to ${target.real}.`, target.real);
  }
  return target;
}

export function refusalOfVoided(file: string, { cause, line }: { cause: string; line?: number }): Refusal {
  const place = line ? `${file}, line ${line},` : file;
  return new Refusal(
    `Claude Code ignores all of ${place} because of this: ${cause}. Nothing was written; fix the file first.`,
  );
}

export function setKeys(snapshot: Snapshot, target: LayerFile, section: Section, wanted: KeyEdit[]): SetKeys[] {
  const edits = wanted.filter(({ from, to }) => from !== to);
  if (edits.length === 0) return [];
  const excludeFile = target.layer === 'local' && !target.gitIgnored ? snapshot.repository?.excludeFile : undefined;
  const gitExclude = excludeFile && { gitExclude: { file: excludeFile, pattern: '**/.claude/settings.local.json' } };
  return [{ type: 'set-keys', file: target.real, section, edits, ...gitExclude }];
}
