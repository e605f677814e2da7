import type { SkillFile } from '../agents/claude-code/folders/skill-file.ts';
import type { Snapshot } from '../agents/claude-code/snapshot/snapshot.ts';
import type { Open } from '../base/entry.ts';
import { remoteOf } from '../base/git-config.ts';
import { isTracked } from '../base/git-index.ts';
import { headOf } from '../base/git-refs.ts';
import { isWithin, parentOf } from '../base/paths.ts';
import { findRepository } from '../base/repository.ts';
import type { Provenance } from './pack.ts';
import { shortCommit, shortNameOf, withoutCredentials } from './source-names.ts';

/** Returns a function that finds the clone in which a skill's file really lies. */
export function cloneFinder(open: Open, { machine }: Snapshot): (file: SkillFile) => Provenance | undefined {
  const { home, configDir } = machine;
  // A repository that holds one of these is the user's dotfiles.
  const ownPaths = [home, configDir, `${configDir}/settings.json`].map((path) => open(path).real);
  const known = new Map<string, Provenance | undefined>();
  function cloneAround(folder: string): Provenance | undefined {
    if (!known.has(folder)) {
      const isRoot = open(folder).child('.git').type !== 'missing';
      const parent = parentOf(folder);
      const isOwn = ownPaths.some((path) => isWithin(folder, path));
      known.set(folder, isOwn || parent === folder ? undefined : isRoot ? cloneAt(open, folder) : cloneAround(parent));
    }
    return known.get(folder);
  }

  return ({ real, origin }) => {
    const clone = cloneAround(parentOf(real));
    if (!clone?.root) return undefined;
    const holds = (path: string): boolean => isWithin(clone.root ?? '', open(path).real);
    if (origin.scope === 'plugin') return holds(parentOf(parentOf(origin.directory))) ? undefined : clone;
    const claudeDir = origin.scope === 'personal' ? configDir : `${origin.directory}/.claude`;
    if (holds(parentOf(claudeDir)) || holds(claudeDir)) return undefined;
    // Where the clone is the skills folder itself, the user's own skills lie in it too.
    return holds(`${claudeDir}/skills`) && !isTracked(open, real) ? undefined : clone;
  };
}

/** A repository without a remote came from nowhere, so it is the user's own. */
function cloneAt(open: Open, root: string): Provenance | undefined {
  const repository = findRepository(open, root);
  const remote = repository && remoteOf(open, repository);
  if (!remote) return undefined;
  const source = withoutCredentials(remote.url);
  const { branch, commit } = headOf(open, repository);
  const version = [branch, commit && shortCommit(commit)].filter(Boolean).join(' ') || null;
  return { kind: 'clone', name: shortNameOf(source), source, version, root };
}
