import { parentOf } from '../../base/paths.ts';
import type { Machine } from '../../model/machine.ts';
import type { AgentSkill } from '../../model/other-agent.ts';
import { compareUnits, type FoundFile, type Root } from '../shared/search.ts';
import { isListed } from '../shared/skills.ts';
import { copilotHome } from './folders.ts';
import type { Listed } from './listing.ts';

/** Neighbours from one source are sorted by name: the start directory, its parents, a home folder, or added folders. */
export function inListOrder(
  all: { skill: AgentSkill; found?: FoundFile }[],
  machine: Machine,
  directories: string[],
): Listed[] {
  const homeFolders = [`${copilotHome(machine)}/skills`, `${machine.home}/.agents/skills`];
  const sourceOf = (root: Root | undefined): [source: string, location: Listed['location']] => {
    if (!root) return ['bundled', 'builtin'];
    const directory = parentOf(parentOf(root.path));
    // The home's shared folder counts as the project's once the climb reaches it.
    if (root.scope === 'project' || (root.path === homeFolders[1] && directories.includes(directory)))
      return [directory === directories[0] ? 'start' : 'parents', 'project'];
    return homeFolders.includes(root.path) ? [root.path, 'user'] : ['added', 'custom'];
  };
  const runs: { source: string; listed: Listed[] }[] = [];
  for (const { skill, found } of all.filter(({ skill }) => isListed(skill))) {
    const [source, location] = sourceOf(found?.root);
    const last = runs.at(-1);
    if (last?.source === source) last.listed.push({ skill, location });
    else runs.push({ source, listed: [{ skill, location }] });
  }
  return runs.flatMap(({ listed }) => listed.sort((left, right) => compareUnits(left.skill.name, right.skill.name)));
}
