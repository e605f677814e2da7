import type { Open } from '../base/entry.ts';
import type { Agent } from './agent.ts';
import type { AgentId } from './agent-ids.ts';
import type { Machine } from './machine.ts';
import type { Problem } from './problems.ts';

/** What an agent makes of a skill file, from most to least. The first four load. */
export const AGENT_STATUSES = ['full', 'cut', 'name-only', 'hidden', 'off', 'shadowed', 'skipped'] as const;
export type AgentStatus = (typeof AGENT_STATUSES)[number];

/** Why an agent's model gets less than a skill's whole description, or something that the user would not expect. */
export interface AgentReason {
  code: string;
  cause: string;
  next?: string;
  /** The file that contains the cause, if it is not the skill's own. */
  file?: string;
  line?: number;
}

/** One skill file that an agent finds in its folders, loaded or not. */
export interface AgentSkill {
  /** The name that this agent knows it by. For a skipped file, the name that it would have. */
  name: string;
  /** The path by which the agent reaches it, and where that leads. Both are null for a bundled skill. */
  file: string | null;
  real: string | null;
  scope: 'personal' | 'project' | 'bundled';
  status: AgentStatus;
  /** The text that the model gets: empty if it gets only the name, and null if it is not told of the skill. */
  description: string | null;
  /** Whether the agent loads just one of the copies of this name, and any of them may be the one. */
  race: boolean;
  reasons: AgentReason[];
}

export interface OtherInventory {
  /** Each real file once, in the agent's order. */
  skills: AgentSkill[];
  /** The list of skills as the model gets it, one entry for each skill. */
  listing: { name: string; text: string }[];
  budget: { limit: number; used: number; unit: 'tokens' | 'characters' } | null;
  /** The folders that were searched. */
  searched: string[];
  /** Settings and folders that could not be read, and what Skillscope does not look at. */
  problems: Problem[];
}

/** An agent other than Claude Code. */
export interface OtherAgent extends Agent<OtherInventory> {
  id: Exclude<AgentId, 'claude'>;
  /** False if its rules come from its documentation alone. */
  isMeasured: boolean;
  /** Whether this user has it. A folder that an installer makes for any agent does not count. */
  isFound(open: Open, machine: Machine): boolean;
}
