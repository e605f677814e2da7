import type { AgentId } from './agent-ids.ts';
import type { Machine } from './machine.ts';

export type UserPlaces = Pick<Machine, 'home' | 'env'>;

/** Where an agent keeps its files, existing or not. Commands about Claude Code alone load this, and no more. */
export interface SkillFolders {
  id: Exclude<AgentId, 'claude'>;
  /** Paths that only the agent or its user makes. A skills folder is no sign, since installers make one for any agent. */
  signs(machine: UserPlaces): string[];
  /** The absolute paths that apply to every project. */
  personal(machine: UserPlaces): string[];
  /** The paths inside a project. */
  project: string[];
}
