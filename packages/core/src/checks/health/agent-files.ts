import { filesOf } from '../../agents/claude-code/snapshot/snapshot.ts';
import type { Skill } from '../../model/inventory.ts';
import type { AgentSkill } from '../../model/other-agent.ts';
import { findReason } from '../../model/reasons.ts';
import type { AgentColumn } from '../../reports/agents/predicted-agent.ts';
import type { Rule, Setup, Violation } from './rule.ts';

/** What one of the agents that are checked makes of a file. */
export interface Sighting {
  agent: AgentColumn;
  skill: AgentSkill;
}

export function sightingsOf(file: string, { agents, open }: Setup): Sighting[] {
  return agents.flatMap((agent) => {
    const skill = agent.skillAt(open(file).real);
    return skill ? { agent: agent.column, skill } : [];
  });
}

/** Runs a test on each file that another agent comes across, whether or not Claude Code's inventory has it. */
export const inAgentFiles = (
  find: (file: string, sightings: Sighting[], setup: Setup, copy?: Skill) => Violation[],
): Pick<Rule, 'judgesUnloaded' | 'inSkill' | 'inSetup'> => ({
  judgesUnloaded: true,
  inSkill(copy, setup) {
    const { file, reasons } = copy;
    const sightings = findReason(reasons, 'same-file') ? [] : sightingsOf(file, setup);
    return sightings.length > 0 ? find(file, sightings, setup, copy) : [];
  },
  inSetup(setup) {
    if (setup.agents.length === 0) return [];
    const known = new Set(filesOf(setup.inventory.snapshot).map(({ real }) => real));
    const files = new Set(setup.agents.flatMap(({ inventory }) => inventory.skills.flatMap(({ real }) => real ?? [])));
    return [...files]
      .filter((file) => !known.has(file))
      .flatMap((file) => find(file, sightingsOf(file, setup), setup).map((violation) => ({ ...violation, file })));
  },
});
