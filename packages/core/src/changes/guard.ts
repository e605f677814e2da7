import { baseName, isWithin } from '../files/paths.ts';
import { Refusal } from '../refusal.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Planner } from './change.ts';

interface Place {
  path: string;
  real: string;
  /** The user's own files may be linked anywhere, such as into a dotfiles folder. A project's are a stranger's. */
  isPersonal: boolean;
}

/** Every path that a plan would write passes through here. */
export function assertMayWrite(
  { inventory: { snapshot }, confirmedPath }: Planner,
  { path, real, isPersonal }: Place,
): void {
  if (isOffLimits(snapshot, real)) {
    throw new Refusal(`${real} belongs to Claude Code or to your organisation, so Skillscope never writes it.`);
  }
  if (isPersonal || real === path || isInProject(snapshot, real)) return;
  if (confirmedPath !== undefined && isWithin(confirmedPath, real)) return;
  throw new Refusal(`${path} leads out of the project through a link, to ${real}.`, real);
}

const isOffLimits = ({ readOnlyPaths, layers }: Snapshot, real: string): boolean =>
  baseName(real) === '.claude.json' ||
  readOnlyPaths.some((path) => isWithin(path, real)) ||
  layers.some((other) => other.layer === 'managed' && other.real === real);

function isInProject({ project, repository, machine }: Snapshot, real: string): boolean {
  // A dotfiles repository at home does not make the whole home directory a part of each project in it.
  const checkouts = [repository?.root, repository?.mainCheckout].filter(
    (root) => root && !isWithin(root, machine.home),
  );
  return [project, ...checkouts].some((root) => root && isWithin(root, real));
}
