import { claudeCode } from '../../agents/claude-code/agent.ts';
import { otherProjectsOf, type Snapshot } from '../../agents/claude-code/snapshot/snapshot.ts';
import { OTHER_AGENTS_FOLDERS } from '../../agents/other-folders.ts';
import type { Entry, Open } from '../../base/entry.ts';
import { isWithin, joinPath, pathAndParents, resolvePath } from '../../base/paths.ts';
import { findRepository } from '../../base/repository.ts';
import { type Visit, walk } from '../../base/walk.ts';

/** Codex searches this deep for skills. */
const MAX_DEPTH = 6;

/** Lists everything in the skill folders of every agent, in the home and in every known project. */
export function entriesOfAllAgents(open: Open, snapshot: Snapshot): Entry[] {
  const visited = new Set<string>();
  const isNew = ({ real }: Entry): boolean => !visited.has(real) && Boolean(visited.add(real));
  // Links inside a skill are not followed, because they could lead to a very large tree.
  const enters = ({ entry, depth }: Visit): boolean =>
    depth < MAX_DEPTH && !(entry.isLink && depth > 1) && isNew(entry);

  return [...new Set(foldersOfAllAgents(open, snapshot))]
    .map((folder) => open(folder))
    .flatMap((top) => [top, ...(isNew(top) ? Array.from(walk(top, { enters }), ({ entry }) => entry) : [])]);
}

function foldersOfAllAgents(open: Open, snapshot: Snapshot): string[] {
  const { machine } = snapshot;
  const others = otherProjectsOf(open, snapshot);
  const directories = new Set([
    ...[...snapshot.skills, ...snapshot.nested].map(({ origin }) => origin.directory),
    ...[snapshot, ...others].flatMap(({ project }) => (project === null ? [] : upToRepository(open, project))),
  ]);
  return [
    ...snapshot.searched.filter((folder) => /\/(skills|commands)$/.test(folder)),
    ...others.flatMap((scenario) => claudeCode.folders(open, machine, scenario)),
    ...OTHER_AGENTS_FOLDERS.flatMap(({ personal, project }) => [
      // The default folders count too, because a variable may be set in only some of the user's shells.
      ...[...personal(machine), ...personal({ ...machine, env: {} })].map((folder) =>
        resolvePath(snapshot.project ?? machine.home, folder),
      ),
      ...[...directories].flatMap((directory) => project.map((folder) => joinPath(directory, folder))),
    ]),
  ];
}

function upToRepository(open: Open, project: string): string[] {
  const root = findRepository(open, project)?.root ?? project;
  return pathAndParents(project).filter((directory) => isWithin(root, directory));
}
