import { agentTitle } from '../../../reports/agents/statuses.ts';
import type { Rule } from '../rule.ts';

export const agentSettings: Rule = {
  id: 'agent-settings',
  severity: 'warning',
  title: "Another agent's settings or folders cannot be read",
  explanation: 'The agent may not start, or may get other skills than Skillscope shows.',
  inSetup({ agents, inventory: { skills, snapshot } }) {
    const reported = new Set(agents.length > 0 ? [...snapshot.problems, ...skills].map(({ file }) => file) : []);
    return agents.flatMap(({ column, inventory }) =>
      inventory.problems
        .filter(({ severity, isGap }) => severity === 'error' || isGap)
        .filter(({ file }) => !reported.has(file) && !reported.has(`${file}/SKILL.md`))
        .map(({ file, line, message }) => ({
          file,
          line,
          message: `${agentTitle(column)}: ${message}`,
          subject: column.id,
        })),
    );
  },
};
