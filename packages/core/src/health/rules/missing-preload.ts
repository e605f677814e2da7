import { findReason } from '../../resolve/reasons.ts';
import type { Rule } from '../rule.ts';

export const missingPreload: Rule = {
  id: 'missing-preload',
  severity: 'error',
  title: 'A subagent preloads a skill that it cannot get',
  explanation: 'The subagent starts without that skill. It must exist, load, and be open to Claude.',
  inSetup: ({ subagents, inventory: { skills, called, typed } }) =>
    subagents.flatMap(({ name: agent, file, skills: wanted, skillsLine: line }) =>
      wanted.flatMap((name) => {
        const skill =
          called(name) ??
          typed(name) ??
          skills.find((other) => other.name.endsWith(`:${name}`) && other.status !== 'not-loaded');
        if (skill && !findReason(skill.reasons, 'closed-to-model')) return [];
        const cause = skill ? 'sets disable-model-invocation' : 'does not load here';
        return { file, line, message: `${agent} preloads ${name}, which ${cause}.`, subject: name };
      }),
    ),
};
