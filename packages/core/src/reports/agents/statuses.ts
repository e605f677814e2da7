import { isListed } from '../../agents/shared/skills.ts';
import type { Label } from '../../base/format.ts';
import type { AgentId } from '../../model/agent-ids.ts';
import type { AgentReason, AgentSkill, AgentStatus } from '../../model/other-agent.ts';
import { STATUS_LABELS } from '../labels.ts';

export const NOT_MEASURED = 'not measured';

/** An agent's name, with the mark that goes wherever an agent that is known only from its documentation shows. */
export const agentTitle = ({ label, isMeasured }: { label: string; isMeasured: boolean }): string =>
  isMeasured ? label : `${label} (${NOT_MEASURED})`;

const LABELS: Record<AgentStatus, Label> = {
  full: STATUS_LABELS.full,
  cut: STATUS_LABELS.cut,
  'name-only': STATUS_LABELS['name-only'],
  hidden: STATUS_LABELS.hidden,
  off: { text: 'Off', tone: 'quiet' },
  shadowed: STATUS_LABELS.shadowed,
  skipped: { text: 'Skipped', tone: 'bad' },
};

export const isTypedOnly = ({ status, reasons }: AgentSkill): boolean =>
  status === 'hidden' && reasons.some(({ code }) => code === 'typed-only');

export function agentStatusLabel(skill: AgentSkill): Label {
  if (skill.race) return { text: 'Any one copy', tone: 'warn' };
  if (skill.status === 'skipped' && skill.reasons[0]?.code === 'untrusted')
    return { text: 'Not trusted', tone: 'warn' };
  return isTypedOnly(skill) ? { text: 'Typed only', tone: 'quiet' } : LABELS[skill.status];
}

/** Why an agent sends no descriptions at all, as Codex by default. */
export const namesOnlyReason = (skills: AgentSkill[]): AgentReason | undefined =>
  skills.find(isListed)?.reasons.find(({ code }) => code === 'descriptions-omitted');

/** Says where these agents may find more skills than Skillscope shows. */
export const notReadOf = (agents: AgentId[]): string =>
  [
    "Skillscope does not read other agents' plugins or system-wide skills.",
    ...(agents.includes('cursor') ? ["It does not search a project's subfolders for Cursor."] : []),
  ].join(' ');
