import type { Open } from '../../base/entry.ts';
import { AGENT_LABELS, type AgentId } from '../../model/agent-ids.ts';
import type { Machine, Scenario } from '../../model/machine.ts';
import type { AgentSkill, OtherAgent, OtherInventory } from '../../model/other-agent.ts';

/** An agent as a column of the matrix. */
export interface AgentColumn {
  id: AgentId;
  label: string;
  isFound: boolean;
  /** False if its rules come from its documentation alone. */
  isMeasured: boolean;
}

export const CLAUDE_COLUMN: AgentColumn = { id: 'claude', label: AGENT_LABELS.claude, isFound: true, isMeasured: true };

/** One agent other than Claude Code, with what it makes of the files. Nothing is read until it is asked for. */
export class PredictedAgent {
  readonly column: AgentColumn;
  private readonly predict: () => OtherInventory;
  private cachedInventory: OtherInventory | undefined;
  private byFile: Map<string | null, AgentSkill> | undefined;

  constructor(agent: OtherAgent, open: Open, machine: Machine, scenario: Scenario) {
    const { id, isMeasured } = agent;
    this.column = { id, label: AGENT_LABELS[id], isFound: agent.isFound(open, machine), isMeasured };
    this.predict = () => agent.inventory(open, machine, scenario);
  }

  get inventory(): OtherInventory {
    this.cachedInventory ??= this.predict();
    return this.cachedInventory;
  }

  skillAt(real: string): AgentSkill | undefined {
    this.byFile ??= new Map(this.inventory.skills.map((skill) => [skill.real, skill]));
    return this.byFile.get(real);
  }
}

/** The agents that the user has, and those asked for. */
export const shownAgents = (agents: PredictedAgent[], asked: readonly AgentId[] = []): PredictedAgent[] =>
  agents.filter(({ column }) => column.isFound || asked.includes(column.id));
