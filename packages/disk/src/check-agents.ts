import {
  type AgentId,
  baseName,
  type Finding,
  groupBy,
  type Inventory,
  type Open,
  type OtherAgent,
  type OtherInventory,
  PredictedAgent,
  parentOf,
  RULES_FOR_ANY_AGENT,
  RULES_FOR_OTHER_AGENTS,
} from '@skillscope/core';
import type { CheckTarget } from './check-target.ts';
import { type Files, PreviewFiles } from './files/preview-files.ts';
import { predictAgents } from './load-agents.ts';
import { scenarioOf } from './request.ts';
import type { Workspace } from './workspace.ts';

export interface AgentChoice {
  /** What `loadAgents` gave. */
  agents?: OtherAgent[];
  /** The agents that the user named. */
  asked?: AgentId[] | undefined;
  /** Leaves out the user's own skills, settings, variables, dismissals and agents. */
  isIsolated?: boolean | undefined;
}

/** The agents that a check covers. Those that are named get a folder's skills as if they were installed. */
export function agentsToCheck(
  workspace: Workspace,
  target: CheckTarget,
  inventory: Inventory,
  { agents = [], asked = [], isIsolated }: AgentChoice,
  files: Files = workspace.files,
): PredictedAgent[] {
  const installed = isIsolated ? [] : predictAgents(workspace, target.request, agents, files.open);
  if (target.path === undefined && !isIsolated) return installed;

  const skillFiles = inventory.skills.flatMap(({ file }) => (file && target.holds(file) ? file : []));
  const scenario = scenarioOf(workspace.files.open, target.request);
  const nowhere = `${workspace.dataDir}/nowhere`;
  const asIfInstalled = (agent: OtherAgent): PredictedAgent => {
    const predict = (): OtherInventory => {
      const { homes, open } = installIn(nowhere, skillFiles, files);
      const skillsIn = (home: string, project: string | null): OtherInventory['skills'] =>
        agent.inventory(open, { ...workspace.machine, home, env: {} }, { ...scenario, project }).skills;
      // The project is read too, for its commands. A later entry for a file replaces an earlier one.
      const skills = [...skillsIn(nowhere, scenario.project), ...homes.flatMap((home) => skillsIn(home, null))];
      return { skills, listing: [], budget: null, searched: [], problems: [] };
    };
    return new PredictedAgent(
      { ...agent, isFound: () => false, inventory: predict },
      files.open,
      workspace.machine,
      scenario,
    );
  };
  return [
    ...installed.filter(({ column }) => !asked.includes(column.id)),
    ...agents.filter(({ id }) => asked.includes(id)).map(asIfInstalled),
  ];
}

/** Links each skill's folder into `.agents/skills` of an empty home, in memory. Folders of one name get a home each. */
function installIn(root: string, skillFiles: string[], files: Files): { homes: string[]; open: Open } {
  const preview = new PreviewFiles(files);
  const folders = new Set(skillFiles.filter((file) => /\/skill\.md$/i.test(file)).map(parentOf));
  const homes = new Set<string>();
  for (const [name, same] of groupBy(folders, baseName)) {
    for (const [index, folder] of same.entries()) {
      homes.add(`${root}/${index}`);
      preview.link(`${root}/${index}/.agents/skills/${name}`, folder);
    }
  }
  return { homes: [...homes], open: preview.open };
}

/** Naming agents narrows a check to the findings about them. */
export const isAbout =
  (asked: AgentId[] | undefined) =>
  ({ rule, subject }: Finding): boolean => {
    if (!asked) return true;
    const about = RULES_FOR_OTHER_AGENTS.includes(rule) ? subject.split(':')[0] : 'claude';
    return RULES_FOR_ANY_AGENT.includes(rule) || asked.some((id) => id === about);
  };
