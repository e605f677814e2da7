import type { Label } from '../../base/format.ts';
import { AGENT_STATUSES, type AgentSkill, type AgentStatus } from '../../model/other-agent.ts';
import { STATUS_LABELS } from '../labels.ts';

export const NOT_MEASURED = 'not measured';

/** An agent's name, with the mark that goes wherever an agent that is known only from its documentation shows. */
export const agentTitle = ({ label, isMeasured }: { label: string; isMeasured: boolean }): string =>
  isMeasured ? label : `${label} (${NOT_MEASURED})`;

export const isLoaded = ({ status }: AgentSkill): boolean =>
  AGENT_STATUSES.indexOf(status) <= AGENT_STATUSES.indexOf('hidden');

export const isListed = (skill: AgentSkill): boolean => isLoaded(skill) && skill.status !== 'hidden';

const LABELS: Record<AgentStatus, Label> = {
  full: STATUS_LABELS.full,
  cut: STATUS_LABELS.cut,
  'name-only': STATUS_LABELS['name-only'],
  hidden: STATUS_LABELS.hidden,
  off: { text: 'Off', tone: 'quiet' },
  shadowed: STATUS_LABELS.shadowed,
  skipped: { text: 'Skipped', tone: 'bad' },
};

export const agentStatusLabel = ({ status, race }: Pick<AgentSkill, 'status' | 'race'>): Label =>
  race ? { text: 'Any one copy', tone: 'warn' } : LABELS[status];

/** What an agent's every listed skill has in common when it sends no descriptions at all, as Codex by default. */
export function namesOnlyReason(skills: AgentSkill[]): AgentSkill['reasons'][number] | undefined {
  const listed = skills.filter(isListed);
  if (listed.some(({ status }) => status !== 'name-only')) return undefined;
  return listed[0]?.reasons.find(({ code }) =>
    listed.every(({ reasons }) => reasons.some((reason) => reason.code === code)),
  );
}
