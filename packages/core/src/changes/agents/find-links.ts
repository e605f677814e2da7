// Finds the fewest links by which agents load some skills, by trying each folder on the files as they would be.
import { claudeCode } from '../../agents/claude-code/agent.ts';
import { isLoaded } from '../../agents/shared/skills.ts';
import { groupBy } from '../../base/collections.ts';
import { isWithin, joinPath, parentOf } from '../../base/paths.ts';
import { AGENT_IDS, AGENT_LABELS, type AgentId } from '../../model/agent-ids.ts';
import type { CreateLink, Note, Operation } from '../../model/change.ts';
import type { AgentSkill } from '../../model/other-agent.ts';
import { assertMayChangeFolder } from '../guard.ts';
import { linkTo } from '../packs/install-files.ts';
import type { Planner } from '../planner.ts';
import { forecastAfter, otherAgentOf, othersInUse, scenarioIn, titleOf, whyNotLoaded } from './forecast.ts';

interface Shared {
  /** The name that its links get. */
  name: string;
  /** The real path of its SKILL.md, and the folder that its links lead to. */
  real: string;
  target: string;
}

export interface Sharing {
  skills: Shared[];
  agents: AgentId[];
  /** The project's directories that may get a link, the better one first. Null for personal skills. */
  directories: string[] | null;
  /** What the change does before it links. */
  earlier: Operation[];
}

/** What came of linking a skill into one folder. */
interface Trial {
  path: string;
  link: CreateLink;
  /** How many agents read the folder, whether the user has them or not. */
  reach: number;
  serves: AgentId[];
  /** Why it does not work, for each agent that reads the folder and is not served. */
  obstacles: Map<AgentId, string>;
}

const OWN_FOLDER = /\/(\.(claude|agents|codex|gemini|copilot|github|cursor|opencode)|opencode)\/skills$/;

export function findLinks(
  planner: Planner,
  sharing: Sharing,
): { links: CreateLink[]; notes: Note[]; unserved: AgentId[] } {
  const { skills, agents, earlier } = sharing;
  if (agents.length === 0) return { links: [], notes: [], unserved: [] };
  const before = lookUp(planner, earlier);
  const lacking = (skill: Shared): AgentId[] =>
    agents.filter((agent) => (before(agent, skill).own?.status ?? 'skipped') === 'skipped');
  const missing = skills.filter((skill) => lacking(skill).length > 0);
  const folders = missing.length > 0 ? [...foldersFor(planner, sharing)] : [];
  const trials = folders.map(([folder, readers]) =>
    tryFolder(planner, { ...sharing, skills: missing }, folder, readers),
  );

  const result: ReturnType<typeof findLinks> = { links: [], notes: [], unserved: [] };
  for (const skill of skills) {
    const own = trials.flatMap((bySkill) => bySkill.get(skill) ?? []);
    const chosen = fewest(own, lacking(skill));
    for (const { path } of chosen) assertMayChangeFolder(planner, path, sharing.directories === null);
    result.links.push(...chosen.map(({ link }) => link));
    for (const agent of agents) {
      const reached = before(agent, skill).own;
      if (chosen.some(({ serves }) => serves.includes(agent))) continue;
      if (reached && (isLoaded(reached) || reached.status === 'off')) continue;
      // The preview says so of a skill that arrives with this change.
      if (reached?.status === 'skipped' && planner.open(skill.real).type === 'missing') continue;
      const obstacle = reached
        ? `It finds the file already. ${whyNotLoaded(reached)}`
        : own
            .toSorted((a, b) => a.reach - b.reach)
            .find(({ obstacles }) => obstacles.has(agent))
            ?.obstacles.get(agent);
      const cause = obstacle ?? 'It reads no folder that could hold the link.';
      result.notes.push({ text: `A link would not make ${titleOf(agent)} load ${skill.name}. ${cause}` });
      result.unserved.push(agent);
    }
  }
  return result;
}

/** Returns what an agent makes of a file after some operations, and another file of the same name that it has. */
function lookUp(
  planner: Planner,
  operations: Operation[],
): (agent: AgentId, skill: Shared) => { own?: AgentSkill | undefined; rival?: AgentSkill | undefined } {
  const forecast = forecastAfter(planner, operations);
  const indexes = new Map<AgentId, Record<'byFile' | 'byName', Map<string | null, AgentSkill[]>>>();
  return (agent, { real }) => {
    const index = indexes.get(agent) ?? {
      byFile: groupBy(forecast(agent), (skill) => skill.real),
      byName: groupBy(forecast(agent), (skill): string | null => skill.name),
    };
    indexes.set(agent, index);
    const own = index.byFile.get(real)?.find(isLoaded) ?? index.byFile.get(real)?.[0];
    const namesakes = own && own.status !== 'skipped' ? index.byName.get(own.name) : [];
    return { own, rival: namesakes?.find((it) => it.real !== null && it.real !== real && it.status !== 'skipped') };
  };
}

/** Maps each folder that could hold a link to the agents that read it. */
function foldersFor({ open, inventory }: Planner, { agents, directories }: Sharing): Map<string, AgentId[]> {
  const { machine } = inventory.snapshot;
  const scenario = { ...scenarioIn(inventory), ...(directories === null && { project: null }) };
  const readBy = (id: AgentId): string[] => (otherAgentOf(id) ?? claudeCode).folders(open, machine, scenario);
  const moved = [machine.configDir, machine.env.CODEX_HOME, machine.env.COPILOT_HOME].map((it) => `${it}/skills`);
  const isOwn = (folder: string): boolean =>
    directories === null
      ? moved.includes(folder) || (OWN_FOLDER.test(folder) && !isWithin(machine.managedDir, folder))
      : OWN_FOLDER.test(folder) && directories.includes(parentOf(parentOf(folder)));
  const rank = (folder: string): number => directories?.indexOf(parentOf(parentOf(folder))) ?? 0;
  const folders = [...new Set(agents.flatMap(readBy).filter(isOwn))].sort((a, b) => rank(a) - rank(b));
  const reals = new Map(AGENT_IDS.map((id) => [id, readBy(id).map((folder) => open(folder).real)]));
  return new Map(
    folders.map((folder) => [folder, AGENT_IDS.filter((id) => reals.get(id)?.includes(open(folder).real))]),
  );
}

function tryFolder(planner: Planner, sharing: Sharing, folder: string, readers: AgentId[]): Map<Shared, Trial> {
  const { skills, agents, earlier } = sharing;
  const entry = planner.openAfter(earlier)(folder);
  const taken = new Set((entry.list().value ?? []).map(({ name }) => name.toLowerCase()));
  const isFree = ({ name, target }: Shared): boolean =>
    ['directory', 'missing'].includes(entry.type) && !taken.has(name.toLowerCase()) && !isWithin(target, entry.real);
  const linkOf = ({ name, target }: Shared): CreateLink => linkTo(target, joinPath(entry.real, name));
  const [before, after] = [
    lookUp(planner, earlier),
    lookUp(planner, [...earlier, ...skills.filter(isFree).map(linkOf)]),
  ];
  const inUse = ['claude', ...othersInUse(planner.open, planner.inventory, agents)];
  const asked = agents.filter((agent) => readers.includes(agent));

  const obstacleFor = (skill: Shared, agent: AgentId): string | undefined => {
    if (!isFree(skill))
      return `${joinPath(folder, skill.name)} is taken. Keep one copy and link the rest, or rename one.`;
    const { own } = after(agent, skill);
    if (!own) return `It would not find the skill in ${folder}.`;
    if (own.status === 'skipped') return `It would skip the skill. ${whyNotLoaded(own)}`;
    for (const reader of new Set([agent, ...readers.filter((id) => inUse.includes(id))])) {
      const { rival } = after(reader, skill);
      if (rival && !before(reader, skill).rival)
        return `${reader === agent ? 'It' : AGENT_LABELS[reader]} has another skill called ${rival.name}, ${rival.file}, and would get two. Keep one copy and link the rest, or rename one.`;
    }
    return undefined;
  };
  return new Map(
    skills.map((skill) => {
      const obstacles = new Map<AgentId, string>();
      for (const agent of asked) {
        const obstacle = obstacleFor(skill, agent);
        if (obstacle) obstacles.set(agent, obstacle);
      }
      const serves = asked.filter((agent) => !obstacles.has(agent));
      return [
        skill,
        { path: joinPath(folder, skill.name), link: linkOf(skill), reach: readers.length, serves, obstacles },
      ];
    }),
  );
}

/** The smallest set that serves every agent that can be served, and of those the one that the fewest others read. */
function fewest(trials: Trial[], [agent, ...others]: AgentId[]): Trial[] {
  if (agent === undefined) return [];
  const reach = (set: Trial[]): number => set.reduce((total, trial) => total + trial.reach, 0);
  const sets = trials
    .filter(({ serves }) => serves.includes(agent))
    .map((trial) => [
      trial,
      ...fewest(
        trials,
        others.filter((other) => !trial.serves.includes(other)),
      ),
    ]);
  return sets.sort((a, b) => a.length - b.length || reach(a) - reach(b))[0] ?? fewest(trials, others);
}
