import { claudeCode } from '../../agents/claude-code/agent.ts';
import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { OTHER_AGENTS } from '../../agents/other-agents.ts';
import type { Open } from '../../base/entry.ts';
import { AGENT_LABELS, type AgentId } from '../../model/agent-ids.ts';
import type { Operation } from '../../model/change.ts';
import type { Scenario } from '../../model/machine.ts';
import type { AgentSkill, OtherAgent } from '../../model/other-agent.ts';
import { findReason } from '../../model/reasons.ts';
import { claudeSkills } from '../../reports/agents/claude-skills.ts';
import { agentTitle } from '../../reports/agents/statuses.ts';
import { explain } from '../../reports/explain.ts';
import type { Planner } from '../planner.ts';

type Files = Pick<Planner, 'inventory' | 'openAfter'>;

/** The skills that an agent comes across on some state of the files. Each agent's rules run once, when first asked. */
export type Forecast = (agent: AgentId) => AgentSkill[];

export const otherAgentOf = (id: AgentId): OtherAgent | undefined => OTHER_AGENTS.find((agent) => agent.id === id);

export const titleOf = (id: AgentId): string =>
  agentTitle({ label: AGENT_LABELS[id], isMeasured: otherAgentOf(id)?.isMeasured ?? true });

export const scenarioIn = ({ snapshot: { project } }: Inventory): Scenario => ({
  project,
  addedDirs: [],
  model: undefined,
  touchedFiles: [],
  skipsNested: true,
  now: 0,
});

/** The other agents that the user has, and those asked for. */
export const othersInUse = (open: Open, { snapshot }: Inventory, asked: AgentId[] = []): AgentId[] =>
  OTHER_AGENTS.filter((agent) => asked.includes(agent.id) || agent.isFound(open, snapshot.machine)).map(({ id }) => id);

/** `ofClaude` is Claude Code's inventory of these files, if the caller has it. */
export function forecastOn(open: Open, inventory: Inventory, ofClaude?: Inventory): Forecast {
  const [{ machine }, scenario] = [inventory.snapshot, scenarioIn(inventory)];
  const known = new Map<AgentId, AgentSkill[]>();
  return (agent) => {
    const skills =
      known.get(agent) ??
      otherAgentOf(agent)?.inventory(open, machine, scenario).skills ??
      reachedByClaude(ofClaude ?? claudeCode.inventory(open, machine, scenario));
    known.set(agent, skills);
    return skills;
  };
}

export const forecastAfter = ({ inventory, openAfter }: Files, operations: Operation[]): Forecast =>
  forecastOn(openAfter(operations), inventory, operations.length === 0 ? inventory : undefined);

const reachedByClaude = (inventory: Inventory): AgentSkill[] =>
  claudeSkills(inventory)
    .filter(({ copy }) => !findReason(copy.reasons, 'other-agent') && !findReason(copy.reasons, 'plugin-off'))
    .map(({ copy, ...skill }) => ({
      ...skill,
      reasons:
        copy.status === 'not-loaded' || copy.status === 'shadowed'
          ? copy.reasons.map((it) => ({ code: it.code, cause: explain(it).cause }))
          : [],
    }));

/** An agent's own words on why it does not load a skill. */
export const whyNotLoaded = ({ reasons: [reason] }: AgentSkill): string =>
  [reason?.cause, reason?.next].filter(Boolean).join(' ');
